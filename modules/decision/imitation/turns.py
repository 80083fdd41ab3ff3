"""Who leads: when to take a turn, and when to give it up."""

import math
from enum import Enum
from typing import NamedTuple

from numpy.random import Generator

_SHORTEST_TURN, _TURN_GROWTH = 12.0, 20.0
"""Seconds that a turn lasts, and what a `lead` of 1 would add."""
_PATIENCE = (8.0, 11.0)
"""Seconds to wait for a moving partner to come round. It varies, so that of two rivals one gives in first."""
_PATIENCE_IF_STILL = 7.0
_DESERTED = 1.2
"""Seconds for which a follower may stray."""
_AHEAD = 0.1
"""Seconds by which a partner must be early, in a movement that both are doing, to be leading it."""
_LONGEST_PAUSE = 40.0
_COURTESY = 8.0
"""Seconds of the partner's own movement that count as a turn."""


class Change(Enum):
    TAKES = "offers something new"
    HANDS_OVER = "hands over the lead"
    IGNORED = "yields, as it is not followed"
    OVERTAKEN = "yields to the partner's idea"


class Scene(NamedTuple):
    now: float
    are_together: bool
    lag: float
    """Seconds by which the agent follows."""
    partner_moves: bool
    is_phrase_new: bool


class Turns:
    def __init__(self, rng: Generator) -> None:
        self.leading = False
        self._rng = rng
        self._since: float | None = None
        self._luck = rng.uniform(0.7, 1.3)
        self._patience = 0.0
        self._followed = self._partner_moved = self._partner_began = -math.inf
        self._rebuffs = 0
        self._has_had_its_turn = False

    @property
    def was_followed(self) -> bool:
        """In the present turn."""
        return self._followed > -math.inf

    def begin(self, now: float, *, leading: bool) -> None:
        self.leading, self._since, self._followed = leading, now, -math.inf
        self._luck, self._patience = self._rng.uniform(0.7, 1.3), self._rng.uniform(*_PATIENCE)

    def step(self, scene: Scene, lead: float) -> Change | None:
        if self._since is None:
            self._since = scene.now
        if scene.partner_moves:
            if scene.now - self._partner_moved > 1:
                self._partner_began = scene.now
            self._partner_moved, self._rebuffs = scene.now, 0
        spent = scene.now - self._since
        change = (
            self._as_leader(scene, spent, lead) if self.leading else self._as_follower(scene, spent, lead)
        )
        if change:
            self._rebuffs += change == Change.IGNORED and self._partner_moved < scene.now - spent
            self._has_had_its_turn = change != Change.TAKES
            self.begin(scene.now, leading=change == Change.TAKES)
        return change

    def _as_follower(self, scene: Scene, spent: float, lead: float) -> Change | None:
        if not lead:
            return None
        # It leaves the next turn to the partner, and asks someone who keeps standing ever less often.
        is_owed = not self._has_had_its_turn or self._partner_moved - (scene.now - spent) > _COURTESY
        pause = self._luck * (1 - lead) * (2 if is_owed else 7) * 2 ** min(self._rebuffs, 8)
        is_lull = min(spent, scene.now - self._partner_moved) > min(pause, _LONGEST_PAUSE)
        is_due = spent * lead >= self._turn(lead) * (1 - lead) and scene.now - self._partner_began > _COURTESY
        return Change.TAKES if is_lull or lead == 1 or (is_due and scene.partner_moves) else None

    def _as_leader(self, scene: Scene, spent: float, lead: float) -> Change | None:
        if scene.are_together and scene.lag < _AHEAD and spent > 3:  # Before that, it is the old movement.
            self._followed = scene.now
        if lead == 1:
            return None
        if not lead or (self.was_followed and spent > self._turn(lead) and not scene.is_phrase_new):
            return Change.HANDS_OVER
        if not self.was_followed:
            patience = self._patience if self._partner_moved > scene.now - 2 else _PATIENCE_IF_STILL
            return Change.IGNORED if spent > patience * max(1, 2 * lead) else None
        if scene.now - self._followed > _DESERTED * max(1, 8 * lead - 3):
            return Change.OVERTAKEN if scene.partner_moves else Change.IGNORED
        return None

    def _turn(self, lead: float) -> float:
        return self._luck * (_SHORTEST_TURN + _TURN_GROWTH * lead)
