"""Finds the slips in a module's declarations that Python lets through, and that would crash it later."""

from .errors import KinesyncError, suggest
from .messages import MESSAGE_TYPES
from .module import Module, input_types


def check_declarations(module: type[Module]) -> None:
    name, inputs, settings = module.__name__, input_types(module), module.Settings.model_fields
    for kind in _members(module, "publishes"):
        if kind not in MESSAGE_TYPES.values():
            cause = f"{name}.publishes holds {kind!r}, which is not a message type."
            raise KinesyncError(f"{cause} Import one from kinesync.messages, and write it without quotes.")
    for needed in _members(module, "needs"):
        if not isinstance(needed, str) or needed not in inputs:
            raise KinesyncError(
                f"{name}.needs holds {needed!r}, which no @on reads. {suggest(needed, inputs)}"
            )
    for timer in module._timers:
        if isinstance(timer.hz, str) and timer.hz not in settings and not hasattr(module.Settings, timer.hz):
            cause = f"@every on {name}.{timer.method} takes its rate from '{timer.hz}', which is no setting."
            mend = suggest(timer.hz, settings) if settings else "Add it to Settings, or give a number."
            raise KinesyncError(f"{cause} {mend}")


def _members(module: type[Module], attribute: str) -> list[object]:
    declared = getattr(module, attribute)
    if not isinstance(declared, tuple | list | set | frozenset):
        one = getattr(declared, "__name__", repr(declared))
        raise KinesyncError(
            f"{module.__name__}.{attribute} is not a tuple. Add a comma, as in {attribute} = ({one},)"
        )
    return list(declared)
