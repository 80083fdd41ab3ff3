"""Carries edits of a running platform's wiring file over to its modules' live settings."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace

from pydantic_core import to_json

from ..bus.monitor import Monitor
from ..errors import KinesyncError
from ..formats.watch import FileWatch
from ..module import Module
from ..runtime.spec import ModuleSpec
from .plan import Plan

_log = logging.getLogger(__name__)


class WiringEdits:
    """Only what an edit changes is sent, so it undoes nothing that was set in another way."""

    def __init__(self, plan: Plan, reload: Callable[[], Plan], monitor: Monitor) -> None:
        self._plan, self._reload, self._monitor = plan, reload, monitor
        self._watch = FileWatch(plan.path)
        self._settings = {name: dict(_validated(spec)) for name, spec in plan.specs.items()}
        self._elsewhere = plan.elsewhere
        self._is_in_force = True

    def follow(self) -> None:
        if not self._watch.was_edited():
            return
        complaints = list(self._apply())
        for complaint in complaints:
            _log.warning("%s", complaint)
        if not (complaints or self._is_in_force):
            _log.info("%s is fine again, and the run follows it.", self._plan.path.name)
        self._is_in_force = not complaints

    def _apply(self) -> Iterator[str]:
        """Yields what cannot be applied, and why."""
        try:
            edited = self._reload()
        except KinesyncError as error:
            yield f"The edit is not used, and the run goes on as it was. {error}"
            return
        if edited.layout != self._plan.layout or _without_settings(edited) != _without_settings(self._plan):
            yield "Changes to modules, inputs and addresses take effect at the next run."
        for name, spec in edited.specs.items():
            if name in self._plan.specs and spec.use == self._plan.specs[name].use:
                yield from self._update(spec)
        self._mention_others(edited)

    def _update(self, spec: ModuleSpec) -> Iterator[str]:
        in_force = self._settings[spec.name]
        for name, value in _validated(spec):
            if value != in_force[name]:
                try:
                    self._monitor.change(
                        spec.name, name, to_json(value).decode(), self._plan.path.parent, 2.0
                    )
                except KinesyncError as error:
                    yield str(error)
                else:
                    in_force[name] = value

    def _mention_others(self, edited: Plan) -> None:
        for name, settings in edited.elsewhere.items():
            if settings != self._elsewhere.get(name, settings):
                host = edited.layout.members[name].host
                _log.warning(
                    "'%s' runs %s, and follows the wiring's copy there. Edit that, or use `kinesync set`.",
                    name,
                    f"on '{host}'" if host else "elsewhere",
                )
        self._elsewhere = edited.elsewhere


def _validated(spec: ModuleSpec) -> Module.Settings:
    return spec.module_class().Settings.model_validate(spec.settings)


def _without_settings(plan: Plan) -> list[ModuleSpec]:
    return [replace(spec, settings={}) for spec in plan.specs.values()]
