"""A checked wiring: everything that is needed to start its modules."""

import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from ..bus.contract import UNRECORDED
from ..bus.layout import Layout
from ..errors import KinesyncError, suggest
from ..messages import Message
from ..module import Module, input_types
from ..runtime.inputs import Input
from ..runtime.spec import ModuleSpec
from ..schema import explain, fold
from .draft import Draft, DraftModule, Origin, find_wiring, match_name
from .file import FORMAT_VERSION
from .partners import PARTNER_FLAG
from .placement import lay_out
from .registry import load_class, qualify, registered


@dataclass(frozen=True)
class Plan:
    specs: dict[str, ModuleSpec]
    """The modules to start here."""
    layout: Layout
    """All modules of the wiring, wherever they run."""
    text: str
    """The wiring as it runs, with parameters and flags applied."""
    elsewhere: dict[str, dict[str, Any]]
    """The settings of the other modules, as written."""

    @property
    def path(self) -> Path:
        return self.layout.wiring


def load_plan(wiring: str | None, assignments: Sequence[str] = (), partner: str | None = None) -> Plan:
    """Read a whole wiring and check it, with the files that it names."""
    draft = Draft(find_wiring(wiring), assignments, partner)
    return checked_plan(draft, draft.modules)


def checked_plan(draft: Draft, chosen: Collection[str], *, warn: bool = False) -> Plan:
    plan = make_plan(draft, chosen)
    for spec in plan.specs.values():
        try_setup(spec, draft, warn=warn)
    return plan


def make_plan(draft: Draft, chosen: Collection[str]) -> Plan:
    """Check the chosen modules' settings and links. Other modules' files are not needed."""
    modules = {name: module for name, module in draft.modules.items() if name in chosen}
    unwired = {
        name: ModuleSpec(
            name=name,
            settings=_checked_settings(name, module, _loaded(module)),
            use=qualify(module.use, module.origin.folder),
            inputs={},
            hang_timeout=module.hang_timeout,
        )
        for name, module in modules.items()
    }
    classes = {}
    for name, spec in unwired.items():
        with _blamed_on(modules[name], spec):
            classes[name] = spec.module_class()
    specs = {
        name: replace(spec, inputs=_checked_inputs(name, draft, classes)) for name, spec in unwired.items()
    }
    elsewhere = {
        name: {key: given.value for key, given in module.settings.items()}
        for name, module in draft.modules.items()
        if name not in specs
    }
    return Plan(specs, lay_out(draft), _as_text(draft, specs, elsewhere), elsewhere)


def try_setup(spec: ModuleSpec, draft: Draft, *, warn: bool = False) -> Module:
    """Find the mistakes in a module's files.

    Modules give their warnings when they really start, so `warn` is for a caller that starts none.
    """
    logging.disable(logging.INFO if warn else logging.WARNING)
    try:
        with _blamed_on(draft.modules[spec.name], spec):
            return spec.host().module
    finally:
        logging.disable(logging.NOTSET)


def _loaded(module: DraftModule) -> type[Module]:
    try:
        return load_class(qualify(module.use, module.origin.folder))
    except KinesyncError as error:
        raise _placed(error, module.origin.at("use")) from None


def _placed(error: KinesyncError, origin: Origin) -> KinesyncError:
    """An error that has no line of its own gets the line of the wiring that led to it."""
    return error if error.line or (origin.flag and error.file) else origin.error(str(error))


def _checked_settings(name: str, module: DraftModule, module_class: type[Module]) -> dict[str, Any]:
    values = {key: given.value for key, given in module.settings.items()}
    try:
        settings = module_class.Settings.model_validate(values)
    except ValidationError as error:
        location, cause = explain(error, module_class.Settings, values)
        key = match_name(str(location[0]), module.settings) if location else None
        origin = module.settings[key].origin.at(*location[1:]) if key else module.origin.at("with")
        raise origin.error(f"in the settings of '{name}', {cause}") from None
    fields = {fold(field.alias or key): key for key, field in module_class.Settings.model_fields.items()}
    return {
        key: _anchored(given.value, getattr(settings, fields[fold(key)]), given.origin.folder)
        for key, given in module.settings.items()
    }


def _anchored(written: Any, parsed: Any, folder: Path) -> Any:
    """The value as written, with its paths made absolute."""
    if isinstance(parsed, Path):
        # A wiring written on Windows should run anywhere.
        path = parsed if (folder / parsed).exists() else Path(str(parsed).replace("\\", "/"))
        return str((folder / path.expanduser()).absolute())
    if isinstance(written, list) and isinstance(parsed, list | tuple):
        return [_anchored(each, item, folder) for each, item in zip(written, parsed, strict=True)]
    if isinstance(written, dict) and isinstance(parsed, dict):
        pairs = zip(written.items(), parsed.values(), strict=True)
        return {key: _anchored(each, item, folder) for (key, each), item in pairs}
    return written


def _checked_inputs(name: str, draft: Draft, classes: dict[str, type[Module]]) -> dict[str, Input]:
    module, readable = draft.modules[name], input_types(classes[name])
    inputs = {}
    for written, wired in module.inputs.items():
        origin = module.origin.at("inputs", written)
        if (input_name := match_name(written, readable)) is None:
            raise origin.error(f"'{name}' has no input '{written}'. {suggest(written, readable)}")
        sources = []
        for written_source in wired.sources:
            if (source := match_name(written_source, draft.modules)) is None:
                raise origin.error(
                    f"there is no module '{written_source}'. {suggest(written_source, draft.modules)}"
                )
            if source in classes and readable[input_name].isdisjoint(classes[source].publishes):
                if draft.modules[source].origin.flag == PARTNER_FLAG:
                    continue  # A real partner does not send all that a simulated one did.
                raise origin.error(_idle_link(name, input_name, source, classes))
            private = UNRECORDED & readable[input_name]
            if private and _are_apart(module, draft.modules[source]):
                sent = classes[source].publishes if source in classes else _declared(draft.modules[source])
                if withheld := private.intersection(sent):
                    raise origin.error(
                        f"{min(kind.__name__ for kind in withheld)} never leaves the machine that took it, "
                        f"and '{name}' reads it from '{source}'. Put both on one host."
                    )
            sources.append(source)
        if sources:
            inputs[input_name] = Input(tuple(dict.fromkeys(sources)), wired.first_live)
    for needed in classes[name].needs:
        if needed not in inputs:
            raise module.origin.at("inputs").error(
                f"'{name}' needs its input '{needed}'. Add it under 'inputs'."
            )
    return inputs


def _declared(module: DraftModule) -> tuple[type[Message], ...]:
    """What another machine's module publishes, as far as can be told without its files and extras.

    The rest gets the benefit of the doubt, since the source withholds pictures and sound in any case.
    """
    if (name := match_name(module.use, registered())) is None:
        return ()
    try:
        return load_class(registered()[name].value).publishes
    except KinesyncError:
        return ()


def _are_apart(*modules: DraftModule) -> bool:
    return len({module.address.rpartition(":")[0] for module in modules if module.address}) > 1


def _idle_link(reader: str, input_name: str, source: str, classes: dict[str, type[Module]]) -> str:
    wanted = input_types(classes[reader])[input_name]
    fitting = [name for name, module in classes.items() if wanted.intersection(module.publishes)]
    return (
        f"the link from '{source}' to '{reader}' can carry nothing: its input '{input_name}' reads "
        f"{', '.join(sorted(kind.__name__ for kind in wanted))}, and '{source}' publishes "
        f"{', '.join(kind.__name__ for kind in classes[source].publishes) or 'nothing'}. "
        f"{suggest(source, fitting)}"
    )


@contextmanager
def _blamed_on(module: DraftModule, spec: ModuleSpec) -> Iterator[None]:
    try:
        yield
    except KinesyncError as error:
        keys = [key for key, value in spec.settings.items() if str(error.file) in _texts(value)]
        raise _placed(error, module.settings[keys[0]].origin if keys else module.origin) from None


def _texts(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else [value]


def _as_text(draft: Draft, specs: dict[str, ModuleSpec], elsewhere: dict[str, dict[str, Any]]) -> str:
    modules = {}
    for name, module in draft.modules.items():
        entry = {
            "use": module.use,
            "with": specs[name].settings if name in specs else elsewhere[name],
            "inputs": {
                key: {"first_live": list(wired.sources)} if wired.first_live else list(wired.sources)
                for key, wired in module.inputs.items()
            },
            "address": module.address,
        }
        modules[name] = {key: value for key, value in entry.items() if value}
    return yaml.safe_dump(
        {"version": FORMAT_VERSION, "modules": modules}, sort_keys=False, allow_unicode=True
    )
