"""Checks what the program publishes, and sends each message once."""

import math

from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.message import DecodeError

from kinesync import KinesyncError, Module
from kinesync.bus.contract import LARGEST_MESSAGE, STATES, UNRECORDED, flaw
from kinesync.messages import Message
from kinesync.v1.gateway_pb2 import PublishReply, PublishRequest

from .calls import RefusalError
from .journal import Entry, Journal, States

_FURTHEST_AHEAD = 60.0
"""Seconds. A later time was read from some other clock, or is in milliseconds."""


class Publisher:
    def __init__(self, module: Module, journal: Journal) -> None:
        self._module, self._journal = module, journal
        self._kinds = {kind.DESCRIPTOR.full_name: kind for kind in module.publishes}
        self._states = States(journal, "published")

    def restate(self) -> None:
        """A module that restarts publishes its states anew, but the program knows of no restart."""
        for entry in self._states:
            self._send(self._unpack(Packed.FromString(entry.payload)))

    def begin_again(self) -> None:
        """For a new program, which counts from 1."""
        self._journal.note("number", "")

    def publish(self, request: PublishRequest) -> PublishReply:
        number, last = request.number, int(self._journal.recall("number") or 0)
        if number and number == last:
            return PublishReply(duplicate=True)
        if 0 < number < last:
            raise RefusalError(f"Number {number} comes after {last}. Count upwards, one call at a time.")
        message = self._unpack(request.message)
        self._set_times(message, request.age)
        if message.ByteSize() + len(self._module.name.encode()) + 40 > LARGEST_MESSAGE:  # With its envelope.
            raise RefusalError(f"This {type(message).__name__} is over 8 MB.", "RESOURCE_EXHAUSTED")
        if number:
            self._journal.note("number", str(number))
        if type(message) in STATES:
            self._keep(message)
        self._journal.commit()  # First, so that not even a crash lets a repeated call through.
        self._send(message)
        return PublishReply()

    def _unpack(self, packed: Packed) -> Message:
        if (kind := self._kinds.get(packed.TypeName())) is None:
            listed = ", ".join(each.__name__ for each in self._kinds.values()) or "nothing"
            raise RefusalError(
                f"'{self._module.name}' publishes {listed}, not {packed.TypeName()[:60]!r}. "
                "List the type under 'publishes' in the wiring."
            )
        try:
            message = kind.FromString(packed.value)
        except DecodeError:
            raise RefusalError(f"These bytes are not a {kind.__name__}.") from None
        if problem := flaw(message):
            raise RefusalError(f"This {kind.__name__} is malformed: {problem[:200]}.")
        return message

    def _set_times(self, message: Message, age: float) -> None:
        now, envelope = self._module.now, message.envelope
        if not 0 <= age < math.inf:
            raise RefusalError(f"'age' cannot be {age}. Give the seconds since the reading.")
        time = envelope.time or now - age
        cause = envelope.cause or time
        if max(time, cause) > now + _FURTHEST_AHEAD or not math.isfinite(time + cause):
            raise RefusalError("Its times are not on the run's clock. Go by 'now' in a reply, or give 'age'.")
        envelope.Clear()
        envelope.time, envelope.cause = time, cause

    def _keep(self, state: Message) -> None:
        packed, kind = Packed(), type(state)
        packed.Pack(state)
        number, topic = self._states.last_number + 1, repr((kind.__name__, state.body))
        self._states.add(
            Entry(number, self._module.now, topic, packed.SerializeToString(), kind in UNRECORDED)
        )

    def _send(self, message: Message) -> None:
        try:
            self._module.publish(message, time=message.envelope.time, cause=message.envelope.cause)
        except KinesyncError as error:
            raise RefusalError(str(error)[:300]) from None
