"""What a study file may name as an outcome."""

from collections.abc import Mapping

from ..errors import suggest
from ..formats.yaml_document import YamlDocument
from ..measures.catalogue import OUTCOMES
from ..wiring.draft import match_name
from .model import Questionnaire


def known_outcome(
    written: str,
    asked: Mapping[str, tuple[Questionnaire, ...]],
    design: str,
    document: YamlDocument,
    index: int,
) -> str:
    """The outcome as its column spells it. `asked` holds the questionnaires by their key in the file."""
    compared = asked["questionnaires"] + (asked["closing"] if design == "between" else ())
    names = [*OUTCOMES, *(score for questionnaire in compared for score in _scores(questionnaire))]
    names += [choice for each in asked["questionnaires"] + asked["closing"] for choice in _choices(each)]
    if name := match_name(written, names):
        return name
    prefix, dot, _ = written.partition(".")
    questionnaires = {each.name: each for group in asked.values() for each in group}
    owner = match_name(prefix, questionnaires)
    if dot and not owner:
        return written  # A module's own number. The wirings say whether there is such a module.
    cause = f"there is no outcome '{written}'. {suggest(written, names)}"
    if owner and questionnaires[owner] not in compared:
        cause = f"'{owner}' is not asked after each condition, so it cannot compare them. Remove '{written}'."
    raise document.error(("outcomes", index), cause)


def _scores(questionnaire: Questionnaire) -> list[str]:
    rated = [item for item in questionnaire.items if item.kind == "likert"]
    names = [*(item.subscale for item in rated if item.subscale), *(item.name for item in rated)]
    return [f"{questionnaire.name}.{name}" for name in dict.fromkeys(names)]


def _choices(questionnaire: Questionnaire) -> list[str]:
    chosen = [item for item in questionnaire.items if item.kind in ("choice", "preference")]
    return [f"{questionnaire.name}.{item.name}" for item in chosen]
