"""Four traits, and sixteen parameters of behaviour that follow from two dials.

The traits and the parameters' four groups are Topel's ("Posture Parameters for Personality-Enhanced Virtual
Audiences", IVA 2023). The parameters themselves and their values are Kinesync's own proposal.
"""

from dataclasses import dataclass
from typing import Self

__all__ = ["TRAITS", "Personality"]


@dataclass(frozen=True)
class Personality:
    extraversion: float
    neuroticism: float
    """Both are from -1 to 1."""

    lean: float
    """Degrees forward from the hips."""
    spine: float
    """Degrees by which the back is straighter than usual."""
    spread: float
    """Of the knees, feet and elbows: a multiple."""
    shoulders: float
    """Degrees by which they are raised."""
    shifts: float
    """Changes of posture a minute."""

    eye_contact: float
    """A share of the time."""
    dwell: float
    """Mean seconds for which the gaze stays on one thing."""
    head_speed: float
    """A multiple."""
    downward_gaze: float
    """A share of the time."""

    smile: float
    """From -1 to 1."""
    brow_tension: float
    """From 0 to 1."""
    blink_rate: float
    """A multiple."""

    gesture_rate: float
    """Nods or shakes of the head a minute, with a strong opinion."""
    gesture_size: float
    gesture_speed: float
    """Both are multiples."""
    self_touch: float
    """Touches of the face or neck a minute."""

    @classmethod
    def of(cls, extraversion: float, neuroticism: float) -> Self:
        def scaled(base: float, e: float, n: float) -> float:
            return base * (1 + 0.4 * (e * extraversion + n * neuroticism))

        def shifted(base: float, span: float, e: float, n: float) -> float:
            return base + span * (e * extraversion + n * neuroticism) / 2

        return cls(
            extraversion,
            neuroticism,
            lean=shifted(0, 14, 1, 0),
            spine=shifted(0, 28, 1, -0.5),
            spread=scaled(1, 1, -0.5),
            shoulders=shifted(4, 22, 0, 1),
            shifts=scaled(2, 0.5, 1),
            eye_contact=scaled(0.55, 1, -1),
            dwell=scaled(6, 0.5, -1),
            head_speed=scaled(1, 0.5, 1),
            downward_gaze=scaled(0.15, -1, 0.5),
            smile=shifted(0.05, 0.6, 1, -0.5),
            brow_tension=shifted(0.3, 0.6, 0, 1),
            blink_rate=scaled(1, 0, 1),
            gesture_rate=scaled(4, 1, 0),
            gesture_size=scaled(1, 1, -0.5),
            gesture_speed=scaled(1, 1, 0.5),
            self_touch=scaled(1, -0.5, 1),
        )


TRAITS: dict[str, Personality] = {
    "extravert": Personality.of(1, 0),
    "introvert": Personality.of(-1, 0),
    "stable": Personality.of(0, -1),
    "neurotic": Personality.of(0, 1),
}
