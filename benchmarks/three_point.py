"""How near a body made from head and hands comes to the real one, alone and fused with a made camera."""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kinesync.animation.spatial import about_y
from kinesync.body import JOINTS, Joint, Motion, joint_positions, quaternions, to_skeleton
from kinesync.body.joints import Array
from kinesync.body.motion import Articulation
from kinesync.formats import read_motion
from kinesync.messages import Skeleton
from kinesync.testing import Harness
from kinesync_modules.capture.trackers.fusion.module import FusionCapture
from kinesync_modules.capture.trackers.three_point import Calibration, Parts, ThreePointBody, Tracked
from kinesync_modules.capture.trackers.three_point.calibration import calibrate

from .support import DATA, resampled

TUNING = ("01", "02", "04", "05", "06")
"""The salsa takes on which the solver's constants were set."""
HELD_OUT = ("09", "10", "12", "13", "15")

THREE = ("head", "left_hand", "right_hand")
SIX = (*THREE, "waist", "left_foot", "right_foot")
_BONES = {"head": "head", "waist": "hips", "chest": "chest"} | {
    f"{side}_{part}": side + bone
    for side in ("left", "right")
    for part, bone in {"hand": "Hand", "elbow": "LowerArm", "knee": "LowerLeg", "foot": "Foot"}.items()
}
_POINTING = {"left_hand": np.array([0.5, 0.5, 0.5, 0.5]), "right_hand": np.array([0.5, -0.5, -0.5, 0.5])}
"""From a hand that points ahead with its thumb up to one in a T-pose."""
_STRAP = np.array([0.0, 0.03, 0.1]), np.array([0.1, 0.7, -0.1, 0.7])
"""How an extra tracker sits on its bone, which the solver is not told."""
_COLUMNS = ("elbow", "shoulder", "hip", "knee", "foot")


def salsa(takes: Iterable[str]) -> list[Path]:
    return [DATA / f"dyads/cmu-salsa/take{take}/{dancer}.bvh" for take in takes for dancer in "ab"]


def worn(
    articulation: Articulation, names: Iterable[str] = THREE, unturned: Collection[str] = ()
) -> list[Parts]:
    """What a headset would give in each frame."""
    rig = articulation.rig
    origins, turns = rig.forward(articulation.root, articulation.rotations)
    tracks = {}
    for name in names:
        bone = rig.index(_BONES[name])
        origin, turn = origins[:, bone], turns[:, bone]
        if name == "head" and "leftEye" in rig.names:
            origin = origins[:, [rig.index("leftEye"), rig.index("rightEye")]].mean(axis=1)
        elif name == "head":
            origin = origin + quaternions.rotate(turn, np.array([0.0, 0.07, 0.08]))
        elif name in _POINTING:
            turn = quaternions.multiply(turn, _POINTING[name])
        else:
            origin, turn = origin + quaternions.rotate(turn, _STRAP[0]), quaternions.multiply(turn, _STRAP[1])
        pairs = zip(origin.tolist(), turn.tolist(), strict=True)
        tracks[name] = [Tracked(tuple(p), None if name in unturned else tuple(q)) for p, q in pairs]
    return [dict(zip(tracks, frame, strict=True)) for frame in zip(*tracks.values(), strict=True)]


def arms_out(
    articulation: Articulation, names: Iterable[str] = THREE, unturned: Collection[str] = ()
) -> Parts:
    """The takes hold no T-pose, so this is their rig's."""
    rig = articulation.rig
    still = np.tile(quaternions.IDENTITY, (1, len(rig.names), 1))
    return worn(Articulation(rig, rig.offsets[:1], still), names, unturned)[0]


def solved(times: Array, frames: Iterable[Parts], calibration: Calibration | None) -> tuple[Array, Array]:
    """Positions and confidences."""
    body = ThreePointBody(calibration)
    results = [body.solve(parts, now) for parts, now in zip(frames, times.tolist(), strict=True)]
    return np.array([pose.positions for pose, _ in results]), np.array([sure for _, sure in results])


def inferred(
    take: Motion, names: Iterable[str] = THREE, unturned: Collection[str] = (), calibrated: bool = True
) -> tuple[Array, Array]:
    assert take.articulation
    calibration = calibrate(arms_out(take.articulation, names, unturned)) if calibrated else None
    return solved(take.times, worn(take.articulation, names, unturned), calibration)


def errors(positions: Array, truth: Array, part: str) -> Array:
    """Metres, on both sides, with nothing laid over anything."""
    joints = [index for index, joint in enumerate(JOINTS) if joint.endswith(part)]
    distances: Array = np.linalg.norm(positions - truth, axis=2)[:, joints].ravel()
    return distances


class Camera(NamedTuple):
    """Made: the true joints in another room, with noise, and later than their time stamps say."""

    turn: float = 2.3
    shift: tuple[float, float, float] = (1.5, 0.1, -2.0)
    noise: float = 0.02
    delay: float = 0.1

    def view(self, take: Motion) -> Array:
        late = resampled(take, take.times - self.delay).positions
        moved = quaternions.rotate(np.array(about_y(-self.turn)), late - self.shift)
        return moved + np.random.default_rng(0).normal(0, self.noise, late.shape)


def fuse(take: Motion, seen: Array, gaps: Mapping[str, tuple[float, float]] = {}) -> Harness[FusionCapture]:
    """`gaps` has the times between which an input is silent."""
    harness = Harness(FusionCapture)
    for now, positions, confidences, view in zip(take.times.tolist(), *inferred(take), seen, strict=True):
        harness.advance(now - harness.now)
        headset = to_skeleton(positions, "wearer")
        headset.confidences[:] = confidences.tolist()
        for input, skeleton in (("body", to_skeleton(view, "seen")), ("headset", headset)):
            start, end = gaps.get(input, (0, 0))
            if not start <= now < end:
                harness.send(input, skeleton)
    return harness


def published(harness: Harness[FusionCapture]) -> Motion:
    skeletons = harness.published(Skeleton)
    return Motion(
        np.array([each.envelope.time for each in skeletons]),
        np.array([joint_positions(each) for each in skeletons]),
    )


def _row(label: str, results: list[Array], truths: list[Array]) -> str:
    positions, truth = np.concatenate(results), np.concatenate(truths)
    means = "".join(f"{100 * errors(positions, truth, part).mean():10.1f}" for part in _COLUMNS)
    worst = max(errors(*pair, "elbow").mean() for pair in zip(results, truths, strict=True))
    rare = np.quantile(errors(positions, truth, "elbow"), 0.95)
    return f"{label:34}{means}{100 * worst:10.1f}{100 * rare:8.1f}"


def _solver_rows(takes: list[Motion]) -> Iterator[str]:
    truths = [take.positions for take in takes]
    yield _row("held out", results := [inferred(take)[0] for take in takes], truths)
    yield _row("  not calibrated", [inferred(take, calibrated=False)[0] for take in takes], truths)
    yield _row(
        "  no rotations of the hands", [inferred(take, unturned=THREE[1:])[0] for take in takes], truths
    )
    yield _row("  positions only", [inferred(take, unturned=THREE)[0] for take in takes], truths)
    yield _row("  with waist and feet", [inferred(take, SIX)[0] for take in takes], truths)
    for label, bodies in (("inferred", results), ("real", truths)):
        steps = np.concatenate(
            [np.diff(body[:, [Joint.LEFT_ELBOW, Joint.RIGHT_ELBOW]], axis=0) for body in bodies]
        )
        sizes = 100 * np.quantile(np.linalg.norm(steps, axis=2), (0.5, 0.99, 1))
        yield f"  {label} elbows' step a frame: median, 99th percentile, largest {sizes.round(1)} cm"


def _fusion_rows(takes: list[Motion], camera: Camera) -> Iterator[str]:
    runs, settled = [fuse(take, camera.view(take)) for take in takes], slice(150, None)
    results = [resampled(published(run), take.times).positions for run, take in zip(runs, takes, strict=True)]
    truths = [take.positions[settled] for take in takes]
    label = f"fused, {100 * camera.noise:.0f} cm, {1000 * camera.delay:.0f} ms, after 5 s"
    yield _row(label, [result[settled] for result in results], truths)
    alone = [Camera(0, (0, 0, 0), camera.noise, camera.delay).view(take)[settled] for take in takes]
    yield _row("  the camera, perfectly placed", alone, truths)
    found = [run.module.fuser.alignment for run in runs]
    turn = max(abs(each.turn - camera.turn) for each in found)
    shift = max(np.linalg.norm(each.shift - camera.shift) for each in found)
    delay = max(abs(each.delay - camera.delay) for each in found)
    yield f"  off by at most {np.degrees(turn):.1f} degrees, {100 * shift:.1f} cm and {1000 * delay:.0f} ms"
    starts = [
        take.times[
            np.argmax([each.confidences[Joint.LEFT_FOOT] == 1 for each in run.published(Skeleton)[1:]])
        ]
        for run, take in zip(runs, takes, strict=True)
    ]
    yield f"  aligned after {np.median(starts):.1f} s (median), {max(starts):.1f} s at worst"


def main() -> None:
    print(f"{'mean error, cm':33}", *(f"{part:>9}" for part in _COLUMNS), " elbows: worst take, 95 %")
    held_out = [read_motion(path) for path in salsa(HELD_OUT)]
    print(*_solver_rows(held_out), sep="\n", flush=True)
    others = {
        "tuning takes": salsa(TUNING),
        "other people and movements": sorted(DATA.glob("exercise/**/*.bvh")),
    }
    for label, paths in others.items():
        takes = [read_motion(path) for path in paths]
        print(
            _row(
                f"{label} ({len(takes)})",
                [inferred(take)[0] for take in takes],
                [take.positions for take in takes],
            )
        )
    for camera in (Camera(), Camera(noise=0.05, delay=0.2)):
        print(*_fusion_rows(held_out, camera), sep="\n", flush=True)

    take = held_out[0]
    assert take.articulation
    frames, start = worn(take.articulation), time.process_time()
    solved(take.times, frames, None)
    print(f"{1000 * (time.process_time() - start) / len(take):.2f} ms of CPU a frame")


if __name__ == "__main__":
    main()
