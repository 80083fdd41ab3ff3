"""Who falls into step with whom."""

import math

from kinesync.messages import Beat

from .sighting import Sighting
from .workout import Workout

_IN_STEP = 0.1
"""Repetitions apart that still count as together."""
_LEADERS_PATIENCE = 4
"""Repetitions out of step after which a leader gives way."""


class Stepping:
    """Whoever offered a movement keeps time, and yields only if the other does not come along.

    Each sees the other late, so two who both corrected at once would overshoot for ever.
    """

    def __init__(self) -> None:
        self._apart_since: float | None = None
        self._yielded = False

    def beat(self, now: float, workout: Workout, own: Sighting, partner: Sighting | None) -> Beat | None:
        """The beat that the agent's body should follow, if any."""
        theirs = partner.beat(now) if partner and workout.in_step else None
        if partner is None or theirs is None:
            self._apart_since, self._yielded = None, False
            return None
        if not workout.leading:
            return theirs
        ours = own.beat(now)
        if ours is None or abs(math.remainder(theirs.phase - ours.phase, 1)) < _IN_STEP:
            self._apart_since = None
        elif self._apart_since is None:
            self._apart_since = workout.now
        elif workout.now - self._apart_since > _LEADERS_PATIENCE * partner.latest.period:
            self._yielded = True
        return Beat(phase=theirs.phase) if self._yielded else None
