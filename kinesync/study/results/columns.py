"""The columns of the tidy table, each with all that the codebook says of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...measures.catalogue import describe
from ..model import Item, Questionnaire, Study
from .scoring import fewest_answers, subscales_of

Kind = Literal["fact", "measure", "subscale", "likert", "choice", "preference", "text"]
Moment = Literal["visit", "opening", "condition", "closing"]


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    moment: Moment
    """What a value belongs to. Any but a condition's is repeated in each of the participant's rows."""
    meaning: str
    unit: str = ""
    missing: str = "Never"
    options: tuple[str, ...] = ()
    """A label for each point of a scale, or else the choices."""
    items: tuple[Item, ...] = ()
    """Those from which the value comes."""


def _fact(name: str, moment: Moment, meaning: str, unit: str = "", missing: str = "Never") -> Column:
    return Column(name, "fact", moment, meaning, unit, missing)


_TRUTH = "TRUE or FALSE"
LEADING = (
    _fact("participant", "visit", "The id that the assistant typed"),
    _fact("simulated", "visit", "Whether the participant was simulated, and is no real person", _TRUTH),
    _fact("visit", "visit", "The number of the participant's folder under visits/, in order of arrival"),
    _fact("place", "visit", "The place in the schedule. A visit that ends early passes it on"),
    _fact("order", "visit", "The participant's conditions in the order met"),
    _fact("progress", "visit", "finished, unfinished (it can be resumed), or ended (early and for good)"),
    _fact("condition", "condition", "The condition's name, or its label in blind results"),
    _fact("label", "condition", "The condition's blind label, which names its recordings"),
    _fact("position", "condition", "When the condition came in the visit, from 1"),
    _fact(
        "included",
        "condition",
        "Whether the row may enter tests: the visit is finished, and the condition's blocks ran for at "
        "least half of their time",
        _TRUTH,
    ),
    _fact(
        "complete",
        "condition",
        "Whether each of the condition's blocks ran its time and could be measured, and each of its "
        "required questions was answered",
        _TRUTH,
    ),
    _fact("attempts", "condition", "Times that one of the condition's blocks was started, with any repeats"),
    _fact("seconds", "condition", "How long the blocks ran, in the one attempt at each that counts", "s"),
    _fact("seconds_measured", "condition", "How much of that the measures rest on", "s"),
    _fact(
        "donor",
        "condition",
        "Whose agent was replayed: a participant's id, (first) for the study's pilot, or (deleted)",
        missing="Nothing was replayed, or the results are blind",
    ),
)
TRAILING = (
    _fact("problems", "condition", "What went wrong with the condition's blocks", missing="Nothing did"),
    _fact("notes", "visit", "The assistant's notes, and any reason for ending early", missing="None made"),
)


def measure_column(name: str) -> Column:
    outcome = describe(name)
    missing = "No block has it: it does not apply, nobody was tracked, or see 'problems'"
    return Column(name, "measure", "condition", outcome.meaning, outcome.unit, missing)


def answer_columns(study: Study, conditions: Sequence[str]) -> Iterator[Column]:
    asked: dict[Moment, Sequence[Questionnaire]] = {
        "condition": study.questionnaires,
        "opening": study.opening,
        "closing": study.closing,
    }
    for moment, questionnaires in asked.items():
        for questionnaire in questionnaires:
            for name, items in subscales_of(questionnaire).items():
                yield _subscale_column(f"{questionnaire.name}.{name}", moment, items)
            for item in questionnaire.items:
                yield _item_column(f"{questionnaire.name}.{item.name}", moment, item, conditions)


def _subscale_column(name: str, moment: Moment, items: Sequence[Item]) -> Column:
    points = len(items[0].options)
    terms = ", ".join(f"{points + 1} - {item.name}" if item.reversed else item.name for item in items)
    missing = f"Fewer than {fewest_answers(items)} of its items were answered"
    meaning = f"Mean of the answered items: {terms}"
    return Column(name, "subscale", moment, meaning, f"1 to {points}", missing, items=tuple(items))


def _item_column(name: str, moment: Moment, item: Item, conditions: Sequence[str]) -> Column:
    unit = f"1 to {len(item.options)}" if item.kind == "likert" else ""
    missing = "Not answered, as was allowed" if item.optional else "Declined, or not reached"
    options = tuple(conditions) if item.kind == "preference" else item.options
    return Column(name, item.kind, moment, item.text, unit, missing, options, (item,))
