"""From a trained network to a model file."""

import logging
import warnings
from collections.abc import Mapping
from pathlib import Path

import torch

from kinesync.formats.files import replacing

from .model import CHANNELS_KEY, FORMAT, FORMAT_KEY, INPUTS
from .network import Network


def save_model(network: Network, path: Path, notes: Mapping[str, str], *, overwrite: bool) -> None:
    """`notes` say where it came from, to whoever looks into the file."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):  # The exporter's, about its own insides.
        program = torch.onnx.export(
            network.eval(),
            tuple(torch.zeros(shape) for shape in INPUTS.values()),
            input_names=list(INPUTS),
            output_names=["answer"],
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    del graph.value_info[:]
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")  # Stack traces, with the trainer's paths.
    about = {FORMAT_KEY: str(FORMAT), CHANNELS_KEY: " ".join(network.observer.channels)}
    for key, value in (about | {f"kinesync.reactive.{name}": note for name, note in notes.items()}).items():
        model.metadata_props.add(key=key, value=value)
    with replacing(path, overwrite=overwrite) as scratch:
        scratch.write_bytes(model.SerializeToString())
