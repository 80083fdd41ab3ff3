"""An agent's errands in the world."""

from copy import copy

from kinesync import Module
from kinesync.messages import Errand, Whereabouts

from .company import Member
from .steps import Steps, until

_LONGEST = 60.0
"""Seconds that an errand may take."""
_ANSWER = 1.0
"""Seconds within which the world takes up an errand."""
_REPEATS = 5
"""After so many that were not taken up, nobody waits for the errand any longer."""
_OVER = (Whereabouts.PROGRESS_DONE, Whereabouts.PROGRESS_FAILED)


class Legs:
    """A world that restarts has lost its orders, so they are given again."""

    def __init__(self, me: Member, module: Module) -> None:
        self._me, self._module = me, module
        self._errand: Errand | None = None
        self._post: Errand | None = None
        """The last errand that said where the agent belongs."""
        self._group_order: Errand | None = None
        self._number = 0
        self._unanswered, self._repeats = 0.0, 0

    def go(self, errand: Errand, at_most: float = _LONGEST) -> Steps:
        self.set_off(errand)
        yield from until(lambda: self._is_over, at_most)

    def move_to(self, errand: Errand) -> Steps:
        """Unlike `go`, this is where it then belongs."""
        self._post = errand
        if errand.kind == Errand.KIND_LEAD:
            self._group_order = None
        yield from self.go(errand)

    def set_off(self, errand: Errand) -> None:
        self._errand, self._repeats = errand, 0
        self._send(errand)

    def order_group(self, kind: Errand.Kind) -> None:
        self._group_order = Errand(body=self._me.body, kind=kind)
        self._module.publish(copy(self._group_order))

    def halt(self) -> None:
        """Until `insist` takes the errand up again."""
        if not self._is_over:
            self._module.publish(Errand(body=self._me.body))

    def insist(self, dt: float) -> None:
        if self._errand is None or self._is_taken_up:
            self._unanswered, self._repeats = 0.0, 0
            return
        self._unanswered += dt
        if self._unanswered < _ANSWER:
            return
        self._repeats += 1
        if self._post and self._post is not self._errand:
            self._send(self._post)
        if self._errand.kind != Errand.KIND_TURN or not self._post:
            self._send(self._errand)
        if self._group_order:
            self._module.publish(copy(self._group_order))

    @property
    def _is_taken_up(self) -> bool:
        return self._me.whereabouts is not None and self._me.whereabouts.errand == self._number

    @property
    def _is_over(self) -> bool:
        if self._me.whereabouts and self._is_taken_up:
            return self._me.whereabouts.progress in _OVER
        return self._repeats >= _REPEATS

    def _send(self, errand: Errand) -> None:
        # After a restart of this module's, the world still has a number from before.
        self._number = max(self._number, self._me.whereabouts.errand if self._me.whereabouts else 0) + 1
        self._unanswered = 0.0
        errand = copy(errand)
        errand.body, errand.number = self._me.body, self._number
        self._module.publish(errand)
