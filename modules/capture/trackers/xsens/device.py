"""Listens to MVN."""

import time
from collections import defaultdict

import numpy as np

from kinesync.body.motion import Pose
from kinesync.udp import Address, OneSender

from ..bones import Rigger, joints_of
from ..frames import Frame, Person
from ..listening import ListeningDevice
from ..room import Unit, Up
from .body import to_bones
from .protocol import BODY_SEGMENTS, POSE, Assembler, Datagram, decode

_RECENT = 2.0
_WHY_NO_BODY = {
    "objects": "MVN sends only objects, and no whole body. Add a character to the scene, and stream it.",
    "parts": "MVN's samples arrive with parts missing. Use a cable, or stream without fingers and props.",
    "other types": (
        "MVN sends no poses of the kind that is read. In its Network Streamer, tick "
        "'Position + Orientation (Quaternion)'."
    ),
    "unfit": "Packets arrive, but they are not MVN's, or are damaged. Check what sends to this 'port'.",
}
"""For what came in place of a body. The nearest miss is first."""


class Mvn(ListeningDevice):
    def __init__(self, listen: str, port: int, group: str | None, up: Up, unit: Unit | None) -> None:
        super().__init__(listen, port, group)
        self._up, self._unit = up, unit
        self._senders, self._assembler = OneSender(), Assembler()
        self._riggers: dict[int, Rigger] = defaultdict(Rigger)
        self._names: dict[int, str] = {}
        self._missed: dict[str, float] = {}
        self._has_rotations = True

    def why_silent(self) -> str:
        assert self._listener
        for miss, cause in _WHY_NO_BODY.items():
            if miss in self._missed and time.monotonic() - self._missed[miss] < _RECENT:
                return cause
        licence = "Its Network Streamer must use UDP, and MVN Animate has one only with Plus or Pro."
        return f"{self._listener.why_silent('MVN')} {licence}"

    def flaw(self) -> str:
        if self._has_rotations:
            return self._senders.complaint(time.monotonic())
        return "MVN's rotations do not fit its positions, so only positions are used. Check 'up'."

    def frame_of(self, packet: bytes, now: float, sender: Address = ("", 0)) -> Frame | None:
        """If this packet completes a person's pose."""
        try:
            datagram = decode(packet)
        except ValueError:
            self.malformed += 1
            self._missed["unfit"] = now
            return None
        if datagram.type != POSE:
            if not self._senders.is_rival(sender, now):
                self._note_name(datagram)
            self._missed["other types"] = now
        elif not self._senders.admits(sender, now):
            return None
        elif (segments := self._assembler.add(datagram, now)) is None:
            self._missed["parts"] = now
        elif len(segments) < BODY_SEGMENTS:
            self._missed["objects"] = now
        elif not np.isfinite(values := np.array([segments[id] for id in sorted(segments)])).all():
            self.malformed += 1
            self._missed["unfit"] = now
        else:
            bones, self._has_rotations = to_bones(values, self._up, self._unit)
            if self._has_rotations:
                pose = self._riggers[datagram.character].pose(bones)
            else:
                pose = Pose(joints_of({name: origin for name, (origin, _) in bones.items()}))
            person = Person(str(datagram.character), pose, self._names.get(datagram.character, ""))
            return Frame([person], datagram.milliseconds / 1000)
        return None

    def _note_name(self, datagram: Datagram) -> None:
        """MVN renumbers its characters when the scene changes, so a name leaves its old number."""
        if datagram.name:
            self._names = {id: name for id, name in self._names.items() if name != datagram.name}
            self._names[datagram.character] = datagram.name
