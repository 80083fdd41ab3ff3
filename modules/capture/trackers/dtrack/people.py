"""People, from DTrack's human models or from its plain bodies."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

import numpy as np

from kinesync.body import JOINTS, Joint
from kinesync.body.motion import Pose

from ..frames import Person
from ..room import Unit, Up, upright_points
from .protocol import Measurement, Target

Source: TypeAlias = Literal["human", "bodies"]

USUAL_JOINTS: dict[str, int | str] = {
    "head": 3,
    "torso": 2,
    **{
        f"{side}_{joint}": id + (side == "right")
        for side in ("left", "right")
        for joint, id in {"shoulder": 6, "elbow": 8, "hand": 10, "hip": 14, "knee": 16, "foot": 18}.items()
    },
}
"""As one reader of a 20-joint model has them. ART has not confirmed them."""

_BETWEEN = {
    Joint.NECK: [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER],
    Joint.TORSO: [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER, Joint.LEFT_HIP, Joint.RIGHT_HIP],
}
_INFERRED = 0.5
_MOST_LISTED = 200

_Targets = dict[int | str, Target]


class Mapper:
    def __init__(self, source: Source, joints: Mapping[str, int | str], up: Up, unit: Unit) -> None:
        self._source, self._joints, self._up, self._unit = source, joints, up, unit
        self._never_seen = dict(joints)
        self._has_lines = False

    def people(self, measurement: Measurement) -> list[Person]:
        if self._source == "human":
            self._has_lines |= "6dj" in measurement.lines
            found = {id: _Targets(joints.items()) for id, joints in measurement.humans.items() if joints}
        else:
            self._has_lines |= bool(measurement.lines & {"6d", "6di", "6df2"})
            found = {0: _plain_targets(measurement)}
        for targets in found.values():
            self._never_seen = {joint: id for joint, id in self._never_seen.items() if id not in targets}
        return [self._person(id, targets) for id, targets in found.items()]

    def complaint(self, latest: Measurement) -> str:
        """If what the settings ask for has never been in the stream."""
        if not self._has_lines and self._source == "human":
            return (
                "DTrack sends no human model. Run ART-Human and add '6dj' to the output, or set 'source' to "
                "'bodies' and map plain bodies in 'joints'."
            )
        if not self._has_lines:
            return "DTrack sends no bodies. Add '6d' to its output."
        if self._never_seen and (latest.humans or self._source == "bodies"):
            missing = ", ".join(f"{id} ({joint})" for joint, id in self._never_seen.items())
            return (
                f"DTrack has not yet sent {missing}. Ids count from 0, though its window may count from 1. "
                "Set 'list_ids' to see them, and mend 'joints'."
            )
        return ""

    def listing(self, measurement: Measurement) -> str:
        """Every tracked id, and where it is."""
        named = {f"body {id}": target for id, target in _plain_targets(measurement).items()}
        for human, joints in measurement.humans.items():
            named |= {f"human {human}, joint {id}": target for id, target in joints.items()}
        lines: list[str] = []
        for name, target in named.items():
            if target.is_tracked and len(lines) < _MOST_LISTED:
                x, y, z = upright_points(np.array(target.position), self._up, self._unit)
                lines.append(f"{name}: x {x:z.2f}, height {y:z.2f}, z {z:z.2f}")
        return "\n  ".join(["'list_ids' is on. DTrack tracks, in metres:", *(lines or ["nothing"])])

    def _person(self, id: int, targets: _Targets) -> Person:
        positions, confidences = np.full((len(JOINTS), 3), np.nan), np.ones(len(JOINTS))
        for joint, key in self._joints.items():
            if key in targets and targets[key].is_tracked:
                positions[JOINTS.index(joint)] = targets[key].position
        positions = upright_points(positions, self._up, self._unit)
        for between, ends in _BETWEEN.items():
            if JOINTS[between] not in self._joints:
                positions[between], confidences[between] = positions[ends].mean(axis=0), _INFERRED
        return Person(str(id), Pose(positions), confidences=confidences)


def _plain_targets(measurement: Measurement) -> _Targets:
    targets = _Targets(measurement.bodies.items())
    targets.update((f"flystick{id}", flystick.target) for id, flystick in measurement.flysticks.items())
    return targets
