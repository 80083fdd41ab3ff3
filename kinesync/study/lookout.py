"""Listens to a block's modules for the moment at which its clock may start."""

import time
from collections.abc import Iterator
from typing import Self

import zmq

from ..bus.clock import Clock
from ..bus.directory import Directory
from ..bus.inbox import Inbox
from ..bus.peer import Peer
from ..bus.subscription import RENEWAL, Subscription
from ..messages import Message, Presence, Readiness, SkeletonDetected, SkeletonLost
from ..schema import fold
from ..wiring.plan import Plan

_SIGNS_OF_LIFE = (SkeletonDetected, SkeletonLost, Presence)
_NOT_PEOPLE = ("capture.simulated", "capture.replay", "capture.visitors", "capture.speaker")


class Lookout:
    """For one thread, which asks it often."""

    def __init__(self, plan: Plan, directory: Directory, *, for_person: bool) -> None:
        self._clock, self._inbox, self._context = Clock(), Inbox(), zmq.Context()
        wanted = dict(_wanted(plan, for_person))
        self._subscriptions = [
            Subscription(Peer(self._context, directory, name), "(study)", kinds, self._inbox, self._clock)
            for name, kinds in wanted.items()
        ]
        self._needs_person = any(kinds != [Readiness.__name__] for kinds in wanted.values())
        self._preparing: dict[str, str] = {}
        self._present: dict[tuple[str, str], bool] = {}
        self._renew_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._context.destroy()

    def awaited(self) -> list[str]:
        """A sentence for each thing that is still to come."""
        # States follow a module's welcome, so silence counts only from the next look on.
        has_heard_all = all(subscription.is_ready for subscription in self._subscriptions)
        self._listen()
        if not has_heard_all:
            return ["The modules are starting."]
        loading = [f"{name}: {doing}" for name, doing in self._preparing.items() if doing]
        is_absent = self._needs_person and not any(self._present.values())
        return [*loading, *["The participant is not tracked yet."] * is_absent]

    def _listen(self) -> None:
        if is_due := time.monotonic() >= self._renew_at:
            self._renew_at = time.monotonic() + RENEWAL / 4
        for subscription in self._subscriptions:
            subscription.collect()
            if is_due:
                subscription.renew()
        while self._inbox:
            self._inbox.hand_over(self._hear, self._clock.now())

    def _hear(self, message: Message) -> None:
        source = message.envelope.source
        if isinstance(message, Readiness):
            self._preparing[source] = message.preparing
        elif isinstance(message, Presence):
            is_here = (message.kind, message.status) == (Presence.KIND_PERSON, Presence.STATUS_HERE)
            self._present[source, message.body] = is_here
        else:
            self._present[source, message.body] = isinstance(message, SkeletonDetected)


def _wanted(plan: Plan, for_person: bool) -> Iterator[tuple[str, list[str]]]:
    """The modules that load something or can notice a person, with the types that tell of it."""
    for name, spec in plan.specs.items():
        use = fold(plan.layout.members[name].use)
        is_own_device = ":" in use and not spec.inputs
        is_tracker = is_own_device or (use.startswith("capture.") and use not in _NOT_PEOPLE)
        notices = for_person and (is_tracker or use == "stage.web")
        telling = (Readiness, *_SIGNS_OF_LIFE) if notices else (Readiness,)
        if kinds := [kind.__name__ for kind in telling if kind in spec.module_class().publishes]:
            yield name, kinds
