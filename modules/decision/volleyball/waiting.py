"""What players do while the ball is somebody else's."""

from kinesync.messages import Match
from kinesync.world.court import Half, serving_spot
from kinesync.world.geometry import Point, facing_towards, turn_between

from .planner import Interaction
from .player import Player

_COMFORTABLE = 55.0
"""Degrees to one side that a player follows the ball with its head alone."""
_LOST = 1.2
"""Seconds without a sight of the ball, after which it turns round to find it."""
_CHEERING = 2.2


def station(player: Player) -> Point:
    """Where it belongs: at its post, or behind the end line if it is about to serve."""
    assert player.half
    if player.match.body == player.body and player.match.phase != Match.PHASE_RALLY:
        return serving_spot(player.game.court, player.half)
    return player.post(player.body)


class TakePosition(Interaction):
    reason = "takes up position"

    def urgency(self, player: Player) -> float:
        return 0.1 if player.half else 0.0

    def begin(self, player: Player) -> None:
        self._facing = player.where.facing

    def act(self, player: Player) -> None:
        spot = station(player)
        player.run_to(spot, self._outlook(player))
        if player.match.phase in (Match.PHASE_SERVE, Match.PHASE_RALLY) and player.distance_to(spot) < 1.5:
            player.perform("ready")

    def _outlook(self, player: Player) -> float:
        """The net, unless it has to turn for a ball that may be its business."""
        assert player.half
        match, ball, facing = player.match, player.ball, player.half.facing
        is_loose = player.game.needs_fetching and not player.game.fetching.chosen
        is_awaited = player.game.needs_fetching and match.body == player.body
        if match.phase == Match.PHASE_RALLY or is_loose or is_awaited:
            waited = player.now - max(player.game.since, player.game.touch.envelope.time)
            if min(player.sight.unseen_for(player.now), waited) > _LOST:
                facing = player.where.facing + 90
            elif ball and (is_awaited or ball[2] * player.half > 0):
                towards = facing_towards(player.at, (ball[0], ball[2]))
                if abs(turn_between(facing, towards)) > _COMFORTABLE:
                    is_near_enough = abs(turn_between(self._facing, towards)) < _COMFORTABLE
                    facing = self._facing if is_near_enough else towards
        self._facing = facing
        return facing


class Cheer(TakePosition):
    """Some of the winners of a point clap or cheer on their way back, and all those of a set."""

    reason = "cheers"
    _since = 0.0
    _movement = ""

    def urgency(self, player: Player) -> float:
        game, match = player.game, player.match
        if player.now - game.since > _CHEERING or not player.half:
            return 0.0
        if match.phase not in (Match.PHASE_HANDOVER, Match.PHASE_SET_OVER):
            return 0.0
        if self._since != game.since:
            choices = ["cheer"] if match.phase == Match.PHASE_SET_OVER else ["cheer", "clap", "clap", ""]
            self._since, self._movement = game.since, choices[player.rng.integers(len(choices))]
        team = player.half.team(match)
        return 0.3 if self._movement and team.points and match.scorer == team.name else 0.0

    def act(self, player: Player) -> None:
        super().act(player)
        player.perform(self._movement)


class SitOut(Interaction):
    """A reserve waits on its team's bench until it is in the line-up again."""

    reason = "sits out"

    def urgency(self, player: Player) -> float:
        if not player.half:
            for half in Half:
                if player.body in half.team(player.match).reserves:
                    self._half = half
                    return 0.2
        return 0.0

    def act(self, player: Player) -> None:
        game = player.game
        bench = [(seat.at.x, seat.at.z) for seat in game.seats if Half.at(seat.at.z) is self._half]
        reserves = list(self._half.team(player.match).reserves)
        if (number := reserves.index(player.body)) < len(bench):
            player.wishes.seat = bench[number]
        else:
            player.run_to((-game.court.width / 2 - 1.5, self._half * (2.0 + number)), 90)
