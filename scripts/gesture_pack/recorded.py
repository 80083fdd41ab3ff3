"""Takes of real people, from the only sets whose terms let weights be shipped."""

from collections.abc import Iterator
from pathlib import Path

from kinesync.body import Motion
from kinesync.formats import read_motion
from kinesync_modules.analysis.gestures.pack import OTHER, Take

CREDITS = (
    "Trained on Kinesync's own animation; on UI-PRMD (Vakanski, Jun, Paul and Baker, 2018; PDDL 1.0); and on "
    "the Carnegie Mellon Graphics Lab Motion Capture Database (mocap.cs.cmu.edu, funded by NSF EIA-0196217), "
    "with segment times by Feng Zhou."
)

UI_PRMD = {
    "deep_squat": "squat",
    "inline_lunge": "lunge",
    "side_lunge": "side_lunge",
    "hurdle_step": "knee_raise",
    "straight_leg_raise": "leg_raise",
    "shoulder_abduction": "arm_raise",
    "shoulder_extension": OTHER,
    "shoulder_rotation": OTHER,
}

# The jumping jacks and `cmu_143_walk` are left out, to test on.
_CMU = (
    ("exercise/cmu_02_05_punch.csv", "punch", 1.0, 14.5),
    ("exercise/cmu_86_01_jump_punch_kick.csv", "punch", 17.0, 20.5),
    ("exercise/cmu_86_01_jump_punch_kick.csv", "punch", 34.4, 38.0),
    ("exercise/cmu_86_01_jump_punch_kick.csv", OTHER, 0, 4.6),
    ("exercise/cmu_86_01_jump_punch_kick.csv", OTHER, 10.0, 16.0),
    ("exercise/cmu_86_01_jump_punch_kick.csv", OTHER, 21.3, 26.2),
    ("exercise/cmu_86_09_sit_look_stand.csv", OTHER, 0, 8.0),
    ("exercise/cmu_86_09_sit_look_stand.csv", OTHER, 11.0, 23.0),
    ("exercise/cmu_86_09_sit_look_stand.csv", OTHER, 26.0, 40.0),
    ("exercise/cmu_139_run.bvh", OTHER, 0, 5.8),
    ("exercise/cmu_141_run.bvh", OTHER, 0, 2.6),
    ("dyads/cmu-salsa/take01/a.bvh", OTHER, 0, 12.0),
    ("dyads/cmu-salsa/take02/b.bvh", OTHER, 0, 12.0),
)


def ui_prmd_takes(data: Path) -> Iterator[Take]:
    """Two repetitions at a time, so that windows also span the pause between them."""
    for person in sorted((data / "gestures/ui-prmd").glob("s*")):
        for exercise, label in UI_PRMD.items():
            repetitions = [read_motion(path) for path in sorted((person / exercise).glob("*.csv"))]
            pairs = list(zip(repetitions[::2], repetitions[1::2], strict=False))
            for pair in pairs[:1] if label == OTHER else pairs:
                yield Take(label, Motion.joined(pair), person.name)


def cmu_takes(data: Path) -> Iterator[Take]:
    for name, label, start, end in _CMU:
        motion = read_motion(data / name)
        within = (motion.times >= start) & (motion.times <= end)
        yield Take(label, Motion(motion.times[within], motion.positions[within]), name)
