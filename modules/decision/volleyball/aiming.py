"""Where a player sends the ball, and by how much it misses."""

import math
from typing import NamedTuple

import numpy as np

from kinesync.animation.easing import clamp, mix
from kinesync.animation.spatial import Vector
from kinesync.messages import Scene
from kinesync.world.court import is_in
from kinesync.world.flight import RADIUS, Flight
from kinesync.world.geometry import Point

from .forms import SET, SPIKE
from .player import Player

_PASS, _HIGH_SET = 1.5, 1.4
"""Seconds of flight."""
_SETTER, _WINGS = 3, (4, 2)
"""Positions."""
_OFF_THE_NET = 1.5
_INSIDE = 0.7
"""Metres within the lines that a player aims."""
_TO_A_PERSON = 0.6
"""The share of passes that go to a person, if the team has one."""
_OVER_THE_TAPE = 0.15
_SLOWEST = 2.4


class Shot(NamedTuple):
    aim: Vector
    flight: float
    """The least seconds that it takes."""
    receiver: str = ""
    """Empty for one that goes over the net."""


def pass_on(player: Player, touch: int) -> Shot:
    """A team's first touch goes to the setter, and its second to a wing. A person gets more than a share."""
    assert player.half
    mates = [body for body in player.team if body != player.body]
    if not mates:
        return over_the_net(player, _PASS)
    people = [body for body in mates if body in player.people]
    if people and player.rng.random() < _TO_A_PERSON:
        receiver = people[player.rng.integers(len(people))]
        x, z = player.place_of(receiver)
        if z * player.half > 0 and is_in(player.game.court, (x, z)):
            return Shot((x, 1.2, z - 0.4 * player.half), _PASS + 0.25, receiver)
    positions = (_SETTER, *_WINGS) if touch == 1 else player.rng.permutation(_WINGS).tolist()
    wanted = [player.team[position - 1] for position in positions if position <= len(player.team)]
    receiver = next((body for body in (*wanted, *mates) if body in mates and body not in people), mates[0])
    x, z = player.post(receiver)[0], player.half * _OFF_THE_NET
    if touch == 1:
        return Shot((x, SET.ball[1], z + 0.4 * player.half), _PASS, receiver)
    return Shot((x, SPIKE.ball[1], z), _HIGH_SET, receiver)


def over_the_net(player: Player, flight: float, *, choices: int = 2, nearest: float = 3.5) -> Shot:
    """To the emptiest of a few places, as far as the player has seen."""
    assert player.half
    court = player.game.court
    wide, deep = court.width / 2 - _INSIDE, court.length / 2 - _INSIDE
    places = player.rng.uniform((-wide, min(nearest, deep / 2)), (wide, deep), (choices, 2))
    x, z = max(
        ((x, -player.half * z) for x, z in places.tolist()),
        key=lambda place: min((math.dist(place, at) for at in player.others.values()), default=0.0),
    )
    return Shot((x, RADIUS, z), flight)


def along(player: Player, direction: Point, flight: float) -> Shot:
    """Deep into the other half, as nearly that way as stays in."""
    assert player.half
    court, (x, z), (dx, dz) = player.game.court, player.at, direction
    depth, wide = -player.half * 0.3 * court.length, court.width / 2 - _INSIDE
    across = x + dx * abs(depth - z) / max(-player.half * dz, 0.2)
    return Shot((clamp(across, -wide, wide), RADIUS, depth), flight)


def lofted(shot: Shot, start: Vector, court: Scene.Court) -> Shot:
    """Slowed until it clears the net, if it has to."""
    origin, aim, flight = np.array(start), np.array(shot.aim), shot.flight
    if start[2] * shot.aim[2] < 0:
        while flight < _SLOWEST and not Flight.between(origin, aim, flight).clears(court, _OVER_THE_TAPE):
            flight += 0.06
    return shot._replace(flight=flight)


def fumbled(shot: Shot, player: Player, hardness: float) -> Shot:
    """As it really leaves the hand. `hardness` is 0 for an easy ball, and about 1 for a hard one."""
    clumsiness = mix(1.0, 0.15, player.skill) * (1 + 2.5 * hardness)
    if player.rng.random() < 0.08 * clumsiness:
        clumsiness *= 4
    across, onward, slower = player.rng.normal(0, clumsiness, 3).tolist()
    (x, y, z), spread = shot.aim, 0.6 if shot.receiver else 1.0
    flight = shot.flight * clamp(1 + 0.06 * slower, 0.8, 1.25)
    return Shot((x + spread * across, y, z + spread * onward), flight, shot.receiver)
