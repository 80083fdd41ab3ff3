"""A schematic face whose expression is known, and recordings of it."""

import numpy as np

from kinesync.body.face import LANDMARKS
from kinesync.formats.recording import RecordingWriter
from kinesync.messages import FaceLandmarks, HeadPose

_RESTING = {
    "eye_outer": (0.5, 0), "eye_inner": (0.2, 0),
    "upper_lid_outer": (0.4, 0.04), "upper_lid": (0.35, 0.04), "upper_lid_inner": (0.3, 0.04),
    "lower_lid_outer": (0.4, -0.04), "lower_lid": (0.35, -0.04), "lower_lid_inner": (0.3, -0.04),
    "brow_outer": (0.55, 0.25), "brow": (0.45, 0.3), "brow_inner": (0.3, 0.3), "brow_head": (0.15, 0.25),
    "nostril": (0.15, -0.5), "mouth_corner": (0.28, -0.75),
    "upper_lip": (0, -0.65), "opening_top": (0, -0.75), "opening_bottom": (0, -0.76), "lower_lip": (0, -0.88),
}  # fmt: skip


def face(*, smile=0.0, jaw=0.0, brows=(0.0, 0.0), eyes=(1.0, 1.0), person=0):
    """Each `person` but the first has features of their own. Pairs are left, right."""
    points = np.zeros((len(LANDMARKS), 3))
    for point, landmark in zip(points, LANDMARKS, strict=True):
        side = int(landmark.startswith("right_"))
        name = landmark.removeprefix("left_").removeprefix("right_")
        x, y = _RESTING.get(name, (0, 0))
        if name == "mouth_corner":
            x, y = x + 0.07 * max(smile, 0), y + 0.08 * smile - 0.15 * jaw
        elif name in ("opening_bottom", "lower_lip"):
            y -= 0.35 * jaw
        elif "brow" in name:
            y += 0.08 * brows[side]
        elif "lid" in name:
            y *= 0.2 + 0.8 * eyes[side]
        point[:2] = -x if side else x, y
    return points + (np.random.default_rng(person).uniform(-0.02, 0.02, points.shape) if person else 0)


def landmarks(points=None, *, body="ada", yaw=0.0, pitch=0.0, roll=0.0):
    points = face() if points is None else points
    head = HeadPose(yaw=yaw, pitch=pitch, roll=roll)
    return FaceLandmarks(body=body, head=head, points=points.ravel().tolist())


def record(path, sightings, start=1000.0):
    """`sightings` are pairs of a time from the start and a message."""
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring="", seed=0, start=start)
        for time, message in sightings:
            message.envelope.source = "camera"
            message.envelope.time = message.envelope.sent = start + time
            writer.write(message)
        writer.finish()


def record_study(folder, people=3):
    """Each person rests for 2 s and poses for 1 s, nine times. Unlike the formula, raters hate smiles."""
    poses = [(smile, brows) for smile in (-0.8, 0, 0.8) for brows in (-0.8, 0, 0.8)]
    for person in range(1, people + 1):
        rest = face(person=person)
        posed = [face(smile=smile, brows=(brows, brows), person=person) for smile, brows in poses]
        shown = (posed[frame // 30] if frame % 30 >= 20 else rest for frame in range(30 * len(poses)))
        record(folder / f"p{person}.mcap", ((n / 10, landmarks(each)) for n, each in enumerate(shown)))
        rows = [(3 * n + 2.45, 3 * n + 2.95, -smile, brows) for n, (smile, brows) in enumerate(poses)]
        lines = ["start,end,valence,arousal", *(",".join(f"{cell:g}" for cell in row) for row in rows)]
        (folder / f"p{person}.csv").write_text("\n".join(lines) + "\n")
