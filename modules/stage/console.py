"""What a page can do: join with its camera, type, teach, and change settings."""

import json
import threading
from collections.abc import Callable
from typing import Any, TypeAlias

from kinesync.messages import CameraStatus, Input, LiveSettings, SettingChange, Teaching

from .talk import LONGEST_TEXT
from .wire import camera_status, encode, enum_name

Action: TypeAlias = Input | SettingChange

_SILENCE = 3.0
"""Seconds without a status after which the camera's module counts as gone."""
_TEACHING = ("teach.start", "teach.cancel", "teach.redo", "teach.save", "teach.restore")
_CONTROLS = dict.fromkeys(_TEACHING, 200) | {"talk.type": LONGEST_TEXT}
"""The longest value of each."""


class Console:
    """One thread adds messages. Another describes them to pages, and reads what those ask for."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._cameras: dict[str, tuple[CameraStatus, float]] = {}
        """By body, with the time of hearing. The newest is last."""
        self._teaching: Teaching | None = None
        self._settings: dict[str, dict[str, dict[str, Any]]] = {}

    def add(self, message: CameraStatus | LiveSettings | Teaching) -> None:
        with self._lock:
            match message:
                case CameraStatus():
                    others = {body: each for body, each in self._recent().items() if body != message.body}
                    self._cameras = others | {message.body: (message, self._clock())}
                case Teaching():
                    self._teaching = message
                case LiveSettings(locked=False):
                    offered = {each.name: found for each in message.settings if (found := _control(each))}
                    self._settings = self._settings | {message.envelope.source: offered}

    def describe(self, visitor: str | None = None) -> dict[str, Any]:
        """A `visitor` to a world is told of no camera but their own. A spectator's name is empty."""
        with self._lock:
            cameras, teaching, settings = self._recent(), self._teaching, self._settings
        known = [body for body in (cameras if visitor is None else ("", visitor)) if body in cameras]
        camera = cameras[known[-1]][0] if known else CameraStatus()
        return {
            "camera": camera_status(camera) if cameras else None,
            "teaching": teaching and _teaching(teaching),
            "settings": [
                {"module": module, "name": name, **control}
                for module in sorted(settings)
                for name, control in settings[module].items()
            ],
        }

    def action(self, asked: object) -> Action | None:
        """The message for a page's request. None for anything that the page was not offered."""
        match asked:
            case {"control": str(control), "value": str(value)} if control in _CONTROLS:
                text = value[: _CONTROLS[control]].encode(errors="replace").decode()
                return Input(control=control, value=text)
            case {"module": str(module), "name": str(name), "value": str() | int() | float() as value}:
                if name in self._settings.get(module, ()):
                    return SettingChange(module=module, name=name, value=json.dumps(value))
        return None

    def _recent(self) -> dict[str, tuple[CameraStatus, float]]:
        oldest = self._clock() - _SILENCE
        return {body: each for body, each in self._cameras.items() if each[1] > oldest}


def _control(setting: LiveSettings.Setting) -> dict[str, Any] | None:
    """None for a setting that is neither a choice, a switch nor a number."""
    try:
        schema, value = (json.loads(text, parse_constant=str) for text in (setting.schema, setting.value))
        kind = "choice" if "enum" in schema else {"boolean": "switch", "number": "number"}[schema["type"]]
        encode({"value": value, "schema": schema})  # JSON can spell half a character, which no update can.
    except (ValueError, LookupError, TypeError):
        return None
    return {
        "kind": kind,
        "value": value,
        "about": schema.get("description", ""),
        "choices": schema.get("enum", []),
        "least": schema.get("minimum", schema.get("exclusiveMinimum")),
        "most": schema.get("maximum"),
    }


def _teaching(teaching: Teaching) -> dict[str, Any]:
    fields = ("gesture", "countdown", "repetitions", "wanted", "note", "choosing")
    return {"step": enum_name(teaching, "step")} | {name: getattr(teaching, name) for name in fields}
