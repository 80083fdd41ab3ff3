"""`kinesync reactive train` from start to end: read, fit, judge, write."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from tqdm import tqdm

from kinesync import __version__
from kinesync.formats.files import replacing, require_not_input, require_writable

from .channels import RATE
from .judging import Judge
from .model import Model
from .report import findings, plot
from .takes import Take, find_takes, read_take, split

if TYPE_CHECKING:
    from .network import Network


class Course:
    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._model: Path = options.output
        self._report, self._plots = self._beside("report.md"), self._beside("report.png")
        self._checkpoints = self._beside("checkpoint.npz"), self._beside("checkpoint-all.npz")

    def run(self) -> None:
        options = self._options
        found = find_takes(options.folder)
        for output in (self._model, self._report, self._plots):
            require_not_input(output, [file for files in found.values() for file in files])
            require_writable(output, overwrite=options.force)
        takes = [read_take(*each) for each in tqdm(found.items(), unit="take", leave=False, disable=None)]
        trained, tested = split(takes, options.test)
        summary = f"Training on {_described(trained)}.\nTesting on {_described(tested)}."
        print(summary, flush=True)

        network = self._fit(trained, self._checkpoints[0])
        with TemporaryDirectory() as folder:
            self._export(network, trained, exported := Path(folder, "model.onnx"))
            model, judge = Model(exported), Judge(trained, tested)
            text = findings(judge, model)
            print(f"\n{text}\n", flush=True)
            if options.all:
                self._export(self._fit(takes, self._checkpoints[1]), takes, exported)
                text += "\nThe model that was kept was then trained afresh on every take."
            with replacing(self._model, overwrite=options.force) as scratch:
                scratch.write_bytes(exported.read_bytes())

        plot(judge, model, self._plots, overwrite=options.force)
        with replacing(self._report, overwrite=options.force) as scratch:
            picture = f"![Generated against real paths](<{self._plots.name}>)"
            scratch.write_text(f"# {self._model.name}\n\n{summary}\n\n{text}\n\n{picture}\n", "utf-8")
        for checkpoint in self._checkpoints:
            checkpoint.unlink(missing_ok=True)
        print(f"Wrote {self._model}, {self._report} and {self._plots}.")

    def _fit(self, takes: Sequence[Take], checkpoint: Path) -> "Network":
        from .training import (
            Training,
        )  # PyTorch is slow to import, so not before the takes are known to be good.

        options = self._options
        training = Training(takes, options.architecture, options.epochs, options.seed)
        if checkpoint.exists() and training.resume(checkpoint, or_begin_afresh=options.force):
            print(f"Resuming after epoch {training.epoch} of {training.epochs}.", flush=True)
        with tqdm(total=training.epochs, initial=training.epoch, unit="epoch", disable=None) as bar:
            while training.epoch < training.epochs:
                progress = f"loss {training.run_epoch():.4f}"
                training.save(checkpoint)
                bar.set_postfix_str(progress, refresh=False)
                bar.update()
                if bar.disable:
                    print(f"Epoch {training.epoch} of {training.epochs}: {progress}", file=sys.stderr)
        return training.network

    def _export(self, network: "Network", takes: Sequence[Take], path: Path) -> None:
        from .exporting import save_model

        notes = {
            "version": __version__,
            "architecture": self._options.architecture,
            "takes": _described(takes),
        }
        save_model(network, path, notes, overwrite=True)

    def _beside(self, ending: str) -> Path:
        return self._model.parent / f"{self._model.stem}.{ending}"


def _described(takes: Sequence[Take]) -> str:
    minutes = sum(len(take.a) for take in takes) / RATE / 60
    return f"{', '.join(take.name for take in takes)} ({minutes:.1f} min)"
