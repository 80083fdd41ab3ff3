"""Which changes a study can take once it has visits: those that leave earlier and later ones comparable."""

import json
from collections.abc import Iterable, Iterator
from pathlib import PureWindowsPath
from typing import Any, TypeAlias

from ..errors import KinesyncError
from .model import Condition, Questionnaire, Schedule, Study
from .snapshot import Change, Snapshot

_Facts: TypeAlias = Iterable[tuple[str, Any]]

_MOST_NAMED = 5


def revised(before: Snapshot, now: Snapshot, *, after_visit: int) -> Snapshot:
    """`now` with the labels and places of `before`, and the changes noted. A harmful one is refused."""
    if harmful := _harmful(before, now):
        more = f"; and {len(harmful) - _MOST_NAMED} more" * (len(harmful) > _MOST_NAMED)
        raise KinesyncError(
            f"the study has changed since its first visit: {'; '.join(harmful[:_MOST_NAMED])}{more}. "
            "Change it back, or begin afresh in another folder with --data.",
            now.study.path,
        )
    kept, drawn = before.schedule.orders, now.schedule.orders
    schedule = Schedule(labels=before.schedule.labels, orders=(*kept, *drawn[len(kept) :])[: len(drawn)])
    changes = (
        *before.changes,
        *(Change(after_visit=after_visit, what=what) for what in _harmless(before, now)),
    )
    return now.model_copy(update={"schedule": schedule, "changes": changes})


def _harmful(before: Snapshot, now: Snapshot) -> list[str]:
    differences = _differences(_substance(before.study), _substance(now.study))
    for name, old in before.ingredients.wirings.items():
        new = now.ingredients.wirings.get(name, old)
        keys = (key for key in old | new if old.get(key) != new.get(key))
        differences += [(f"'{key}' in {name}", old.get(key), new.get(key)) for key in keys]
    return [_told(*each) for each in differences] or list(_moved_texts(before.study, now.study))


def _harmless(before: Snapshot, now: Snapshot) -> Iterator[str]:
    yield from (_told(*each) for each in _differences(_surface(before.study), _surface(now.study)))
    for name, *_ in _differences(before.ingredients.files.items(), now.ingredients.files.items()):
        yield f"{name} was edited"
    if before.version != now.version:
        yield _told("Kinesync's version", before.version, now.version)


def _differences(before: _Facts, after: _Facts) -> list[tuple[str, Any, Any]]:
    """What only one side has shows in the list that holds it, and is not named again."""
    now = dict(after)
    return [(name, old, now[name]) for name, old in before if name in now and old != now[name]]


def _substance(study: Study) -> _Facts:
    yield "'design'", study.design
    yield "'seed'", study.seed
    yield "the list of conditions", sorted(study.conditions)
    yield "having a practice", study.practice is not None
    for title, condition in _conditions(study):
        yield f"the wiring of {title}", condition.wiring
        yield f"the list of settings of {title}", sorted(condition.settings)
        for key, value in condition.settings.items():
            yield f"'{key}' of {title}", value
        yield f"the length of the blocks of {title}", [block.duration for block in condition.blocks]
        yield f"the delay of {title}", condition.delay
        replay = condition.replay
        yield f"the replay of {title}", replay and [replay.condition, *sorted(replay.modules)]
    for key in ("opening", "questionnaires", "closing"):
        yield f"'{key}'", [questionnaire.name for questionnaire in getattr(study, key)]
    for questionnaire in _questionnaires(study):
        yield f"the list of items of '{questionnaire.name}'", [item.name for item in questionnaire.items]
        for item in questionnaire.items:
            name = f"item '{questionnaire.name}.{item.name}'"
            yield f"the number of options of {name}", len(item.options)
            for key in ("kind", "subscale", "reversed"):
                yield f"'{key}' of {name}", getattr(item, key)


def _surface(study: Study) -> _Facts:
    for key in ("title", "participants", "partner", "instructions", "farewell", "outcomes", "simulated"):
        yield f"'{key}'", getattr(study, key)
    for title, condition in _conditions(study):
        for number, block in enumerate(condition.blocks, 1):
            yield f"'instructions' of block {number} of {title}", block.instructions
        if replay := condition.replay:
            # By name, as the folder may have moved, even between systems.
            yield f"'first' of {title}", replay.first and PureWindowsPath(replay.first).name
    for questionnaire in _questionnaires(study):
        for key in ("title", "instructions"):
            yield f"'{key}' of '{questionnaire.name}'", getattr(questionnaire, key)
        for item in questionnaire.items:
            for key in ("text", "options", "optional"):
                yield f"'{key}' of item '{questionnaire.name}.{item.name}'", getattr(item, key)


def _moved_texts(before: Study, after: Study) -> Iterator[str]:
    """Answers are kept by place, so words that swap places are no mere rewording."""
    for old, new in zip(_questionnaires(before), _questionnaires(after), strict=True):
        if _has_moved([item.text for item in old.items], [item.text for item in new.items]):
            yield f"the items of '{old.name}' are in another order"
        for was, now in zip(old.items, new.items, strict=True):
            if _has_moved(list(was.options), list(now.options)):
                yield f"the options of item '{old.name}.{was.name}' are in another order"


def _has_moved(old: list[str], new: list[str]) -> bool:
    return any(now and now != was and now in old for was, now in zip(old, new, strict=True))


def _conditions(study: Study) -> list[tuple[str, Condition]]:
    named = [(f"condition '{name}'", condition) for name, condition in study.conditions.items()]
    return [*named, ("the practice", study.practice)] if study.practice else named


def _questionnaires(study: Study) -> tuple[Questionnaire, ...]:
    return (*study.opening, *study.questionnaires, *study.closing)


def _told(name: str, *values: Any) -> str:
    old, new = ("not set" if value is None else json.dumps(value, ensure_ascii=False) for value in values)
    return f"{name} was {old}, and is {new}"
