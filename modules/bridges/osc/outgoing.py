"""`bridges.osc_out`."""

from collections.abc import Sequence

from kinesync import Module, every, on, osc
from kinesync.body import JOINTS, joint_positions
from kinesync.errors import suggest
from kinesync.extras import require_extra
from kinesync.messages import Coupling, Features, GestureRecognition, Mode, Skeleton
from kinesync.udp import Sender

from .addresses import word_for
from .channels import AdaptiveRange, Choice, Level, Scale, StatedRange
from .out_settings import OscOutSettings, matches

_FORGET_AFTER = 60.0
_PATIENCE = 2.0
"""Seconds for every analysis to be heard, before a feature counts as missing."""
_MODES = {number: name.removeprefix("MODE_").lower() for name, number in Mode.items()}


class OscOut(Module):
    """Sends features, coupling, modes, gestures and joints as OSC, for Max or TouchDesigner."""

    class Settings(OscOutSettings):
        pass

    settings: OscOutSettings
    needs = ("send",)

    def setup(self) -> None:
        require_extra("osc", "OSC")
        self._levels: dict[str, Level] = {}
        self._choices: dict[str, Choice] = {}
        self._is_chosen: dict[str, bool] = {}
        """For each feature that has arrived."""
        self._joints = [
            (index, joint)
            for index, joint in enumerate(JOINTS)
            if any(matches(joint, pattern) for pattern in self.settings.joints)
        ]
        self._missing = ""

    def start(self) -> None:
        self._sender = None if self.simulated else Sender(self.settings.host, self.settings.port)
        self._last_tick = self.now

    def stop(self) -> None:
        if self._sender:
            self._sender.close()

    def diagnose(self) -> list[str]:
        return Sender.faults(self.settings.host, self.settings.port)

    @on("send", Features)
    def take_features(self, features: Features) -> None:
        if unseen := set(features.names).difference(self._is_chosen):
            for name in unseen:
                self._is_chosen[name] = any(matches(name, pattern) for pattern in self.settings.features)
            self.at(self.now + _PATIENCE, self._look_for_missing)
        for name, value in zip(features.names, features.values, strict=True):
            if self._is_chosen[name]:
                self._set_level(self._address(features.body, "feature", name), (value,), feature=name)

    @on("send", Coupling)
    def take_coupling(self, coupling: Coupling) -> None:
        self._set_level(self._address(coupling.body, "coupling"), (coupling.coupling,))
        self._choose(self._address(coupling.body, "mode"), _MODES.get(coupling.mode, "unspecified"))

    @on("send", GestureRecognition)
    def take_gesture(self, recognition: GestureRecognition) -> None:
        self._set_level(self._address(recognition.body, "confidence"), (recognition.confidence,))
        self._choose(self._address(recognition.body, "gesture"), recognition.gesture)

    @on("send", Skeleton)
    def take_joints(self, skeleton: Skeleton) -> None:
        positions = joint_positions(skeleton)
        for index, joint in self._joints:
            self._set_level(self._address(skeleton.body, "joint", joint), positions[index].tolist())

    @every(hz="rate")
    def tick(self) -> None:
        now = self.now
        dt, self._last_tick = now - self._last_tick, now
        if self._sender:
            channels: list[Choice | Level] = [*self._choices.values(), *self._levels.values()]
            for datagram in osc.pack(message for each in channels for message in each.messages(now, dt)):
                self.losses.skipped += not self._sender.send(datagram)
        self.problem = (self._sender and self._sender.failure) or self._missing

    @every(hz=0.1)
    def forget_the_gone(self) -> None:
        since = self.now - _FORGET_AFTER
        self._levels = {address: level for address, level in self._levels.items() if level.heard > since}
        self._choices = {address: choice for address, choice in self._choices.items() if choice.heard > since}

    def _address(self, *names: str) -> str:
        return "/".join([self.settings.prefix, *map(word_for, names)])

    def _set_level(self, address: str, values: Sequence[float], feature: str | None = None) -> None:
        if address not in self._levels:
            scale = None if feature is None else self._scale_for(feature)
            self._levels[address] = Level(address, self.settings.smoothing, scale)
        self._levels[address].set(values, self.now)

    def _choose(self, address: str, name: str) -> None:
        if address not in self._choices:
            self._choices[address] = Choice(address)
        self._choices[address].set(name, self.now)

    def _scale_for(self, feature: str) -> Scale | None:
        stated = (each for pattern, each in self.settings.ranges.items() if matches(feature, pattern))
        chosen = next(stated, "adaptive")
        if isinstance(chosen, tuple):
            return StatedRange(*chosen)
        return AdaptiveRange(self.settings.memory) if chosen == "adaptive" else None

    def _look_for_missing(self) -> None:
        """Only what arrives can tell, since analysis may publish a few features, or others than ours."""
        settings, arriving = self.settings, sorted(self._is_chosen)
        sent = [name for name in arriving if self._is_chosen[name]]
        asked = settings.features if "features" in settings.model_fields_set else ()
        self._missing = " ".join(
            f"'{pattern}' under '{setting}' matches no feature that {fate}. {suggest(pattern, names)}"
            for setting, patterns, names, fate in (
                ("features", asked, arriving, "arrives"),
                ("ranges", settings.ranges, sent, "is sent"),
            )
            for pattern in patterns
            if not any(matches(name, pattern) for name in names)
        )
