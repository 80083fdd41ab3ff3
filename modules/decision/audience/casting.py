"""Who has which trait, and who follows whom."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kinesync.messages import Scene
from kinesync.personality import TRAITS
from kinesync.world.geometry import point

_REACH = 1.7
"""Metres. No two leaders sit closer, and no follower further from its leader."""
_FOLLOWING = 0.6
"""The share of the others who follow."""


class Part(NamedTuple):
    body: str
    seat: Scene.Seat
    trait: str
    leader: str


def cast(
    seats: Sequence[Scene.Seat],
    sitters: Mapping[str, str],
    mix: Mapping[str, float],
    named: Mapping[str, str],
    seed: int,
) -> list[Part]:
    """`sitters` has the listener on each seat. The lots go with the seats, whoever comes first."""
    rng = np.random.default_rng(seed)
    lots = zip(seats, _spread(mix, len(seats), rng), rng.random((len(seats), 2)).tolist(), strict=True)
    parts, boldness, follows = [], {}, {}
    for seat, drawn, (luck, chance) in lots:
        if body := sitters.get(seat.name):
            parts.append(part := Part(body, seat, named.get(body, drawn), ""))
            boldness[body] = TRAITS[part.trait].extraversion - TRAITS[part.trait].neuroticism + luck
            follows[body] = chance < _FOLLOWING

    leaders: list[Part] = []
    for part in sorted(parts, key=lambda each: -boldness[each.body]):
        if all(apart(part, leader) > _REACH for leader in leaders):
            leaders.append(part)
    return [
        part._replace(leader=min(leaders, key=lambda leader: apart(part, leader)).body)
        if follows[part.body] and part not in leaders
        else part
        for part in parts
    ]


def apart(one: Part, other: Part) -> float:
    return math.dist(point(one.seat.at), point(other.seat.at))


def _spread(mix: Mapping[str, float], count: int, rng: np.random.Generator) -> list[str]:
    """Each trait comes once in every stretch of its own length, so any run of seats has nearly the mix."""
    places = [
        ((turn + rng.random()) / share, trait)
        for trait, share in sorted(mix.items())
        if share
        for turn in range(count)
    ]
    return [trait for _, trait in sorted(places)[:count]]
