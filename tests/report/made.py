"""A recording of a live run that went badly, in which every name tries to be something else."""

from collections import Counter

import numpy as np

from kinesync.body.joints import Joint
from kinesync.body.skeletons import to_skeleton
from kinesync.formats.losses import LinkLosses
from kinesync.formats.recording import RecordingWriter
from kinesync.messages import Coupling, Generic, GestureRecognition, Mode, Repetition, Utterance
from tests.support import performance

PARTNER = "<img src=x onerror=f()>"
AGENT = '=HYPERLINK("x","y")'
MODULE = "@<script>f()</script>"
GESTURES = (r"$\frac{1$", "_first", "-2+3", "</text><b>", "bell\a", "long" * 200)
START, SECONDS, RATE, LAG = 1_800_000_000.0, 12, 20, 0.2
GAP = (8, 9)
"""The partner is lost between these seconds. Their left foot is never seen."""


def write_odd_recording(path, bystanders=0):
    counts = Counter()
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring=f"modules: {{'{MODULE}': {{use: <b>}}}}", seed=7, start=START)
        for source, time, message in _messages(bystanders):
            counts[source, type(message)] += 1
            envelope = message.envelope
            envelope.source, envelope.sequence = source, counts[source, type(message)]
            envelope.sent, envelope.time, envelope.cause = (
                START + time + 0.02,
                START + time,
                START + time - 0.03,
            )
            writer.write(message)
        writer.note_losses(START + 5, [LinkLosses(MODULE, 1, "camera", 41, 2, 0)])
        writer.finish()
    return path


def _messages(bystanders):
    poses = performance("squat", SECONDS + 1, rate=RATE).positions
    for frame in range(SECONDS * RATE):
        time, gesture = frame / RATE, GESTURES[frame // (2 * RATE)]
        if not GAP[0] <= time < GAP[1]:
            pose = poses[frame + round(LAG * RATE)].copy()
            pose[Joint.LEFT_FOOT] = np.nan
            yield "camera", time, to_skeleton(pose, PARTNER)
            yield MODULE, time, GestureRecognition(body=PARTNER, gesture=gesture, confidence=1)
        yield "body", time, to_skeleton(poses[frame], AGENT)
        mode = Mode.MODE_INNOVATION if 3 <= time < 6 else Mode.MODE_CO_REGULATION
        yield MODULE, time, Coupling(body=AGENT, partner=PARTNER, coupling=0.75, mode=mode, initiator=PARTNER)
        if frame % (2 * RATE) == 3 * RATE // 2:
            yield MODULE, time, Repetition(body=PARTNER, gesture=gesture, count=1, duration=1.5, range=1)
            yield MODULE, time, Generic(topic=gesture, values=[-1.5])
            yield MODULE, time, Utterance(body=gesture, text="A secret", duration=1)
        for place in range(frame % 5, bystanders, 5):
            if time > place / 10:
                yield "hall", time, to_skeleton(poses[frame], f"visitor-{place:02}")
