"""Bakes a base behaviour into a movement for one personality, when it is first asked for."""

from functools import cache
from math import radians, tau
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import numpy as np
from pydantic import Field

from ...body.joints import Array
from ...formats.yaml_document import YamlDocument
from ...personality import TRAITS, Personality
from ...schema import Schema
from ..curves import closed_curve
from ..poise import SittingBehaviour
from ..posture import ARMS, CHANNELS, FILE_UNITS, STANDING, mirror, per_channel
from ..sitting import figure_on_a_chair
from .holds import HOLDS, arm_holding

BEHAVIOURS = ("ease", "lean", "fold", "chin", "touch", "stretch", "slump", "phone")

_PHASES = np.linspace(0, 1, 129)
_HEAD_GESTURES = {
    "nod": (per_channel({"neck.lean": 3, "head.lean": 5}), 1.4),
    "shake": (per_channel({"neck.turn": 4, "head.turn": 7}), 1.2),
}
"""Degrees either way, and how many times a second."""
_ROUNDED_BACK = per_channel({"hips.lean": -0.5, "chest.lean": 1.25, "neck.lean": 0.7})
_SPREAD = per_channel({"foot.out": 0.13, "foot.turn": 29})
_SUNKEN_HEAD = 0.8
"""Degrees that the neck leans for each that the shoulders rise."""
_LEANS = [CHANNELS.index(f"{part}.lean") for part in ("hips", "chest", "neck", "head")]

_Channels: TypeAlias = Annotated[dict[str, float], Field(default_factory=dict)]


class _Key(Schema):
    """As a movement file's. What it leaves out stays as in the key before."""

    at: float
    hands: tuple[str, str] | None = None
    """The left one's hold and the right one's."""
    hips: _Channels
    chest: _Channels
    neck: _Channels
    head: _Channels
    """Its `lean` is from level, whatever the trunk does, since gaze is added to a level head."""
    left_foot: _Channels
    right_foot: _Channels


class _Base(Schema):
    version: Literal[1]
    duration: float
    keys: list[_Key]
    """The first is the posture that the others depart from."""


def behaviour_name(trait: str, behaviour: str, *, right: bool = False, head: str = "") -> str:
    """Such as `sit.neurotic.chin.left`, or with a gesture of the head `sit.stable.fold.right.shake`."""
    return ".".join(filter(None, ("sit", trait, behaviour, "right" if right else "left", head)))


def sitting_behaviour(name: str) -> SittingBehaviour | None:
    match name.split("."):
        case ["sit", trait, behaviour, "left" | "right" as side, *head] if (
            trait in TRAITS and behaviour in BEHAVIOURS and head in ([], ["nod"], ["shake"])
        ):
            return vary(name, behaviour, TRAITS[trait], right=side == "right", head="".join(head))
    return None


@cache
def vary(name: str, behaviour: str, personality: Personality, *, right: bool, head: str) -> SittingBehaviour:
    duration, postures = _base(behaviour).duration, _postures(behaviour, personality)
    if head:
        swing, hertz = _HEAD_GESTURES[head]
        wave = np.sin(tau * round(hertz * duration) * _PHASES)
        postures = postures + np.outer(wave, personality.gesture_size * swing * FILE_UNITS)
    return SittingBehaviour(
        name,
        duration / personality.gesture_speed,
        mirror(postures) if right else postures,
        shoulder_lift=radians(personality.shoulders),
        briskness=personality.gesture_speed,
    )


@cache
def _base(behaviour: str) -> _Base:
    return YamlDocument.read(Path(__file__).with_name(f"{behaviour}.yaml")).validate(_Base)


@cache
def _postures(behaviour: str, personality: Personality) -> Array:
    keys = _base(behaviour).keys
    posture, hands, posed = STANDING.copy(), ("thigh", "thigh"), []
    first = _written_over(posture, keys[0])
    for key in keys:
        posture, hands = _written_over(posture, key), key.hands or hands
        posed.append(_personal(first + personality.gesture_size * (posture - first), hands, personality))
    phases = [key.at for key in keys]
    tracks = (dict(zip(phases, values, strict=True)) for values in np.transpose(posed))
    return np.transpose([_curve(track) for track in tracks])


def _curve(track: dict[float, float]) -> Array:
    if len(set(track.values())) == 1:
        return np.full(len(_PHASES), track[0])
    return closed_curve(track, _PHASES, from_rest=False)


def _written_over(posture: Array, key: _Key) -> Array:
    posture = posture.copy()
    for part, values in key.model_dump(exclude={"at", "hands"}).items():
        for name, value in values.items():
            channel = CHANNELS.index(f"{part}.{name}")
            posture[channel] = value * FILE_UNITS[channel]
    return posture


def _personal(base: Array, hands: tuple[str, str], personality: Personality) -> Array:
    spread, lift = personality.spread - 1, radians(personality.shoulders)
    posture: Array = base + FILE_UNITS * (spread * _SPREAD - personality.spine * _ROUNDED_BACK)
    hips, chest, neck, head = _LEANS
    posture[hips] += radians(personality.lean)
    posture[neck] += _SUNKEN_HEAD * lift
    posture[head] -= posture[[hips, chest, neck]].sum()
    for arm, hand, as_left in zip(ARMS, hands, (posture, mirror(posture)), strict=True):
        posture[arm] = arm_holding(HOLDS[hand], figure_on_a_chair(as_left), spread=spread, shoulder_lift=lift)
    return posture
