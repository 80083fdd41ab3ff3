"""When a hand meets the ball, how it carries it, and how the ball leaves it."""

import math
from typing import NamedTuple

import numpy as np

from kinesync.animation.easing import clamp, ramp
from kinesync.body.joints import Array
from kinesync.vision.filters import share
from kinesync.world.flight import REACH, Flight
from kinesync.world.geometry import ahead

from .hands import Hand

_SKIN = 0.15
"""Metres from a wrist at which the ball is against the hand."""
_FRAME = 1 / 30
_BOUNCE, _SLIP = 0.6, 0.3
"""The shares of its speed into a hand and along it that the ball keeps."""
_PALM_AHEAD, _PALM_ABOVE = 0.1, 0.08
_TOGETHER, _APART = 0.34, 0.44
"""Metres between wrists that hold the ball between them, and that leave it to one."""
_SETTLING = 0.04
"""Seconds."""
_CARRYING_SPEED = 8.0


class Meeting(NamedTuple):
    after: float
    """Seconds."""
    distance: float
    hand: Hand


def meeting(ball: Flight, hands: list[Hand], seconds: float) -> Meeting | None:
    """The closest that the ball comes to any of the hands in so short a time, if that is within reach."""
    closest = min((_approach(ball, hand, seconds) for hand in hands), key=lambda each: each[1], default=None)
    return closest if closest and closest.distance <= REACH else None


def comes_closer(ball: Flight, met: Meeting) -> bool:
    """Whether it is safe to wait for a cleaner contact, though the hand moves on."""
    later = ball.after(met.after + _FRAME)
    moved = met.hand.at + met.hand.velocity * _FRAME
    nearer = max(math.dist(later.at, met.hand.at), math.dist(later.at, moved)) < met.distance
    return nearer and met.distance > _SKIN and later.falls_to() is not None


def closing_speed(ball: Flight, hand: Hand) -> float:
    return float((hand.velocity - ball.velocity) @ _normal(ball, hand))


def struck(ball: Flight, hand: Hand) -> Array:
    """The ball's velocity off a hand, by physics alone."""
    outwards = closing_speed(ball, hand) * _normal(ball, hand)
    along = ball.velocity - hand.velocity + outwards
    return hand.velocity + _BOUNCE * outwards + _SLIP * along


def palm(hand: Hand, other: Hand | None, facing: float) -> Array:
    """Where a held ball belongs: on its hand, or between the two when they are close."""
    x, z = ahead((0, 0), facing, _PALM_AHEAD)
    # A hand is seen late, and a carried ball lags, so it heads for where the hand is going.
    at = hand.at + hand.velocity * (min(hand.age, _FRAME) + _SETTLING / 2) + (x, _PALM_ABOVE, z)
    if other is None:
        return at
    return at + (other.at - hand.at) * (1 - ramp(math.dist(hand.at, other.at), _TOGETHER, _APART)) / 2


def carried(ball: Flight, goal: Array, seconds: float) -> Flight:
    velocity = limited((goal - ball.at) * (share(seconds, _SETTLING) / seconds), _CARRYING_SPEED)
    return Flight(ball.at + velocity * seconds, velocity)


def limited(vector: Array, length: float) -> Array:
    size = math.hypot(*vector)
    return vector * (length / size) if size > length else vector


def _approach(ball: Flight, hand: Hand, seconds: float) -> Meeting:
    gap, squared = hand.at - ball.at, float(ball.velocity @ ball.velocity)
    after = clamp(float(gap @ ball.velocity) / squared, 0, seconds) if squared else 0.0
    return Meeting(after, math.hypot(*(gap - ball.velocity * after).tolist()), hand)


def _normal(ball: Flight, hand: Hand) -> Array:
    distance = math.dist(ball.at, hand.at)
    return (ball.at - hand.at) / distance if distance else np.array([0.0, 1.0, 0.0])
