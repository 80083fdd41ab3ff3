"""An agent, and the avatar of a person on keys: both see, plan and move."""

import math
from collections.abc import Iterable

from numpy.random import Generator

from kinesync.animation.easing import clamp, mix
from kinesync.animation.spatial import Vector
from kinesync.latest import Latest
from kinesync.messages import Decision, Skeleton
from kinesync.world.geometry import ahead, facing_towards, turn_between

from ..gaze import Eyeline, Gazer
from .attention import Attention
from .game import Game
from .keys import BeWalked, Keys, PlayOnPress, ServeOnPress, WalkBack
from .limbs import Arms, Legs, Send
from .planner import Interaction, Planner
from .player import Player, Wishes
from .rally import Attack, GiveWay, Receive, Set
from .serving import Catch, Fetch, HandOver, Serve
from .sight import HEAD_HEIGHT, Hall, Sight, View
from .waiting import Cheer, SitOut, TakePosition

_BUILT_IN: tuple[type[Interaction], ...] = (
    *(Receive, Set, Attack, GiveWay),
    *(Fetch, HandOver, Catch, Serve),
    *(Cheer, SitOut, TakePosition),
)
_FURTHEST_TURN = 125.0
"""Degrees that chest, head and eyes reach round together."""
_HEAD_SPEED = 1.6
_HEADSET_SILENCE = 2.0


class _Athlete:
    def __init__(self, player: Player, interactions: Iterable[Interaction], hall: Hall, send: Send) -> None:
        self.player = player
        self._planner, self._hall, self._send = Planner(interactions), hall, send
        self._legs, self._arms = Legs(player.body, send), Arms(player.body, send)

    def _plan(self, view: View | None, now: float) -> None:
        player, balls = self.player, self._hall.balls
        player.now, player.where, player.wishes = now, self._hall.bodies[player.body], Wishes()
        player.has_ball = bool(balls) and balls[-1].body == player.body
        player.sight.look(view, now)
        self._planner.step(player)

    def _move(self, now: float) -> None:
        wishes, where = self.player.wishes, self.player.where
        self._arms.move(wishes.swing, where, now)
        if wishes.seat:
            self._legs.sit(where, wishes.seat, now)
        elif wishes.run and (wishes.swing or not self._arms.swing):
            self._legs.run(where, *wishes.run, now)


class Agent(_Athlete):
    def __init__(
        self,
        body: str,
        game: Game,
        hall: Hall,
        rng: Generator,
        send: Send,
        *,
        skill: float,
        gaze: bool,
        added: Iterable[type[Interaction]],
    ) -> None:
        reaction = mix(0.28, 0.12, skill) * rng.uniform(0.9, 1.1)
        sight = Sight(body, hall, rng, reaction=reaction, error=mix(1.0, 0.2, skill))
        interactions = (interaction() for interaction in (*_BUILT_IN, *added))
        super().__init__(Player(body, game, sight, rng, skill), interactions, hall, send)
        self.skeleton: Skeleton | None = None
        self._gazer = Gazer(body, rng, head_speed=_HEAD_SPEED) if gaze else None
        self._attention = Attention()
        self._regard: Vector = (0.0, HEAD_HEIGHT, 0.0)
        self._thought = -math.inf
        self._doing: tuple[str, str] | None = None

    @property
    def is_swinging(self) -> bool:
        """It makes a stroke that has a follow-through, unlike holding the ball or reaching for it."""
        swing = self._arms.swing
        return swing is not None and swing.form.keys[-1].time > 0

    def step(self, now: float) -> None:
        dt, self._thought = min(now - self._thought, 0.2), now
        own = Eyeline.of(self.skeleton) if self._gazer and self.skeleton else None
        self._plan(View(own.origin, own.direction) if own else self._unshown_view(), now)
        self._move(now)
        self._announce()
        look = self._attention.look(self.player)
        self._regard = look.point
        if self._gazer and own:
            self._send(self._gazer.step(own, look, dt))

    def _unshown_view(self) -> View:
        """What it would see if it did turn its head."""
        where, (x, y, z) = self._hall.bodies[self.player.body], self._regard
        at = where.x, where.z
        turn = clamp(turn_between(where.facing, facing_towards(at, (x, z))), -_FURTHEST_TURN, _FURTHEST_TURN)
        pitch = math.atan2(y - HEAD_HEIGHT, math.dist(at, (x, z)))
        dx, dz = ahead((0, 0), where.facing + turn, math.cos(pitch))
        return View((where.x, HEAD_HEIGHT, where.z), (dx, math.sin(pitch), dz))

    def _announce(self) -> None:
        current = self._planner.current
        doing = self.player.wishes.movement, current.reason if current else ""
        if doing != self._doing:
            self._doing = doing
            self._send(Decision(body=self.player.body, gesture=doing[0], reason=doing[1], role="player"))


class Avatar(_Athlete):
    """Its person does the seeing, so it knows where everything is."""

    def __init__(self, body: str, game: Game, hall: Hall, rng: Generator, send: Send) -> None:
        keys = self.keys = Keys()
        player = Player(body, game, Sight(body, hall, rng, reaction=0.0, error=0.0), rng, skill=1.0)
        interactions = PlayOnPress(keys), ServeOnPress(keys), Catch(), HandOver(), WalkBack(keys)
        super().__init__(player, interactions, hall, send)
        self.in_headset = Latest[bool](_HEADSET_SILENCE)
        self._on_keys, self._tracked = self._planner, Planner([BeWalked(keys)])

    def step(self, now: float, *, is_tracked: bool) -> None:
        if self.in_headset.get(now):
            return
        self._planner = self._tracked if is_tracked else self._on_keys
        self._plan(None, now)
        if self.keys.is_steering(now):
            self.player.wishes.run = None
        self._move(now)
