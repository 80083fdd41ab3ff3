"""Cuts from a model the layers that feed only outputs which nobody reads."""

from collections.abc import Sequence

import flatbuffers  # type: ignore[import-untyped]
from ai_edge_litert.schema_py_generated import ModelT


def pruned(model: bytes, outputs: Sequence[int]) -> bytes:
    """The same model with just these outputs, in this order. Their values do not change."""
    unpacked = ModelT.InitFromPackedBuf(model, 0)
    [graph] = unpacked.subgraphs
    graph.outputs = [graph.outputs[n] for n in outputs]
    needed, kept = set(graph.outputs), []
    for layer in reversed(graph.operators):
        if needed.intersection(layer.outputs):
            needed.update(layer.inputs)
            kept.append(layer)
    graph.operators = kept[::-1]
    builder = flatbuffers.Builder(len(model))
    builder.Finish(unpacked.Pack(builder), b"TFL3")
    return bytes(builder.Output())
