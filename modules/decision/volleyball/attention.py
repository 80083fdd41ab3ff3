"""What a player looks at, by priority."""

import math

from kinesync.animation.spatial import Vector
from kinesync.messages import Match
from kinesync.world.geometry import ahead

from ..gaze import Look
from .player import Player
from .sight import HEAD_HEIGHT

_LOST = 0.4
"""Seconds out of view, after which the ball has to be looked for."""
_ECHO = 0.7
"""Seconds for which it looks towards the sound of a touch."""
_SWEEP, _SWEEPING = 110.0, 2.0
"""Degrees to each side, and seconds there and back."""
_NEARBY = 4.0
_DWELL = 1.0, 2.5
_LEAD = 0.1
"""Seconds by which the gaze is sent ahead of the ball, to make up for its own lag."""


class Attention:
    def __init__(self) -> None:
        self._watched, self._until = "", -math.inf

    def look(self, player: Player) -> Look:
        if point := player.wishes.look:
            return Look(point)
        ball, now = player.sight.ball, player.now
        if ball and player.sight.unseen_for(now) < _LOST:
            if not ball.holder:
                return Look(ball.at(now + _LEAD), "ball")
        elif _needs_the_ball(player):
            return Look(_search(player))
        if now > self._until or self._watched not in player.sight.in_view:
            self._watched, self._until = _choose_player(player), now + player.rng.uniform(*_DWELL)
        if at := player.others.get(self._watched):
            return Look((at[0], HEAD_HEIGHT, at[1]), self._watched, is_face=True)
        return Look(_level(player, 0.0))


def _needs_the_ball(player: Player) -> bool:
    match = player.match
    if player.game.needs_fetching:
        return not player.game.fetching.chosen or match.body == player.body
    return match.phase == Match.PHASE_RALLY


def _search(player: Player) -> Vector:
    """Where it heard a touch, then where the ball should be, and then all round."""
    touch, ball, now = player.game.touch, player.sight.ball, player.now
    if now - touch.envelope.time < _ECHO:
        return touch.at.x, touch.at.y + 1.0, touch.at.z
    if ball and player.sight.unseen_for(now) < 2 * _ECHO:
        return ball.at(now)
    return _level(player, _SWEEP * math.sin(math.tau * now / _SWEEPING))


def _choose_player(player: Player) -> str:
    """Of those in view: a person nearby, whoever has the ball or is about to, or else the nearest."""
    in_view, match = player.sight.in_view, player.match
    nearest_first = sorted(in_view, key=lambda body: player.distance_to(player.others[body]))
    people = [
        body
        for body in nearest_first
        if body in player.people and player.distance_to(player.others[body]) < _NEARBY
    ]
    involved = [body for body in (player.game.fetching.chosen, match.body) if body in in_view]
    is_sociable = match.phase != Match.PHASE_SERVE and player.rng.random() < 0.5
    return next(iter((people + involved if is_sociable else involved + people) + nearest_first), "")


def _level(player: Player, turn: float) -> Vector:
    x, z = ahead(player.at, player.where.facing + turn, 5.0)
    return x, HEAD_HEIGHT, z
