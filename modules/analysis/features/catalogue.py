"""The name, unit and meaning of each feature, in the order in which they are computed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from kinesync import KinesyncError
from kinesync.body import JOINTS
from kinesync.body.joints import opposite
from kinesync.errors import suggest

from .anatomy import (
    AXES,
    DISTANCES,
    FREE_JOINTS,
    HIPS,
    PAIRED,
    PARTS,
    SIDES,
    TEMPO_STRIDE,
    TEMPO_WINDOW,
    WINDOW,
)


@dataclass(frozen=True)
class Feature:
    name: str
    group: str
    unit: str
    """L is the body's length: pelvis to neck, plus a thigh and a shank."""
    joints: tuple[str, ...]
    """It is missing while any of these is unseen."""
    frames: int = 1
    """How many frames it looks back over."""


def _posture() -> Iterator[Feature]:
    for joint in FREE_JOINTS:
        for axis in AXES:
            yield Feature(f"{joint}_position_{axis}", "posture", "L", (joint, *HIPS))


def _angles() -> Iterator[Feature]:
    trunk = ("neck", *HIPS)
    for name, limb, others in (
        ("elbow_bend", ("shoulder", "elbow", "hand"), ()),
        ("knee_bend", ("hip", "knee", "foot"), ()),
        ("upper_arm_lift", ("shoulder", "elbow"), trunk),
        ("thigh_lift", ("hip", "knee"), trunk),
    ):
        for side in SIDES:
            yield Feature(f"{side}_{name}", "angles", "rad", (*(f"{side}_{j}" for j in limb), *others))
    yield Feature("trunk_pitch", "angles", "rad", trunk)
    yield Feature("trunk_roll", "angles", "rad", trunk)
    yield Feature("trunk_twist", "angles", "rad", (*trunk, "left_shoulder", "right_shoulder"))
    yield Feature("head_pitch", "angles", "rad", (*trunk, "head"))
    yield Feature("head_roll", "angles", "rad", (*trunk, "head"))


def _distances() -> Iterator[Feature]:
    for name, joints in DISTANCES.items():
        yield Feature(f"{name}_distance", "distances", "L", joints)


def _direction() -> Iterator[Feature]:
    for joint in FREE_JOINTS:
        for axis in AXES:
            yield Feature(f"{joint}_velocity_{axis}", "direction", "L/s", (joint, *HIPS))
    for axis in AXES:
        yield Feature(f"com_velocity_{axis}", "direction", "L/s", JOINTS)
    yield Feature("turning_rate", "direction", "rad/s", HIPS)


def _joints() -> Iterator[Feature]:
    for measure, unit, frames in (
        ("speed", "L/s", 1),
        ("acceleration", "L/s²", 1),
        ("jerk", "L/s³", 1),
        ("curvature", "1", 1),
        ("amplitude", "L", WINDOW),
        ("fluidity", "1", WINDOW),
    ):
        for joint in JOINTS:
            yield Feature(f"{joint}_{measure}", "joints", unit, (joint,), frames)


def _parts() -> Iterator[Feature]:
    for measure, unit, frames in (
        ("kinetic_energy", "L²/s²", 1),
        ("density", "L", 1),
        ("laban_weight", "L²/s²", WINDOW),
        ("laban_time", "L/s²", WINDOW),
        ("laban_space", "1", WINDOW),
        ("laban_flow", "L/s³", WINDOW),
        ("tempo", "Hz", TEMPO_WINDOW + TEMPO_STRIDE - 1),
        ("periodicity", "1", TEMPO_WINDOW + TEMPO_STRIDE - 1),
    ):
        for part, joints in PARTS.items():
            for_axes = HIPS if frames > WINDOW else ()
            yield Feature(f"{part}_{measure}", "parts", unit, (*joints, *for_axes), frames)


def _shape() -> Iterator[Feature]:
    joints = (*FREE_JOINTS, *HIPS)
    for name, unit in (("width", "L"), ("height", "L"), ("depth", "L"), ("volume", "L³")):
        yield Feature(f"shape_{name}", "shape", unit, joints)
    for name, unit in (("spreading", "L/s"), ("rising", "L/s"), ("advancing", "L/s"), ("growing", "L³/s")):
        yield Feature(f"shape_{name}", "shape", unit, joints, 2)


def _symmetry() -> Iterator[Feature]:
    def both(*joints: str) -> tuple[str, ...]:
        return (*(f"{side}_{joint}" for side in SIDES for joint in joints), *HIPS)

    for joint in PAIRED:
        yield Feature(f"{joint}_posture_symmetry", "symmetry", "L", both(joint))
    for joint in PAIRED:
        yield Feature(f"{joint}_motion_symmetry", "symmetry", "1", both(joint), WINDOW)
    yield Feature("cross_lateral_coordination", "symmetry", "1", both("hand", "foot"), WINDOW)
    yield Feature("energy_balance", "symmetry", "1", both("shoulder", *PAIRED))


def _balance() -> Iterator[Feature]:
    for name in ("com_offset_left", "com_offset_forward", "com_height", "static_margin", "dynamic_margin"):
        yield Feature(name, "balance", "L", JOINTS)
    yield Feature("sway", "balance", "L", JOINTS, WINDOW)


FEATURES = tuple(
    feature
    for group in (_posture, _angles, _distances, _direction, _joints, _parts, _shape, _symmetry, _balance)
    for feature in group()
)
FEATURE_NAMES = tuple(feature.name for feature in FEATURES)


def select(patterns: Iterable[str]) -> list[int]:
    """The indices of the features that these names, groups or wildcards cover, in the catalogue's order."""
    chosen: set[int] = set()
    for pattern in patterns:
        wanted = pattern.strip().casefold()
        found = {
            index
            for index, feature in enumerate(FEATURES)
            if wanted in ("all", feature.group) or fnmatchcase(feature.name, wanted)
        }
        if not found:
            choices = dict.fromkeys(["all", *(feature.group for feature in FEATURES), *FEATURE_NAMES])
            raise KinesyncError(f"there is no feature or group '{pattern}'. {suggest(pattern, choices)}")
        chosen |= found
    return sorted(chosen)


def mirror_image(name: str) -> tuple[str, int]:
    """The feature, and its sign, that takes this one's value when the body is mirrored."""
    sideways = name.endswith(("_left", "_roll", "_twist", "turning_rate"))
    first, separator, rest = name.partition("_")
    return opposite(first) + separator + rest, -1 if sideways else 1
