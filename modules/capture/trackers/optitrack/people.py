"""The people in Motive's frames: its skeletons, or else rigid bodies that someone wears."""

from collections.abc import Iterable

import numpy as np

from kinesync.body import JOINTS
from kinesync.body.motion import Pose
from kinesync.schema import fold

from ..frames import Person
from ..room import upright_points
from .decoder import DataFrame
from .descriptions import Descriptions
from .settings import OptiTrackSettings
from .skeleton import SkeletonReader, sound

_MOST_LISTED = 8


class People:
    def __init__(self, settings: OptiTrackSettings) -> None:
        self.flaw = ""
        """What is wrong with the last frame, with the mend."""
        self.lacks_descriptions = False
        """Whether the last frame had something that newer descriptions might explain."""
        self.can_read = bool(settings.joints) and all(str(n).isdecimal() for n in settings.joints.values())
        """Only rigid bodies that are given by number need no descriptions."""
        self._settings = settings
        self._skeletons: dict[int, SkeletonReader] = {}
        self._names: dict[int, str] = {}
        self._worn = self._find_worn()

    def describe(self, descriptions: Descriptions) -> None:
        known, settings = self._skeletons, self._settings
        self._skeletons = {
            each.id: known[each.id]
            if each.id in known and known[each.id].description == each
            else SkeletonReader(each, settings.coordinates, settings.up, settings.unit)
            for each in descriptions.skeletons
        }
        self._names = {body.id: body.name for body in descriptions.rigid_bodies}
        self._worn, self.can_read = self._find_worn(), True

    def read(self, frame: DataFrame) -> list[Person]:
        self.flaw, self.lacks_descriptions = "", False
        return self._from_rigid_bodies(frame) if self._settings.joints else self._from_skeletons(frame)

    def _from_skeletons(self, frame: DataFrame) -> list[Person]:
        people = []
        if not frame.skeletons:
            self.flaw = self._no_skeleton(frame)
        for number, bones in frame.skeletons.items():
            reader = self._skeletons.get(number)
            if not (reader and reader.describes(bones)):
                self.lacks_descriptions = True
                self.flaw = f"Motive streams skeleton {number} but does not describe it. Restart streaming."
                continue
            if missing := reader.missing_joints:
                self.flaw = (
                    f"The skeleton '{reader.description.name[:40]}' has no bone known as {_listed(missing)}. "
                    "Use a whole-body skeleton, and set Motive's bone naming convention to Motive."
                )
            if person := reader.person(bones):
                people.append(person)
        # One whole skeleton is enough: the others may be gloves, or have only just come.
        if any(np.isfinite(person.pose.positions).all() for person in people):
            self.flaw = ""
        return people

    def _from_rigid_bodies(self, frame: DataFrame) -> list[Person]:
        bodies = {body.id: body for body in frame.rigid_bodies}
        positions = np.full((len(JOINTS), 3), np.nan)
        for joint, number in self._worn.items():
            if number is None or number not in bodies:
                self.lacks_descriptions = True
                self.flaw = (
                    f"Motive streams no rigid body '{self._settings.joints[joint]}' for the {joint}. "
                    f"It streams {self._rigid_bodies(frame) or 'none'}. Mend 'joints'."
                )
            elif bodies[number].is_tracked is not False:  # An untracked one keeps a plausible position.
                positions[JOINTS.index(joint)] = sound([bodies[number].position])
        return [
            Person("rigid bodies", Pose(upright_points(positions, self._settings.up, self._settings.unit)))
        ]

    def _find_worn(self) -> dict[str, int | None]:
        numbers = {fold(name): number for number, name in self._names.items()}
        return {
            joint: given if isinstance(given, int) else numbers.get(fold(given), _number(given))
            for joint, given in self._settings.joints.items()
        }

    def _no_skeleton(self, frame: DataFrame) -> str:
        flaw = "Motive streams no skeleton. Enable one, and turn on skeletons in its streaming settings."
        if bodies := self._rigid_bodies(frame):
            return f"{flaw} Or map its rigid bodies in 'joints': {bodies}."
        return flaw

    def _rigid_bodies(self, frame: DataFrame) -> str:
        return _listed(
            f"'{self._names[body.id][:40]}' ({body.id})" if body.id in self._names else str(body.id)
            for body in frame.rigid_bodies
        )


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


def _listed(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(listed[:_MOST_LISTED]) + (" and more" if len(listed) > _MOST_LISTED else "")
