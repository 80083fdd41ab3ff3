"""Settings that change while a module runs."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar

from pydantic import ValidationError

from .errors import KinesyncError, suggest
from .formats.files import LARGEST_DOCUMENT
from .formats.watch import FileWatch
from .messages import LiveSettings, SettingChange
from .module import Module, on
from .schema import explain, fold

CHANGED_SETTINGS = "(settings)"
"""What live changes are remembered under, so that a restart does not undo them."""


class Adjustable(Module):
    """Its live settings change by `kinesync set`, by an edit of the wiring, or on its input `controls`."""

    adjustable: ClassVar[tuple[str, ...]] = ()
    """The live settings."""
    watched: ClassVar[tuple[str, ...]] = ()
    """Those of them that name a file whose edits should count as a change.

    While such a file is broken, its setting names a copy of the last version that the module took.
    """

    def __init__(self) -> None:
        self._watches: dict[str, FileWatch] = {}
        """On each watched setting's own file, even while a copy stands in for it."""
        self._complaint = ""

    def adjust(self, name: str) -> None:
        """Act on a setting's new value. Raise `KinesyncError` before changing anything, to refuse it."""

    def offer_settings(self) -> None:
        """Call this in `start`, and list `LiveSettings` in `publishes`, for the stage to show them."""
        schemas = self.Settings.model_json_schema()["properties"]
        offered = (
            LiveSettings.Setting(name=name, value=value, schema=json.dumps(schemas[name]))
            for name, value in self.live_values().items()
            if "type" in schemas[name] and schemas[name].get("format") != "path"  # No business of a page's.
        )
        self.publish(LiveSettings(settings=offered, locked="controls" not in self._host.inputs))

    def live_values(self) -> dict[str, str]:
        """As JSON."""
        values = self.settings.model_dump(mode="json", include=set(self.adjustable))
        values |= {name: str(watch.path) for name, watch in self._watches.items()}
        return {name: json.dumps(values[name]) for name in self.adjustable}

    @on("controls", SettingChange)
    def change_setting(self, change: SettingChange) -> None:
        if fold(change.module) == fold(self.name) if change.module else change.name in self.adjustable:
            try:
                self.change(change.name, change.value)
            except KinesyncError as error:
                self.log.warning("'%s' stays as it was: %s", change.name, error)

    def change(self, name: str, value: str, folder: Path | None = None) -> None:
        """Take a value written in JSON, or raise `KinesyncError` and stay as before."""
        name = next((known for known in self.adjustable if known == fold(name)), name)
        before = self.settings
        try:
            self.settings = self._settings_with(name, value, folder)
            with self._taking(name):
                self.adjust(name)
        except KinesyncError:
            self.settings = before
            raise
        else:
            changed = self.recall(CHANGED_SETTINGS, {}) | {name: json.loads(self.live_values()[name])}
            self.remember(CHANGED_SETTINGS, changed)
            if name in self.watched:
                self._complain("")
        finally:
            if LiveSettings in self.publishes:
                self.offer_settings()

    def follow_edits(self) -> None:
        """The runtime calls this a few times a second."""
        for name, watch in list(self._watches.items()):
            if not watch.was_edited():
                continue
            self._point(name, watch.path)
            try:
                with self._taking(name):
                    self.adjust(name)
            except KinesyncError as error:
                self._fall_back(name)
                self._complain(f"The edit is not used, and what was read before still holds. {error}")
            else:
                self._complain("")
                self.log.info("Now using %s as edited.", watch.path.name)

    def _set_up_with_last_good_files(self) -> None:
        """A file that was broken during the run must not keep the module from restarting."""
        try:
            with self._taking(*self.watched):
                self.setup()
        except KinesyncError as error:
            self._watches = self._new_watches(self.watched)
            if not (names := [each.path.name for n, each in self._watches.items() if self._fall_back(n)]):
                raise
            self.setup()
            self._complain(f"Restarted with the last good version of {', '.join(names)}. {error}")

    @contextmanager
    def _taking(self, *names: str) -> Iterator[None]:
        """If the block takes these settings' files, they are watched from before it, and copies are kept."""
        watches, contents = self._new_watches(names), {}
        for name, watch in watches.items():
            with suppress(OSError):
                if watch.path.is_file() and watch.path.stat().st_size <= LARGEST_DOCUMENT:
                    contents[name] = watch.path.read_bytes()
        yield
        self._watches = {name: watch for name, watch in self._watches.items() if name not in names} | watches
        for name, content in contents.items():
            self._host.surroundings.keep(name, watches[name].path, content)

    def _new_watches(self, names: tuple[str, ...]) -> dict[str, FileWatch]:
        paths = {name: getattr(self.settings, name) for name in names if name in self.watched}
        return {name: FileWatch(path) for name, path in paths.items() if isinstance(path, Path)}

    def _fall_back(self, name: str) -> bool:
        """Whether there is a good copy of a setting's file, which the setting then names."""
        if copy := self._host.surroundings.kept(name, self._watches[name].path):
            self._point(name, copy)
        return copy is not None

    def _point(self, name: str, path: Path) -> None:
        self.settings = self.settings.model_copy(update={name: path})

    def _complain(self, complaint: str) -> None:
        if complaint or self.problem == self._complaint:
            self.problem = complaint
        self._complaint = complaint

    def _settings_with(self, name: str, value: str, folder: Path | None) -> Module.Settings:
        if name not in self.adjustable:
            if fold(name) in self.Settings.model_fields:
                raise KinesyncError(
                    f"it cannot change during a run. These can: {', '.join(self.adjustable)}."
                )
            raise KinesyncError(f"there is no such live setting. {suggest(name, self.adjustable)}")
        try:
            values: dict[str, Any] = dict(self.settings) | {name: json.loads(value)}
        except (ValueError, RecursionError):
            raise KinesyncError(f"{value[:40]!r} is not JSON. Put text in double quotes.") from None
        try:
            settings = self.Settings.model_validate(values)
        except ValidationError as error:
            raise KinesyncError(explain(error, self.Settings, values).cause) from None
        if folder and isinstance(path := getattr(settings, name), Path):
            return settings.model_copy(update={name: folder / path.expanduser()})
        return settings
