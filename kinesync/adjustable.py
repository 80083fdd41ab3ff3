"""Settings that change while a module runs."""

import json
from typing import ClassVar

from pydantic import ValidationError

from .errors import KinesyncError, suggest
from .messages import LiveSettings, SettingChange
from .module import Module, on
from .schema import explain


class Adjustable(Module):
    """A module that takes changes of some settings on its input `controls`."""

    adjustable: ClassVar[tuple[str, ...]] = ()

    def adjust(self, name: str) -> None:
        """Act on a setting's new value. Raise `KinesyncError` before changing anything, to refuse it."""

    def offer_settings(self) -> None:
        """Call this in `start`, and list `LiveSettings` in `publishes`, for the stage to show them."""
        schemas, values = self.Settings.model_json_schema()["properties"], self.settings.model_dump()
        offered = (
            LiveSettings.Setting(name=name, value=json.dumps(values[name]), schema=json.dumps(schemas[name]))
            for name in self.adjustable
            if "type" in schemas[name]  # A page has no business with paths.
        )
        self.publish(LiveSettings(settings=offered))

    @on("controls", SettingChange)
    def change_setting(self, change: SettingChange) -> None:
        is_meant = change.module == self.name if change.module else change.name in self.adjustable
        if not is_meant:
            return
        before = self.settings
        try:
            self.settings = self._settings_with(change)
            self.adjust(change.name)
        except KinesyncError as error:
            self.settings = before
            self.log.warning("'%s' stays as it was: %s", change.name, error)
        if LiveSettings in self.publishes:
            self.offer_settings()

    def _settings_with(self, change: SettingChange) -> Module.Settings:
        if change.name not in self.adjustable:
            raise KinesyncError(f"it cannot change during a run. {suggest(change.name, self.adjustable)}")
        try:
            values = dict(self.settings) | {change.name: json.loads(change.value)}
        except (ValueError, RecursionError):
            raise KinesyncError(f"{change.value[:40]!r} is not JSON. Put text in double quotes.") from None
        try:
            return self.Settings.model_validate(values)
        except ValidationError as error:
            raise KinesyncError(explain(error, self.Settings, values).cause) from None
