"""A file's unit, up axis and floor, judged from the body in it. Poses here are (frames, 15, 3)."""

import math
from collections.abc import Sequence

import numpy as np

from ...body.joints import Array, Joint
from ..options import TO_Y_UP, UNITS, Axis
from ..proportions import ANKLE_HEIGHT

_FEET = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]
_ADULTS = (0.75, 1.25)
_CHILDREN_AND_GIANTS = (0.45, 1.5)
_SIZES_BY_UNIT = {
    **dict.fromkeys((UNITS["m"], UNITS["cm"], UNITS["mm"]), _CHILDREN_AND_GIANTS),
    # Inches, the CMU database's unit, decimetres and feet lie close together, so they get less leeway.
    **dict.fromkeys((UNITS["inch"], UNITS["inch"] / 0.45, 0.1, 12 * UNITS["inch"]), _ADULTS),
}
_CLEARANCE = np.where(np.isin(np.arange(len(Joint)), _FEET), ANKLE_HEIGHT, 0.03)
"""How far above the floor each joint is when it rests there."""
_NEAR_ENOUGH = 0.03
_GROUNDED = (-0.09, 0.15)


def likeliest_unit(size: float) -> float:
    """Metres per unit: a known unit that makes the body human, or else whatever makes it an adult."""
    fitting = [unit for unit, (least, most) in _SIZES_BY_UNIT.items() if least <= size * unit <= most]
    return min(fitting, key=lambda unit: abs(math.log(size * unit)), default=1 / size)


def upright_axis(poses: Array) -> Axis:
    """The axis along which the body mostly lies, from feet to neck."""
    direction = (poses[:, Joint.NECK] - poses[:, _FEET].mean(axis=1)).mean(axis=0)
    return max(TO_Y_UP, key=lambda axis: float(TO_Y_UP[axis][1] @ direction))


def likeliest_up(poses: Array, at_rest: Axis | None) -> Axis:
    """People mostly stand. But one who lies, or stands on their hands, is told by what touches the floor."""
    standing = upright_axis(poses)
    if standing == at_rest:
        return standing
    if standing not in ("y", "z"):
        standing = at_rest or "y"  # Hardly any tool has X up, or an axis upside down.
    candidates: list[Axis] = [standing, at_rest or "y", "y", "z"]
    return next((axis for axis in candidates if _is_grounded(poses @ TO_Y_UP[axis][1])), standing)


def likeliest_floor(heights: Array, toe_heights: Sequence[Array]) -> float:
    """The file's own floor is kept if it is about right, so that files recorded together stay together."""
    floors = np.column_stack([heights - _CLEARANCE, *toe_heights]).min(axis=1)
    # Not the very lowest, which a glitch or a leading T-pose would set.
    floor = float(np.quantile(floors, 0.1, method="higher"))
    return floor if abs(floor) > _NEAR_ENOUGH else 0.0


def _is_grounded(heights: Array) -> bool:
    """Whether the body mostly rests on the plane at zero, and does not pass through it."""
    low, usual = np.quantile((heights - _CLEARANCE).min(axis=1), [0.1, 0.5])
    return bool(low > _GROUNDED[0] and usual < _GROUNDED[1])
