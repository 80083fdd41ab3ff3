"""Behaviour that takes time is a generator. It yields at each tick, and is sent the seconds passed."""

import math
from collections.abc import Callable, Generator
from typing import TypeAlias

Steps: TypeAlias = Generator[None, float, None]


def wait(seconds: float) -> Steps:
    while seconds > 0:
        seconds -= yield


def until(is_so: Callable[[], object], at_most: float = math.inf) -> Steps:
    while at_most > 0 and not is_so():
        at_most -= yield


def together(*behaviours: Steps) -> Steps:
    """It lasts as long as the longest."""
    going = [each for each in behaviours if advance(each, None)]
    while going:
        dt = yield
        going = [each for each in going if advance(each, dt)]


def advance(behaviour: Steps, dt: float | None) -> bool:
    """False if it has ended. Its first step takes no time, so `dt` is then None."""
    try:
        next(behaviour) if dt is None else behaviour.send(dt)
    except StopIteration:
        return False
    return True
