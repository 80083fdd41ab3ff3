"""Bodies and gazes whose geometry is known."""

import csv
import time

import numpy as np

from kinesync.body import Joint, quaternions, to_skeleton
from kinesync.formats.proportions import STANDARD_POSE
from kinesync.formats.recording import RecordingWriter
from kinesync.measures.gaze.observer import GazeObserver
from kinesync.messages import Gaze, Headset, Placed

START = 1_700_000_000.0
UP = np.array([0.0, 1.0, 0.0])
CENTRE = STANDARD_POSE[Joint.HEAD] + 0.07 * UP
"""Of the head of a body that stands at the origin."""


def placed(points, at=(0, 0, 0), facing=0.0):
    return quaternions.rotate(quaternions.about(UP, np.radians(facing)), np.asarray(points, float)) + at


def opposite(points, distance=2.0):
    """Where the agent stands, facing a partner at the origin."""
    return placed(points, (0, 0, distance), 180)


def stamped(message, moment, source):
    message.envelope.source = source
    message.envelope.time = message.envelope.sent = START + moment
    return message


def xyz(vector):
    return dict(zip("xyz", map(float, vector), strict=True))


def stream(make, seconds, rate, source, offset=0.0):
    """`make` gives the message of a moment, or None."""
    made = ((moment, make(moment)) for moment in np.arange(offset, seconds + 1e-6, 1 / rate))
    return [stamped(message, moment, source) for moment, message in made if message is not None]


def standing(body, pose, seconds, rate=30, source=None):
    """`pose` is positions, or gives those of a moment."""

    def make(moment):
        positions = pose(moment) if callable(pose) else pose
        return None if positions is None else to_skeleton(positions, body)

    return stream(make, seconds, rate, source or body)


def ray(body, origin, target, **fields):
    direction = (np.asarray(target) - origin) / np.linalg.norm(np.asarray(target) - origin)
    fields = {"basis": Gaze.BASIS_EYES, "gaze": {"z": 1}, **fields}
    return Gaze(body=body, valid=True, origin=xyz(origin), direction=xyz(direction), **fields)


def blink(body):
    return Gaze(body=body, basis=Gaze.BASIS_EYES)


def in_order(*streams):
    return sorted(
        (message for each in streams for message in each), key=lambda message: message.envelope.time
    )


def measured(*streams, partner="partner", agent="agent", **options):
    observer = GazeObserver(START, **options)
    for message in in_order(*streams):
        observer.add(message)
    return observer.findings(partner, agent)


def pair(seconds, distance=2.0):
    """Both skeletons."""
    agent = opposite(STANDARD_POSE, distance)
    return standing("partner", STANDARD_POSE, seconds) + standing("agent", agent, seconds, rate=60)


def record(path, messages, start=START):
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring="", seed=0, start=start)
        for sequence, message in enumerate(messages, 1):
            message.envelope.sequence = message.envelope.sequence or sequence
            writer.write(message)
        writer.finish()
    return path


def log_rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def through_varjo(varjo, rows, distance):
    """`capture.varjo` reads a log while a still headset faces a staring agent."""
    seconds = (int(rows[-1]["raw_timestamp"]) - int(rows[0]["raw_timestamp"])) / 1e9
    with varjo.live() as live:
        for moment in time.time() + np.arange(-seconds - 1, 30, 0.1):
            headset = Headset(body="partner", head=Placed(position=xyz(CENTRE), rotation={"w": 1}))
            headset.envelope.time = moment
            live.send("headset", headset)
        varjo.serve(rows)
        live.until(lambda: len(live.published(Gaze)) >= len(rows))
    gazes = live.published(Gaze)
    first = gazes[0].envelope.time
    stare = stream(lambda _: ray("agent", opposite(CENTRE, distance), CENTRE), seconds, 30, "gaze")
    eyes = [stamped(gaze, gaze.envelope.time - first, "eyes") for gaze in gazes]
    return in_order(pair(seconds, distance), stare, eyes)
