"""Runs that are made up message by message, so that every answer is known."""

from collections import Counter

import numpy as np
import pytest
import yaml

from kinesync.body import to_skeleton
from kinesync.extras import has_extra
from kinesync.formats.recording import RecordingWriter
from kinesync.measures.observer import Observer

needs_results = pytest.mark.skipif(not has_extra("results"), reason="needs the 'results' extra")

START = 1_700_000_000.0
POSE = np.arange(45).reshape(15, 3) / 45
WITH_CAMERA = {
    "partner": {"use": "capture.simulated"},
    "camera": {"use": "capture.browser"},
    "decision": {"use": "decision.fitness", "inputs": {"partner": {"first_live": ["camera", "partner"]}}},
    "agent": {"use": "synthesis.body"},
}


def ticks(begin, end, rate=10):
    return (np.arange(round(begin * rate), round(end * rate)) / rate).tolist()


class MadeRun:
    """Times are seconds from its start."""

    def __init__(self, modules=None, start=START):
        self.wiring = yaml.safe_dump({"modules": modules}) if modules else ""
        self.start, self._sent, self.sequences = start, [], Counter()

    def send(self, source, message, time, late=0.0, cause=None):
        envelope = message.envelope
        self.sequences[source, type(message)] += 1
        envelope.source, envelope.sequence = source, self.sequences[source, type(message)]
        envelope.time, envelope.sent = self.start + time, self.start + time + late
        envelope.cause = self.start + (time if cause is None else cause)
        self._sent.append(message)

    def walk(self, source, times, body=None, speed=0.0, late=0.0):
        for time in times:
            self.send(source, to_skeleton(POSE + np.array([speed * time, 0, 0]), body or source), time, late)

    def play(self, source, motion, shift=0.0):
        for time, positions in zip(motion.times.tolist(), motion.positions, strict=True):
            self.send(source, to_skeleton(positions, source), time + shift)

    @property
    def messages(self):
        return sorted(self._sent, key=lambda message: message.envelope.sent)

    def findings(self, **options):
        observer = Observer(self.start, wiring=self.wiring, **options)
        for message in self.messages:
            observer.add(message)
        return observer.findings()

    def record(self, path, notes=(), origin=None):
        with path.open("wb") as file:
            writer = RecordingWriter(file, wiring=self.wiring, seed=1, start=self.start, origin=origin)
            for time, losses in notes:
                writer.note_losses(self.start + time, losses)
            for count, message in enumerate(self.messages):
                writer.write(message)
                if count % 20 == 0:
                    writer.flush()
            writer.finish()
        return path


def rows(table, *columns):
    return [
        tuple(round(cell, 3) if isinstance(cell, float) else cell for cell in row)
        for row in table[list(columns)].itertuples(index=False)
    ]
