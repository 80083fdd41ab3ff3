"""How one listener sits, and what their face does."""

from typing import NamedTuple, Self

from numpy.random import Generator

from kinesync.animation.easing import Spring, clamp
from kinesync.animation.seated import behaviour_name
from kinesync.messages import Decision, Face
from kinesync.personality import TRAITS

_SETTLING = (0.0, 3.0)
_RECONSIDERING = (0.5, 5.0)
_NOTICING = (0.3, 1.0)
"""Seconds before the first posture, before one that suits a changed feeling, and before a look is felt."""
_CHANGED = 0.35
"""How far a feeling must move for that."""
_LASTS = {"touch": (2.5, 4.5), "stretch": (3.0, 4.0), "nod": (1.8, 3.0), "shake": (1.8, 2.8)}
"""Seconds, for what passes."""
_SPEEDS, _SIZES = (0.85, 1.15), (0.8, 1.2)
_OTHER_SIDE = 0.25
"""The chance that a posture is taken on the side that the listener does not favour."""
_ADDRESSED, _FLUSTERED = 4.0, 18.0
"""How many times as often one who is looked at responds, and a neurotic one fidgets."""


class _Feeling(NamedTuple):
    """Each is from 0 to 1."""

    friendly: float = 0.0
    bored: float = 0.0
    critical: float = 0.0

    @classmethod
    def of(cls, mood: float, interest: float) -> Self:
        bored = max((1 - abs(mood)) ** 2, 1 - interest)
        return cls(max(mood, 0.0) * interest, bored, max(-mood, 0.0))


class _Urge:
    """Falls due at a rate that may change, at uneven intervals."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._remaining = rng.uniform(0, 1.5)

    def grow(self, dt: float, a_minute: float) -> None:
        self._remaining -= dt * a_minute / 60

    def take(self) -> bool:
        if is_due := self._remaining <= 0:
            self._remaining = self._rng.gamma(3, 1 / 3)
        return is_due


class Demeanour:
    def __init__(self, body: str, trait: str, rng: Generator) -> None:
        self._body, self._trait, self._rng = body, trait, rng
        self._personality = TRAITS[trait]
        self._speed, self._size = rng.uniform(*_SPEEDS), rng.uniform(*_SIZES)
        self._favours_right = self._is_right = rng.random() < 0.5
        self._shift, self._touch, self._gesture = _Urge(rng), _Urge(rng), _Urge(rng)
        self._feeling = self._chosen_for = _Feeling()
        self._is_looked_at = False
        quickness = rng.uniform(1.5, 4)
        self._smile, self._brows, self._lids = (Spring(value, quickness) for value in self._expression())
        self.rest()

    @property
    def is_on_phone(self) -> bool:
        """The gaze then belongs on the hands."""
        return self._posture == "phone"

    def rest(self) -> Decision:
        """Sit plainly, with no trait showing. Further steps soon take up a posture again."""
        self._posture = self._passing = ""
        self._passes_in = 0.0
        self._moves_in: float | None = self._rng.uniform(*_SETTLING)
        """Seconds until a change of posture that has a cause."""
        return Decision(body=self._body)

    def step(self, dt: float, *, mood: float, interest: float, is_looked_at: bool) -> Decision | None:
        """A new sitting behaviour, when one is due."""
        self._feeling, self._is_looked_at = _Feeling.of(mood, interest), is_looked_at
        for spring, goal in zip((self._smile, self._brows, self._lids), self._expression(), strict=True):
            spring.pull(goal, dt)
        self._grow_urges(dt)
        if self._passing:
            self._passes_in -= dt
            return self._decide() if self._passes_in <= 0 else None
        if self._must_move(dt):
            return self._change_posture(may_stretch=False)  # Or a turn of the mood would set off a wave.
        if self._posture and self._shift.take():
            return self._change_posture(may_stretch=True)
        if not self._posture or self.is_on_phone:
            return None
        if self._touch.take():
            return self._decide("touch")
        if self._gesture.take():
            return self._decide("shake" if self._feeling.critical else "nod")
        return None

    def face(self, eyes_open: float) -> Face:
        brows, eyes_open = self._brows.value, eyes_open * self._lids.value
        return Face(
            body=self._body,
            smile=self._smile.value,
            left_brow=brows,
            right_brow=brows,
            left_eye_open=eyes_open,
            right_eye_open=eyes_open,
        )

    @property
    def _is_flustered(self) -> bool:
        return self._is_looked_at and self._personality.neuroticism > 0

    def _expression(self) -> tuple[float, float, float]:
        """The smile, the brows' height and how far the lids are open."""
        personality, (friendly, bored, critical) = self._personality, self._feeling
        warmth = 0.4 * friendly * (1.6 if self._is_looked_at and not self._is_flustered else 1.0)
        smile = personality.smile * (1 - 0.7 * max(bored, critical)) + warmth - 0.1 * bored - 0.6 * critical
        brows = (
            0.3 * friendly - 0.6 * critical - personality.brow_tension * (1.2 if self._is_flustered else 0.8)
        )
        return clamp(smile, -1, 1), clamp(brows, -1, 1), 1 - 0.3 * bored

    def _grow_urges(self, dt: float) -> None:
        personality, (friendly, _, critical) = self._personality, self._feeling
        fidgeting = _FLUSTERED if self._is_flustered else 1.0
        responding = _ADDRESSED if self._is_looked_at and not self._is_flustered else 1.0
        self._shift.grow(dt, personality.shifts)
        if self._passing != "touch":
            self._touch.grow(dt, personality.self_touch * fidgeting)
        self._gesture.grow(dt, personality.gesture_rate * responding * (friendly + 0.6 * critical))

    def _must_move(self, dt: float) -> bool:
        if self._moves_in is not None:
            self._moves_in -= dt
            return self._moves_in <= 0
        if self.is_on_phone and self._is_looked_at:
            self._moves_in = self._rng.uniform(*_NOTICING)
        elif any(
            abs(now - then) > _CHANGED for now, then in zip(self._feeling, self._chosen_for, strict=True)
        ):
            self._moves_in = self._rng.uniform(*_RECONSIDERING)
        return False

    def _change_posture(self, *, may_stretch: bool) -> Decision:
        before, weights = self._posture, self._weights()
        total = sum(weights.values())
        self._posture = str(self._rng.choice(list(weights), p=[each / total for each in weights.values()]))
        if self._posture == before:
            self._is_right = not self._is_right
        else:
            self._is_right = self._favours_right != (self._rng.random() < _OTHER_SIDE)
        self._moves_in, self._chosen_for = None, self._feeling
        stretches = may_stretch and self._rng.random() < 0.06 + 0.15 * self._feeling.bored
        return self._decide("stretch" if stretches and not self.is_on_phone else "")

    def _weights(self) -> dict[str, float]:
        personality, (friendly, bored, critical) = self._personality, self._feeling
        closed = max(personality.neuroticism - personality.extraversion, 0.0)
        return {
            "ease": (1.2 - 0.6 * personality.neuroticism) * (1 - 0.8 * max(bored, critical)),
            "lean": 1.5 * friendly * (1 + 0.8 * personality.extraversion),
            "fold": 0.1 + 0.6 * closed + 4 * critical,
            "chin": 0.2 + bored + 0.5 * critical,
            "slump": 2 * bored**2,
            "phone": 0.0 if self._is_looked_at else 1.2 * bored**2,
        }

    def _decide(self, passing: str = "") -> Decision:
        self._passing = passing
        if passing:
            self._passes_in = self._rng.uniform(*_LASTS[passing]) / self._personality.gesture_speed**0.5
        behaviour, head = (
            (self._posture, passing) if passing in ("nod", "shake") else (passing or self._posture, "")
        )
        gesture = behaviour_name(self._trait, behaviour, right=self._is_right, head=head)
        return Decision(body=self._body, gesture=gesture, speed=self._speed, amplitude=self._size)
