"""The interactions of a rally: the three touches, and keeping out of their way."""

import math
from typing import ClassVar

from kinesync.animation.easing import clamp
from kinesync.messages import Match
from kinesync.world.court import is_in
from kinesync.world.flight import RADIUS
from kinesync.world.geometry import ahead, facing_towards, turn_between

from .aiming import Shot, fumbled, lofted, over_the_net, pass_on
from .forms import BUMP, SET, SPIKE, Form
from .game import Call
from .limbs import Swing
from .meeting import Meeting, meet, running_time
from .planner import Interaction
from .player import SPRINT, Player
from .sight import Sighting

_DIG = 0.55
"""The height of the lowest ball that is played."""
_NAMED = 0.45
"""Seconds of running that it is worth to have been passed to."""
_COURTESY = 0.3
"""Metres by which a person may be further from the ball, and still have it. A pass to them adds a metre."""
_SPIKING_RANGE = 4.0
_PREPARING = {SPIKE.kind: 0.3, SET.kind: 0.2, BUMP.kind: -0.1}
"""Seconds to spare that a stroke needs."""
_NO_WAY_BACK = 0.45
"""Seconds before a stroke, from when it is not given up for another."""
_AIMING = 0.3
"""Seconds before the touch at which the stroke is settled."""
_ELBOW_ROOM = 1.3


class Play(Interaction):
    """Calls for the ball when the team's `touch` is due, and plays it if chosen."""

    touch: ClassVar[int]
    forms: ClassVar[tuple[Form, ...]]
    """It makes the first that there is time for, or else digs."""

    _meeting: Meeting | None = None

    def urgency(self, player: Player) -> float:
        self._meeting = self._find_meeting(player)
        if not self._meeting:
            return 0.0
        assert player.half
        calls, spot = player.game.calls[player.half], self._meeting.below
        needs = running_time(player.distance_to(spot) - 0.4) - _NAMED * self._is_meant(player, player.body)
        calls.make(player.body, Call(needs, spot, player.now, self._leaves(player, self._meeting)))
        return 0.9 if calls.taker == player.body else 0.0

    def begin(self, player: Player) -> None:
        self._shot = self.choose_shot(player)
        self._struck: Shot | None = None

    def act(self, player: Player) -> None:
        meeting, ball = self._meeting, player.sight.ball
        assert meeting and ball and player.half
        facing = self._facing(player, meeting, ball)
        player.run_to(meeting.stand(facing), facing, SPRINT)
        if self._struck is None and meeting.time - player.now < _AIMING:
            self._struck = self._strike(player, meeting, ball)
            player.game.calls[player.half].meant_for = self._shot.receiver
        aim, flight, _ = self._struck or self._shot
        plays = self._struck is not None
        player.wishes.swing = Swing(meeting.form, meeting.ball, meeting.time, aim, flight, plays)

    def choose_shot(self, player: Player) -> Shot:
        return pass_on(player, self.touch)

    def _find_meeting(self, player: Player) -> Meeting | None:
        game, half, ball = player.game, player.half, player.sight.ball
        if game.match.phase != Match.PHASE_RALLY or not half or game.touch_due(half) != self.touch:
            return None
        if not ball or ball.time <= game.touch.envelope.time or game.match.toucher == player.body:
            return None
        meeting = self._best_meeting(player, ball)
        is_ours = meeting and meeting.ball[2] * half > 0 and meeting.time > player.now - 0.1
        return meeting if is_ours else None

    def _best_meeting(self, player: Player, ball: Sighting) -> Meeting | None:
        assert player.half
        last = self._meeting
        for form in self.forms:
            meeting = meet(ball, form)
            if not meeting or (form is SPIKE and abs(meeting.ball[2]) > _SPIKING_RANGE):
                continue
            needed = _PREPARING[form.kind]
            if last and last.form is form and abs(last.time - meeting.time) < 0.05:
                needed = -math.inf if meeting.time - player.now < _NO_WAY_BACK else needed - 0.3
            if meeting.ball[2] * player.half > 0 and meeting.spare(player) > needed:
                return meeting
        return meet(ball, BUMP, _DIG)

    def _is_meant(self, player: Player, body: str) -> bool:
        assert player.half
        return self.touch > 1 and player.game.calls[player.half].meant_for == body

    def _leaves(self, player: Player, meeting: Meeting) -> bool:
        assert player.sight.ball
        landing = meet(player.sight.ball, BUMP, RADIUS)
        if self.touch == 1 and landing and not is_in(player.game.court, landing.below):
            return True
        mine = player.distance_to(meeting.below)
        return any(
            math.dist(player.place_of(body), meeting.below) < mine + _COURTESY + self._is_meant(player, body)
            for body in player.team
            if body in player.people and body != player.match.toucher
        )

    def _facing(self, player: Player, meeting: Meeting, ball: Sighting) -> float:
        """Between where the ball comes from and where it is to go. A spike faces its aim."""
        onward = facing_towards(meeting.below, (self._shot.aim[0], self._shot.aim[2]))
        turn = turn_between(onward, ball.coming_from)
        return onward + (clamp(turn, -20, 20) if meeting.form is SPIKE else turn / 2)

    def _strike(self, player: Player, meeting: Meeting, ball: Sighting) -> Shot:
        shot = self._shot
        if not shot.receiver and meeting.form is not SPIKE:
            shot = shot._replace(flight=1.5)
        speed = math.hypot(ball.velocity[0], ball.velocity[2])
        stretch = max(player.distance_to(meeting.below) - 0.7, 0.0)
        tiredness = player.game.touch.number / 25
        hardness = clamp((speed - 5) / 10, 0, 1) + min(stretch / 2, 0.5) + tiredness
        return fumbled(lofted(shot, meeting.ball, player.game.court), player, hardness)


class Receive(Play):
    reason, touch, forms = "receives", 1, (BUMP,)


class Set(Play):
    reason, touch, forms = "sets", 2, (SET, BUMP)


class Attack(Play):
    reason, touch, forms = "attacks", 3, (SPIKE, SET, BUMP)

    def choose_shot(self, player: Player) -> Shot:
        return over_the_net(player, player.rng.uniform(0.55, 0.9), choices=3)


class GiveWay(Interaction):
    """Clears the place where a team-mate is about to play."""

    reason = "gives way"

    def urgency(self, player: Player) -> float:
        if player.match.phase != Match.PHASE_RALLY or not player.half:
            return 0.0
        calls = player.game.calls[player.half]
        if not (call := calls.call) or calls.taker == player.body:
            return 0.0
        self._busy_spot = call.spot
        room = min(player.distance_to(call.spot), math.dist(player.post(player.body), call.spot))
        return 0.6 if room < _ELBOW_ROOM else 0.0

    def act(self, player: Player) -> None:
        away = facing_towards(self._busy_spot, player.at)
        player.run_to(ahead(self._busy_spot, away, _ELBOW_ROOM + 0.2), away + 180)
        player.perform("ready")
