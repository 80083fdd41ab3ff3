"""What the avatar of a person on keys does for them."""

import math

from kinesync.messages import Drive, Match
from kinesync.world.geometry import Point, ahead

from .aiming import along, lofted, pass_on
from .forms import BUMP, SET, SPIKE, UNDERARM
from .limbs import Swing
from .meeting import Meeting, meet
from .planner import Interaction
from .player import SPRINT, Player
from .serving import carry
from .waiting import station

_ARMED = 2.0
"""Seconds for which a press holds."""
_HELP = 2.2
"""Metres from the ball within which the avatar makes the last steps."""
_LOWEST = 0.45
_STEERING, _IDLE = 0.15, 1.0
"""Seconds after the last key, from when the avatar may step to the ball, and be walked to its place."""
_WINDING_UP = 0.35


class Keys:
    def __init__(self) -> None:
        self.pressed = self.steered = -math.inf
        self._view: Point | None = None

    def drive(self, drive: Drive, now: float) -> None:
        if drive.forward or drive.left or drive.turn_left:
            self.steered = now
        if math.isfinite(drive.view.x + drive.view.z) and (size := math.hypot(drive.view.x, drive.view.z)):
            self._view = drive.view.x / size, drive.view.z / size

    def is_steering(self, now: float) -> bool:
        return now - self.steered < _STEERING

    def direction(self, player: Player) -> Point:
        return self._view or ahead((0, 0), player.where.facing, 1)


class _OnKeys(Interaction):
    def __init__(self, keys: Keys) -> None:
        self._keys = keys


class WalkBack(_OnKeys):
    def urgency(self, player: Player) -> float:
        is_idle = player.now - self._keys.steered > _IDLE
        return 0.1 if player.half and is_idle and player.match.phase == Match.PHASE_HANDOVER else 0.0

    def act(self, player: Player) -> None:
        assert player.half
        player.run_to(station(player), player.half.facing)


class BeWalked(WalkBack):
    """For somebody before a camera or a tracker, who has no room to walk a court in."""

    def urgency(self, player: Player) -> float:
        return 0.1 if player.half and player.now - self._keys.steered > _IDLE else 0.0


class ServeOnPress(_OnKeys):
    """Underarm and out of the hands, so that it answers at once and works on the move."""

    def urgency(self, player: Player) -> float:
        return 0.9 if player.has_ball and player.half and player.match.body == player.body else 0.0

    def begin(self, player: Player) -> None:
        self._began, self._release = player.now, math.inf

    def act(self, player: Player) -> None:
        assert player.half
        now, keys = player.now, self._keys
        if now > self._release + 0.5:
            self._release = math.inf
        if keys.steered < self._began - _IDLE:
            player.run_to(station(player), player.half.facing)
        is_asked = keys.pressed > max(self._began, now - _ARMED)
        if self._release == math.inf and is_asked and player.match.phase == Match.PHASE_SERVE:
            self._release, keys.pressed = now + _WINDING_UP, -math.inf
        if self._release == math.inf:
            carry(player)
            return
        x, z = ahead(player.at, player.where.facing, UNDERARM.ball[2])
        aim, flight, _ = lofted(along(player, keys.direction(player), 1.5), (x, 1.0, z), player.game.court)
        player.wishes.swing = Swing(UNDERARM, None, self._release, aim, flight)


class PlayOnPress(_OnKeys):
    """The hands get ready for any ball that comes near, so that even a late press is in time."""

    _meeting: Meeting | None = None

    def urgency(self, player: Player) -> float:
        game, half, ball = player.game, player.half, player.sight.ball
        if game.match.toucher == player.body and game.touch.envelope.time > self._keys.pressed:
            self._keys.pressed = -math.inf
        if game.match.phase != Match.PHASE_RALLY or not (half and ball) or game.match.toucher == player.body:
            return 0.0
        if (touch := game.touch_due(half)) > 3 or ball.time <= game.touch.envelope.time:
            return 0.0
        is_armed = self._is_armed(player)
        best = meet(ball, {2: SET, 3: SPIKE}.get(touch, BUMP)) if is_armed else None
        if best and not self._suits(player, best):
            best = None
        for meeting in (best, meet(ball, BUMP), meet(ball, BUMP, _LOWEST)):
            if meeting and meeting.time > player.now - 0.03 and meeting.ball[2] * half > 0:
                self._meeting = meeting
                return 0.9 if player.distance_to(meeting.below) < (_HELP if is_armed else 1.2) else 0.0
        return 0.0

    def begin(self, player: Player) -> None:
        assert player.half
        touch = player.game.touch_due(player.half)
        self._pass = pass_on(player, touch) if touch < 3 else None

    def act(self, player: Player) -> None:
        meeting, is_armed = self._meeting, self._is_armed(player)
        assert meeting and player.half
        shot = self._pass or along(
            player, self._keys.direction(player), 0.8 if meeting.form is SPIKE else 1.5
        )
        aim, flight, receiver = lofted(shot, meeting.ball, player.game.court)
        player.wishes.swing = Swing(meeting.form, meeting.ball, meeting.time, aim, flight, is_armed)
        if is_armed:
            player.game.calls[player.half].meant_for = receiver
            # The avatar keeps its facing, since the person's camera would turn with it.
            player.run_to(meeting.stand(player.where.facing), player.where.facing, SPRINT)

    def _is_armed(self, player: Player) -> bool:
        return player.now - self._keys.pressed < _ARMED

    def _suits(self, player: Player, meeting: Meeting) -> bool:
        """An overhead stroke needs time to prepare, and a spike the net."""
        is_begun = self._meeting is not None and self._meeting.form is meeting.form
        is_in_time = meeting.spare(player) > (-0.15 if is_begun else 0.5)
        return is_in_time and (meeting.form is not SPIKE or abs(meeting.ball[2]) < 4)
