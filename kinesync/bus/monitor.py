"""Asks modules how they are, starts them, and changes their live settings."""

import secrets
import time
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Self

import zmq

from ..errors import KinesyncError
from ..schema import fold
from ..v1.control_pb2 import Change, Link, Probe, Request, Status
from .directory import Directory
from .frames import decode_control
from .layout import RECORDER
from .peer import Peer

_REPEAT = 0.1
"""Seconds after which a request is repeated, as one that is sent before the connection is up goes nowhere."""


class Monitor:
    """For one thread at a time."""

    def __init__(self, directory: Directory, also: Iterable[str] = ()) -> None:
        self._directory, self._members = directory, directory.layout.members
        self._context = zmq.Context()
        names = dict.fromkeys([*self._members, RECORDER, *also])
        self._peers = {name: Peer(self._context, directory, name) for name in names}
        self._poller = zmq.Poller()
        for peer in self._peers.values():
            self._poller.register(peer.socket, zmq.POLLIN)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._context.destroy()

    def probe(self, names: Iterable[str], *, start: bool = False) -> None:
        for name in names:
            self._peers[name].request(Request(probe=Probe(start=start)))

    def listen(self, seconds: float = 0) -> dict[str, Status]:
        """The answers that are in, or else the first to come within this time."""
        readable = dict(self._poller.poll(round(seconds * 1000)))
        answers = {}
        for name, peer in self._peers.items():
            while peer.socket in readable and (frame := peer.receive()) is not None:
                if (status := decode_control(Status, frame)) and status.module == name:
                    peer.note_answer()
                    answers[name] = status
        return answers

    def survey(self, names: Collection[str] | None = None, patience: float = 1.0) -> list[Status]:
        """A status for each module, in the wiring's order, whether it answers or not."""
        names = self._directory.everyone() if names is None else names
        self.listen()
        answers = self._insist(names, Request(probe=Probe()), patience, lambda _: True)
        return [answers.get(name) or self._silent(name) for name in names]

    def change(self, module: str, name: str, value: str, folder: Path, patience: float = 10.0) -> str:
        """Give a live setting a value, and return what the module made of it. Both are JSON.

        Raises `KinesyncError` unless the module takes it.
        """
        change = Change(ticket=secrets.randbits(64) | 1, name=name, value=value, folder=str(folder))
        answers = self._insist(
            [module], Request(change=change), patience, lambda s: s.ticket == change.ticket
        )
        if module not in answers:
            raise KinesyncError(f"'{module}' does not answer. See `kinesync status`.")
        if refusal := answers[module].refusal:
            raise KinesyncError(f"{module}.{name} stays as it was: {refusal}")
        return answers[module].settings.get(fold(name), value)

    def _insist(
        self, names: Collection[str], request: Request, patience: float, is_answer: Callable[[Status], bool]
    ) -> dict[str, Status]:
        answers: dict[str, Status] = {}
        repeat_at = time.monotonic()
        deadline = repeat_at + patience
        while (awaited := [name for name in names if name not in answers]) and time.monotonic() < deadline:
            if time.monotonic() >= repeat_at:
                repeat_at = time.monotonic() + _REPEAT
                for name in awaited:
                    self._peers[name].request(request)
            answers |= {
                name: status for name, status in self.listen(_REPEAT / 2).items() if is_answer(status)
            }
        return answers

    def _silent(self, name: str) -> Status:
        if (member := self._members.get(name)) is None:
            return Status(module=name)
        return Status(module=name, use=member.use, links=[Link(source=source) for source in member.sources])
