"""`analysis.teaching`."""

import json
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic import Field

from kinesync import KinesyncError, Module, on
from kinesync.animation import Animator
from kinesync.body import joint_positions, to_skeleton
from kinesync.messages import CameraStatus, Input, SettingChange, Skeleton, SkeletonLost, Teaching
from kinesync.scenarios import PathOrBuiltIn

from ..gestures.pack import save_pack
from .demonstration import Demonstration
from .learning import Learnt, gesture_name, learn
from .raised_hand import RaisedHand

_PREVIEW = "preview"
_STEP = 1 / 30
_CAMERA_SILENCE = 2.0
_FEWEST = 2
_CHOICES = {"right": "save", "left": "redo", None: ""}


class HandsFreeTeaching(Module):
    """Learns an exercise that a person shows, previews it, saves it to a pack, and puts that pack to use."""

    class Settings(Module.Settings):
        pack: PathOrBuiltIn = "built-in"
        """The pack that the run begins with. If it keeps takes, its gestures stay."""
        save_to: Path = Path("taught.pack")
        """The pack to write, or to add to. By default it is in the working folder."""
        countdown: int = Field(7, ge=0, le=60)
        """Seconds to get into place."""
        repetitions: int = Field(5, ge=_FEWEST, le=20)
        """How many to ask for."""
        preview_position: tuple[float, float] = (1.9, 0.0)
        """Where the figure that previews it stands, as [x, z] in metres."""

    settings: Settings
    publishes = (Teaching, SettingChange, Skeleton, SkeletonLost)
    needs = ("body", "controls")

    def setup(self) -> None:
        if self.settings.save_to.is_dir():
            raise KinesyncError("this is a folder. Give 'save_to' a file's name.", self.settings.save_to)
        self._state = Teaching(wanted=self.settings.repetitions)
        self._turn = 0
        """Counts the changes of step, so that what an earlier step left to do is dropped."""
        self._camera, self._camera_heard = "", -math.inf
        self._teacher: tuple[str, str] | None = None

    def start(self) -> None:
        self._announce()

    @on("controls", Input)
    def obey(self, action: Input) -> None:
        is_previewing = self._state.step == Teaching.STEP_PREVIEW
        match action.control:
            case "teach.start":
                self._begin(action.value)
            case "teach.redo" if self._state.gesture:
                self._begin(self._state.gesture)
            case "teach.save" if is_previewing:
                self._save()
            case "teach.cancel":
                self._enter(Teaching.STEP_UNSPECIFIED)
            case "teach.restore":
                self._use(self.settings.pack)
                self._enter(Teaching.STEP_UNSPECIFIED)

    @on("body", CameraStatus)
    def notice_camera(self, status: CameraStatus) -> None:
        if status.on:
            self._camera, self._camera_heard = status.envelope.source, self.now

    @on("body", Skeleton)
    def watch(self, skeleton: Skeleton) -> None:
        if self._state.step not in (Teaching.STEP_RECORDING, Teaching.STEP_PREVIEW):
            return
        # While a camera is on, the stand-in who covers for its person teaches nothing.
        source = skeleton.envelope.source
        if self.now - self._camera_heard < _CAMERA_SILENCE and source != self._camera:
            return
        self._teacher = self._teacher or (source, skeleton.body)
        if self._teacher != (source, skeleton.body):
            return
        time, pose = skeleton.envelope.time, joint_positions(skeleton)
        if self._state.step == Teaching.STEP_RECORDING:
            self._shown.see(time, pose, self.now)
            self._update(repetitions=self._shown.count)
        elif chosen := self._hand.see(time, pose):
            self.obey(Input(control=f"teach.{_CHOICES[chosen]}"))
        else:
            self._update(choosing=_CHOICES[self._hand.hand])

    def _begin(self, typed: str) -> None:
        try:
            self._state.gesture = gesture_name(typed)
        except KinesyncError as error:
            self._state.gesture = ""
            self._enter(Teaching.STEP_FAILED, str(error))
            return
        self._state.repetitions, self._state.countdown, self._teacher = 0, self.settings.countdown, None
        self._enter(Teaching.STEP_COUNTDOWN)
        self._count_down(self.settings.countdown)

    def _count_down(self, seconds: int) -> None:
        if seconds:
            self._update(countdown=seconds)
            self._later(1, partial(self._count_down, seconds - 1))
        else:
            self._shown = Demonstration(self.settings.repetitions, self.now)
            self._enter(Teaching.STEP_RECORDING)
            self._await_the_end()

    def _await_the_end(self) -> None:
        if not self._shown.is_over(self.now):
            self._later(_STEP, self._await_the_end)
        elif len(repetitions := self._shown.repetitions()) < _FEWEST:
            cause = "I saw too few repetitions. Come back to the same posture after each one."
            self._enter(Teaching.STEP_FAILED, cause if self._teacher else "I could not see you.")
        else:
            self._state.repetitions = len(repetitions)
            self._enter(Teaching.STEP_LEARNING)
            in_use = self.settings.pack if isinstance(self.settings.pack, Path) else None
            work = partial(learn, self._state.gesture, repetitions, in_use, self.settings.save_to)
            self.background(partial(_attempt, work), then=partial(self._preview, self._turn))

    def _preview(self, turn: int, learnt: Learnt | KinesyncError) -> None:
        if turn != self._turn:
            return
        if isinstance(learnt, KinesyncError):
            self._enter(Teaching.STEP_FAILED, str(learnt))
            return
        self._learnt, self._hand = learnt, RaisedHand()
        alike = " and ".join(f"'{name}'" for name in learnt.look_alikes)
        self._enter(Teaching.STEP_PREVIEW, alike and f"It looks like {alike}, so I may mix them up.")
        animator = Animator({_PREVIEW: learnt.movement}, position=self.settings.preview_position)
        animator.play(_PREVIEW)
        self._perform(animator, self.now)

    def _perform(self, animator: Animator, before: float) -> None:
        now = self.now
        self.publish(to_skeleton(animator.step(now - before), _PREVIEW), time=now)
        self._later(_STEP, partial(self._perform, animator, now))

    def _save(self) -> None:
        path = self.settings.save_to.absolute()
        try:
            save_pack(self._learnt.pack, path, overwrite=True)  # The new pack holds all that the old one did.
        except KinesyncError as error:
            self._hand = RaisedHand()
            self._update(note=str(error), choosing="")
            return
        self.log.info("Saved '%s' to %s. Next time, add --set pack=%s", self._state.gesture, path, path)
        self._use(path)
        self._enter(Teaching.STEP_SAVED, str(path))

    def _use(self, pack: PathOrBuiltIn) -> None:
        self.publish(SettingChange(name="pack", value=json.dumps(str(pack))))

    def _enter(self, step: Teaching.Step, note: str = "") -> None:
        if self._state.step == Teaching.STEP_PREVIEW:
            self.publish(SkeletonLost(body=_PREVIEW), time=self.now)
        self._turn += 1
        self._state.step, self._state.note, self._state.choosing = step, note, ""
        self._announce()

    def _update(self, **fields: object) -> None:
        if any(getattr(self._state, name) != value for name, value in fields.items()):
            for name, value in fields.items():
                setattr(self._state, name, value)
            self._announce()

    def _announce(self) -> None:
        self.publish(self._state, time=self.now)

    def _later(self, seconds: float, call: Callable[[], None]) -> None:
        turn = self._turn
        self.at(self.now + seconds, lambda: call() if turn == self._turn else None)


def _attempt(work: Callable[[], Learnt]) -> Learnt | KinesyncError:
    """A damaged pack should fail the lesson, and not the run."""
    try:
        return work()
    except KinesyncError as error:
        return error
