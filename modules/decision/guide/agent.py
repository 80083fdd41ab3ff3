"""One agent, and the things that it can be told to do."""

import math
from collections.abc import Container, Mapping

from kinesync import Module
from kinesync.animation import IDLE, POINT, Movement
from kinesync.animation.spatial import Vector
from kinesync.messages import Attitude, Clause, Decision, Errand, Layer, Spot, Targets, Turn
from kinesync.world.geometry import facing_towards, turn_between

from ..attitude import Manner
from ..script.actions import GROUP
from .bearing import Bearing
from .company import Company
from .legs import Legs
from .steps import Steps, wait
from .voice import Voice

_BEHIND, _BESIDE = 90.0, 65.0
"""Degrees. To what is further round than the first, it turns until that is at the second."""
_TURNING = 4.0
"""Seconds at most."""
_LINGERING = 0.6
"""Seconds before it turns back, in case the next action has it turn the same way."""
_POINTING, _AIMING, _RAISING = 4.0, 2.0, 0.5
"""Seconds that it points, looks there too, and takes to lift its arm before it goes on."""
_BRISK, _APPROACH = 1.4, 12.0
"""Metres a second, and seconds at most for the way to a visitor."""
_SETTLING = 0.3
"""Seconds after a gesture."""


class Agent:
    def __init__(
        self,
        body: str,
        module: Module,
        company: Company,
        sights: Mapping[str, Vector],
        movements: Mapping[str, Movement],
    ) -> None:
        self.body, self.me = body, company.agents[body]
        self.voice, self.legs = Voice(self.me, module), Legs(self.me, module)
        self.bearing = Bearing(body, company, sights, *module.rng.spawn(1))
        self._module, self._company, self._movements = module, company, movements
        self._gesture = IDLE
        self._focus, self._looks = "", 0.0
        self._pointed, self._points = "", 0.0
        self._way_back: Errand | None = None
        """To where it stood and the way that it faced, before it first turned or walked to something."""
        self._way_back_key = f"way back of {body}"
        self._turns_back: float | None = None
        """In so many seconds, once it has let go. None unless it is turned."""
        self.is_presenting = False
        """It looks or points at something, and has yet to say the line that goes with that."""

    def step(self, dt: float, ignored: Container[str]) -> None:
        self._looks, self._points = self._looks - dt, self._points - dt
        self._turn_back_in_time(dt)
        self.legs.insist(dt)
        focus = self._focus if self._looks > 0 else ""
        pointed = self._locate(self._pointed) if self._points > 0 else None
        if pointed:
            self._module.publish(
                Targets(body=self.body, layer=Layer.LAYER_IK, weight=1, joints=[POINT], positions=pointed)
            )
        is_free = self._gesture == IDLE and not pointed
        for message in self.bearing.step(
            self._module.now, dt, focus=focus, ignored=ignored, has_free_hands=is_free
        ):
            self._module.publish(message)

    def hear(self, own: Turn | Clause) -> None:
        if isinstance(own, Turn):
            self.voice.hear_turn(own)
        else:
            self.voice.hear_clause(own)
            self.bearing.speak(own, self._module.now)

    def bear(self, dominance: float | None = None, friendliness: float | None = None) -> None:
        """None leaves a dial as it is."""
        before = self.bearing.manner
        manner = self.bearing.manner = Manner(
            before.dominance if dominance is None else dominance,
            before.friendliness if friendliness is None else friendliness,
        )
        self._module.publish(
            Attitude(body=self.body, dominance=manner.dominance, friendliness=manner.friendliness)
        )

    def say(self, text: str) -> Steps:
        yield from self.voice.say(text)
        self.let_go()

    def glance(self, target: str, seconds: float) -> None:
        if not self.is_presenting:
            self._focus, self._looks = target, seconds

    def watch(self, target: str) -> None:
        """Until it lets go, as it does after a line."""
        self._focus, self._looks, self.is_presenting = target, math.inf, True

    def look(self, target: str) -> Steps:
        """As `watch`, and it turns if it has to."""
        self.watch(target)
        yield from self._turn_to(target)

    def point(self, target: str) -> Steps:
        yield from self.look(target)
        self._pointed, self._points, self._looks = target, _POINTING, _AIMING
        yield from wait(_RAISING)

    def let_go(self) -> None:
        """Of what it looks and points at. It soon faces as it did before."""
        if self.is_presenting:
            self.is_presenting, self._looks, self._points = False, 0.0, 0.0

    def break_off(self) -> Steps:
        self.let_go()
        self.show(IDLE)
        yield from self.voice.fall_silent()

    def move_to(self, errand: Errand) -> Steps:
        self._way_back = self._turns_back = None
        self._remember_way_back(None)
        self.let_go()
        yield from self.legs.move_to(errand)

    def walk_up_to(self, body: str) -> Steps:
        """Follow it with `walk_back`."""
        self._note_way_back()
        self._turns_back = None
        self._remember_way_back(self._way_back)
        self.watch(body)
        yield from self.legs.go(Errand(kind=Errand.KIND_GO, target=body, speed=_BRISK), _APPROACH)
        yield from self.legs.go(Errand(kind=Errand.KIND_TURN, target=body), _TURNING)

    def walk_back(self) -> Steps:
        """If it has walked up to somebody, even before a restart."""
        self.let_go()
        if way_back := self._module.recall(self._way_back_key):
            yield from self.legs.go(Errand.FromString(bytes.fromhex(way_back)))
            self._remember_way_back(None)

    def show(self, gesture: str) -> None:
        """Until it is told to show another, or `IDLE`."""
        self._gesture = gesture
        self._module.publish(Decision(body=self.body, gesture=gesture))

    def gesture(self, name: str, times: int = 1) -> Steps:
        movement = self._movements[name]
        # Synthesis plays a signal once each time that it is named, and repeats anything else.
        for repetitions in [1] * times if movement.kind == "signal" else [times]:
            self.show(name)
            yield from wait(repetitions * movement.duration)
            self.show(IDLE)
            yield from wait(_SETTLING)

    def _locate(self, target: str) -> Vector | None:
        if target != GROUP:
            return self.bearing.locate(target)
        if not (eyes := [point for each in self._company.present if (point := each.eyes)]):
            return None
        x, y, z = (sum(axis) / len(eyes) for axis in zip(*eyes, strict=True))
        return x, y, z

    def _turn_to(self, target: str) -> Steps:
        at, point = self.me.whereabouts, self._locate(target)
        if at is None or point is None or at.HasField("seat"):
            return
        wanted = facing_towards((at.x, at.z), (point[0], point[2]))
        turn = turn_between(at.facing, wanted)
        if abs(turn) > _BEHIND:
            self._note_way_back()
            self._turns_back = _LINGERING
            is_addressed = target == GROUP or target in self._company.visitors
            facing = wanted if is_addressed else wanted - math.copysign(_BESIDE, turn)
            yield from self.legs.go(Errand(kind=Errand.KIND_TURN, facing=facing), _TURNING)

    def _turn_back_in_time(self, dt: float) -> None:
        if self._turns_back is None or self._way_back is None:
            return
        self._turns_back = _LINGERING if self.is_presenting else self._turns_back - dt
        if self._turns_back <= 0:
            self._turns_back = None
            self.legs.set_off(Errand(kind=Errand.KIND_TURN, facing=self._way_back.facing))

    def _note_way_back(self) -> None:
        if self._way_back is None and (at := self.me.whereabouts):
            spot = Spot(x=at.x, z=at.z)
            self._way_back = Errand(kind=Errand.KIND_GO, spot=spot, facing=at.facing, speed=_BRISK)

    def _remember_way_back(self, errand: Errand | None) -> None:
        self._module.remember(self._way_back_key, errand.SerializeToString().hex() if errand else "")
