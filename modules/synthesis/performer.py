"""One body that does as its messages say."""

from collections.abc import Callable, Mapping
from copy import copy

from kinesync.animation import GAZE, IDLE, KEY_JOINTS, POINT, Animator, Movement
from kinesync.animation.seated import sitting_behaviour
from kinesync.body.motion import Pose
from kinesync.errors import suggest
from kinesync.messages import Decision, GestureControl, Targets


class Performer:
    def __init__(
        self, animator: Animator, movements: Mapping[str, Movement], warn: Callable[[str], None]
    ) -> None:
        self.animator = animator
        self._gestures = {IDLE, *movements}
        self._warn = warn
        self._decision: Decision | None = None
        self._stopped: str | None = None
        """The gesture that was stopped, for as long as decisions keep naming it."""
        self._is_guided = True
        self._is_paused = False
        self._steered_by: float | None = None
        self.frozen = False
        """Unlike a pause, this lasts whatever becomes of the decisions' author."""

    @property
    def cause(self) -> float | None:
        """The time of the latest reading behind the decision in force, or behind any targets."""
        decided_by = self._decision.envelope.cause if self._decision and self._is_guided else None
        return max((time for time in (decided_by, self._steered_by) if time is not None), default=None)

    def step(self, dt: float) -> Pose:
        self.animator.paused = self._is_paused or self.frozen
        return self.animator.step(dt)

    def learn(self, movements: Mapping[str, Movement], now: float) -> None:
        """The decision in force may already name one of these."""
        self.animator.learn(movements)
        self._gestures.update(movements)
        if self._decision and self._is_guided:
            self.decide(self._decision, now)

    def decide(self, decision: Decision, now: float) -> None:
        self._decision, self._is_guided = copy(decision), True
        if (decision.gesture or IDLE) != self._stopped:
            self._stopped = None
            self._perform(decision, now)

    def heed(self, hears: Callable[[str], bool], now: float) -> None:
        """Idle while the author of the decision in force is gone, and take it up again when it is back."""
        if self.frozen or self._decision is None or hears(self._decision.envelope.source) == self._is_guided:
            return
        if self._is_guided:
            self._is_guided = self._is_paused = False
            self._perform(Decision(), now)
        else:
            self._decision.ClearField("beat")  # It is long out of date.
            self.decide(self._decision, now)

    def steer(self, targets: Targets) -> None:
        numbers = targets.positions[:]
        if len(numbers) != 3 * len(targets.joints):
            self._warn("ignoring Targets that do not have three numbers for each joint.")
            return
        if targets.envelope.cause < targets.envelope.sent:  # Otherwise they come of no reading.
            self._steered_by = targets.envelope.cause
        points = zip(numbers[0::3], numbers[1::3], numbers[2::3], strict=True)
        positions = {
            joint: point
            for joint, point in zip(targets.joints, points, strict=True)
            if joint in (GAZE, POINT) or self._knows(joint)
        }
        rotations = {
            key.bone: (key.rotation.x, key.rotation.y, key.rotation.z, key.rotation.w)
            for key in targets.rotations
        }
        self.animator.steer(
            positions,
            rotations,
            layer=targets.layer,
            weight=targets.weight,
            source=targets.envelope.source,
            body_frame=targets.body_frame,
            additive=targets.additive,
        )

    def control(self, action: GestureControl.Action, now: float) -> None:
        match action:
            case GestureControl.ACTION_PAUSE:
                self._is_paused = True
            case GestureControl.ACTION_STOP:
                self._is_paused = False
                self._stopped = (self._decision.gesture if self._decision else "") or IDLE
                self._perform(Decision(), now)
            case GestureControl.ACTION_RESUME:
                self._is_paused = False
                if self._stopped and self._decision:
                    self._perform(self._decision, now)
                self._stopped = None

    def _perform(self, decision: Decision, now: float) -> None:
        gesture = decision.gesture or IDLE
        if gesture not in self._gestures and (behaviour := sitting_behaviour(gesture)):
            self.animator.learn({gesture: behaviour})
        elif gesture not in self._gestures:
            hint = suggest(gesture, sorted(self._gestures))
            self._warn(f"there is no movement '{gesture}', so the body idles. {hint}")
            gesture = IDLE
        self.animator.play(gesture, decision.speed or 1.0, decision.amplitude or 1.0)
        if decision.HasField("beat"):
            beat = decision.beat
            self.animator.follow(beat.phase, beat.side, beat.alternating, age=now - decision.envelope.time)
        else:
            self.animator.drop_beat()
        keys = [key for key in decision.key_positions if self._knows(key.joint)]
        self.animator.reach({key.joint: (key.position.x, key.position.y, key.position.z) for key in keys})

    def _knows(self, joint: str) -> bool:
        if joint not in KEY_JOINTS:
            self._warn(f"the joint '{joint}' cannot be steered. {suggest(joint, KEY_JOINTS)}")
        return joint in KEY_JOINTS
