"""The way out of deadlock: of those who block each other one goes first, and the others make way."""

import math
from collections.abc import Sequence

from .vectors import RIGHT, Vector, dot, unit
from .walker import Walker

REACH = 0.8
"""Metres between centres, within which somebody is asked to make way."""
_HELD_UP = 0.35
_YIELDING_SPEED = 0.6
_RUSHING = 1.5
"""Metres a second, from which somebody who dashes is made way for at once, and as quickly."""
_TURN_LASTS = 5.0
"""Seconds for which somebody who gets nowhere keeps the right of way."""
_LENT = 0.4
"""Metres from their spot that people make way for somebody who is steered, and who could herd them."""


def give_way(walkers: Sequence[Walker], wishes: Sequence[Vector], near: Sequence[list[int]]) -> list[Vector]:
    """Each body's wish, or else its step aside. Whoever makes way passes the request on to those behind."""
    wanted = list(wishes)
    decided = {index for index, walker in enumerate(walkers) if walker.tucked or walker.steering}
    going = (index for index, walker in enumerate(walkers) if walker.way or walker.steering)
    for first in sorted(going, key=lambda index: _rank(walkers[index])):
        leader = walkers[first]
        if first in decided and not (leader.steering or leader.tucked):
            continue
        ahead = (index for index in near[first] if index in decided)
        if not any(_leads(walkers[index].at - leader.at, wishes[index], wishes[first]) for index in ahead):
            wanted[first] = leader.veered(wishes[first])
        decided.add(first)
        rushing = leader.dashing and abs(wishes[first]) > _RUSHING
        asking = [(first, unit(wishes[first]))] if rushing or leader.hindrance > _HELD_UP else []
        for asker, heading in asking:
            for index in near[asker]:
                other = walkers[index]
                if index in decided or (leader.steering and abs(other.at - other.spot) > _LENT):
                    continue
                offset = other.at - walkers[asker].at
                if not _blocks(offset, heading, REACH if asker == first else 0.55):
                    continue
                decided.add(index)
                if dot(unit(wishes[index]), unit(offset)) < 0.5 and not _leads(
                    offset, wishes[index], heading
                ):
                    wanted[index] = _aside(offset, heading) * (_RUSHING if rushing else _YIELDING_SPEED)
                    other.undisturbed = 0.0
                asking.append((index, unit(wanted[index])))
    return wanted


def _rank(walker: Walker) -> tuple[bool, float, int, float]:
    """The fastest dash goes first, and then the nearest to its goal, since that keeps it the nearest."""
    if not walker.way:
        return False, 0, 0, math.inf
    haste = walker.speed if walker.dashing else 0
    turn = int(walker.stalled / _TURN_LASTS) % 2
    return not walker.travelling, -haste, turn, walker.way.remaining(walker.at)


def _leads(offset: Vector, theirs: Vector, own: Vector) -> bool:
    """They are ahead and going the same way, so one queues behind them."""
    return dot(offset, own) > 0 and dot(unit(theirs), unit(own)) > 0.5


def _blocks(offset: Vector, heading: Vector, reach: float) -> bool:
    return abs(offset) < reach and dot(offset, heading) > 0.05 and abs(dot(offset, heading * RIGHT)) < 0.5


def _aside(offset: Vector, heading: Vector) -> Vector:
    side = heading * RIGHT
    return unit(unit(offset) + (side if dot(offset, side) > 0 else -side))
