"""Between two rallies: the ball is fetched, thrown to the server, caught and served."""

import math

from kinesync.animation.easing import clamp
from kinesync.animation.spatial import Vector
from kinesync.messages import Match, Stroke
from kinesync.world.court import Half, serving_spot
from kinesync.world.geometry import NET_OVERHANG, Point, ahead, facing_towards, turn_between

from .aiming import Shot, fumbled, lofted, over_the_net
from .forms import CARRY, GATHER, SERVE, THROW
from .game import Call
from .limbs import Swing
from .meeting import Meeting, meet
from .planner import Interaction
from .player import SPRINT, Player
from .sight import HEAD_HEIGHT

_BETWEEN_RALLIES = (Match.PHASE_HANDOVER, Match.PHASE_SERVE)
_FRESH = 1.0
"""Seconds for which a player trusts what it saw of a loose ball."""
_STOOPING = 1.3
"""Metres from the ball at which the hands go for it."""
_TRYING = 6.0
"""Seconds after which a fetcher tries from another side, and another may have a go."""
_LONGEST_THROW, _OFF_THE_NET = 15.0, 2.5
_WINDING_UP, _TOSS = 0.4, 0.85
_RETRYING = 0.5
"""Seconds after which a throw that has not left the hands is made again."""
_HEAD_START = 3.5
"""Metres that a server runs while the ball is on its way."""
_PATIENCE = 3.0
"""Seconds after which it throws or serves, even if somebody is not yet in place."""


def carry(player: Player) -> None:
    player.wishes.swing = Swing(CARRY, None, player.now, plays=False)


def _throw_in_the_air(player: Player) -> Meeting | None:
    """Where the last throw can be caught, if the player has seen it and it has not come down."""
    touch, ball = player.game.touch, player.sight.ball
    if touch.kind != Stroke.KIND_THROW or not ball or ball.time <= touch.envelope.time:
        return None
    meeting = meet(ball, GATHER)
    is_flying = meeting and player.now - 0.15 < meeting.time < touch.envelope.time + 2.6
    return meeting if is_flying else None


def _way_length(player: Player, spot: Point) -> float:
    if player.at[1] * spot[1] > 0:
        return player.distance_to(spot)
    post = math.copysign(player.game.court.width / 2 + NET_OVERHANG, player.at[0] + spot[0]), 0.0
    return player.distance_to(post) + math.dist(post, spot)


class Fetch(Interaction):
    """Whoever has the shortest way to a loose ball picks it up."""

    reason = "fetches the ball"
    _began = math.inf

    def urgency(self, player: Player) -> float:
        game, ball, now = player.game, player.sight.ball, player.now
        if not game.needs_fetching or not player.half or player.has_ball:
            return 0.0
        if not ball or ball.holder or player.sight.unseen_for(now) > _FRESH:
            return 0.0
        if ball.time <= max(game.touch.envelope.time, game.since) or _throw_in_the_air(player):
            return 0.0
        x, _, z = ball.at(now + 0.3)
        is_chosen = game.fetching.chosen == player.body
        is_stuck = is_chosen and now - self._began > 2 * _TRYING
        game.fetching.make(
            player.body, Call(_way_length(player, (x, z)) / SPRINT + 10 * is_stuck, (x, z), now)
        )
        if not is_chosen:
            self._began = math.inf
        return 0.7 if is_chosen else 0.0

    def begin(self, player: Player) -> None:
        self._began, self._facing = player.now, player.where.facing

    def act(self, player: Player) -> None:
        ball, now = player.sight.ball, player.now
        assert ball
        x, y, z = ball.at(now + 0.1)
        distance = player.distance_to((x, z))
        if distance > 0.35:
            self._facing = facing_towards(player.at, (x, z))
        facing = self._facing + 90 * (now - self._began > _TRYING)
        soon = ball.at(now + min(0.3 + distance / SPRINT / 2, 0.8))
        player.run_to(ahead((soon[0], soon[2]), facing, -0.55), facing, SPRINT)
        if distance < _STOOPING:
            player.wishes.swing = Swing(GATHER, (x, min(y, 1.6), z), now)


class HandOver(Interaction):
    """Takes the ball within range of the server, waits for them to be in place, and throws it."""

    reason = "hands the ball over"

    def urgency(self, player: Player) -> float:
        return 0.8 if player.has_ball and player.match.body != player.body else 0.0

    def begin(self, player: Player) -> None:
        self._began = player.now
        self._throw: Swing | None = None

    def act(self, player: Player) -> None:
        game, now = player.game, player.now
        game.fetching.make(player.body, Call(-math.inf, player.at, now))
        if self._throw and now < self._throw.time + _RETRYING:
            player.wishes.swing = self._throw
            return
        carry(player)
        half = Half.of(game.match.body, game.match)
        if not half or game.match.phase not in _BETWEEN_RALLIES:
            self._began = now
            return
        goal, is_placed = self._find_server(player, serving_spot(game.court, half))
        waited = now - self._began
        facing, spot = facing_towards(player.at, goal), self._throwing_spot(player, goal)
        if not is_placed and game.match.body not in player.others and waited > _PATIENCE / 2:
            player.run_to(player.at, player.where.facing + 90)
        else:
            player.run_to(spot, facing, SPRINT)
            player.look_at((goal[0], HEAD_HEIGHT, goal[1]))
        is_ready = player.distance_to(spot) < 0.7 and abs(turn_between(player.where.facing, facing)) < 60
        if (is_ready and is_placed) or waited > 3 * _PATIENCE:
            aim, flight, _ = self._throw_to(player, goal, spot)
            self._throw = Swing(THROW, None, now + _WINDING_UP, aim, flight)

    def _find_server(self, player: Player, service: Point) -> tuple[Point, bool]:
        """Where to throw, and whether it is time to. An agent will be at the service spot before the ball."""
        server = player.match.body
        seen = player.others.get(server) if server in player.sight.in_view else None
        is_overdue = player.now - self._began > _PATIENCE
        if server not in player.people:
            return service, not seen or math.dist(seen, service) < _HEAD_START or is_overdue
        if not seen:
            return player.others.get(server, service), False
        return seen, math.dist(seen, service) < 0.5 or is_overdue or server in player.match.tracked

    def _throwing_spot(self, player: Player, goal: Point) -> Point:
        """Within range, and either on the server's side or far enough from the net to clear it."""
        x, z = player.at
        if (too_far := player.distance_to(goal) - _LONGEST_THROW) > 0:
            x, z = ahead(player.at, facing_towards(player.at, goal), too_far)
        if player.at[1] * goal[1] < 0:
            half, wide = Half.at(player.at[1]), player.game.court.width / 2 - 0.5
            return clamp(x, -wide, wide), half * max(half * z, _OFF_THE_NET)
        return x, z

    def _throw_to(self, player: Player, goal: Point, spot: Point) -> Shot:
        x, z = ahead(goal, facing_towards(goal, spot), GATHER.ball[2])
        shot = Shot((x, GATHER.ball[1], z), 0.75 + 0.045 * math.dist(spot, goal))
        return lofted(shot, (spot[0], THROW.ball[1] - 0.3, spot[1]), player.game.court)


class Catch(Interaction):
    reason = "catches the ball"

    def urgency(self, player: Player) -> float:
        match = player.match
        if match.body != player.body or not player.game.needs_fetching or player.has_ball:
            return 0.0
        self._meeting = _throw_in_the_air(player)
        return 0.8 if self._meeting else 0.0

    def act(self, player: Player) -> None:
        meeting, ball = self._meeting, player.sight.ball
        assert meeting and ball
        player.run_to(meeting.stand(ball.coming_from), ball.coming_from, SPRINT)
        player.wishes.swing = Swing(GATHER, meeting.ball, meeting.time - 0.05)


class Serve(Interaction):
    """Carries the ball behind the end line, tosses it and strikes it overarm."""

    reason = "serves"

    def urgency(self, player: Player) -> float:
        match = player.match
        if match.body != player.body or not player.half or match.phase not in _BETWEEN_RALLIES:
            return 0.0
        return 0.9 if player.has_ball or player.now < self._tossed(player) + _TOSS + 0.2 else 0.0

    def begin(self, player: Player) -> None:
        self._began, self._release = player.now, math.inf
        self._shot = over_the_net(player, player.rng.uniform(1.15, 1.5), choices=1, nearest=5.0)
        self._contact: Vector | None = None

    def act(self, player: Player) -> None:
        assert player.half
        spot, now = serving_spot(player.game.court, player.half), player.now
        facing = facing_towards(spot, (self._shot.aim[0], self._shot.aim[2]))
        player.run_to(spot, facing, SPRINT)
        if not player.has_ball:
            if self._contact:
                time = self._tossed(player) + _TOSS
                player.wishes.swing = Swing(SERVE, self._contact, time, self._shot.aim, self._shot.flight)
            return
        player.game.fetching.make(player.body, Call(-math.inf, player.at, now))
        if now > self._release + _RETRYING:
            self.begin(player)
        is_placed = player.distance_to(spot) < 0.15 and abs(turn_between(player.where.facing, facing)) < 15
        is_due = is_placed or now - self._began > 3 * _PATIENCE
        if self._contact is None and is_due and player.match.phase == Match.PHASE_SERVE:
            left, height, forward = SERVE.ball
            x, z = ahead(spot if is_placed else player.at, facing, forward, left)
            self._release, self._contact = now + _WINDING_UP, (x, height, z)
            self._shot = fumbled(lofted(self._shot, self._contact, player.game.court), player, 0.0)
        if self._contact:
            player.wishes.swing = Swing(THROW, None, self._release, self._contact, _TOSS)
        else:
            carry(player)

    def _tossed(self, player: Player) -> float:
        touch = player.game.touch
        is_toss = touch.body == player.body and touch.kind == Stroke.KIND_THROW
        return touch.envelope.time if is_toss else -math.inf
