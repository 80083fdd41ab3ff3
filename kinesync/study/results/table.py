"""The tidy table: one row per participant and condition, whether or not the visit got that far."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from ...measures.catalogue import OUTCOMES
from ..model import Answer, Item, Questions, Schedule, Study, Trial
from ..visit import Take, Visit
from .columns import LEADING, TRAILING, Column, answer_columns, measure_column
from .measuring import Measured, counted_takes, weighted
from .scoring import score, subscales_of

Row: TypeAlias = dict[str, Any]
"""What is missing is None."""


@dataclass(frozen=True)
class Table:
    study: Study
    simulated: bool
    blind: bool
    names: dict[str, str]
    """What each condition is called here, in the order of display."""
    columns: list[Column]
    rows: list[Row]
    remarks: Counter[str]
    """On how many blocks each was made. Empty if blind, since one may give a condition away."""

    @property
    def conditions(self) -> list[str]:
        return list(self.names.values())

    @property
    def participants(self) -> list[list[Row]]:
        """Each one's rows."""
        by_visit: dict[int, list[Row]] = {}
        for row in self.rows:
            by_visit.setdefault(row["visit"], []).append(row)
        return list(by_visit.values())


def tidy_table(
    study: Study,
    schedule: Schedule,
    visits: Sequence[Visit],
    measures: Mapping[Path, Measured],
    *,
    blind: bool = False,
) -> Table:
    """`measures` holds those of each take that counts, by its recording."""
    # In the file's order, the labels would give themselves away.
    by_label = dict(sorted(schedule.labels.items(), key=lambda pair: pair[1]))
    names = by_label if blind else {name: name for name in study.conditions}
    asked = list(answer_columns(study, list(names.values())))
    found = {name for each in measures.values() for name in each.outcomes}.union(study.outcomes)
    found -= {column.name for column in asked}
    measured = [name for name in dict.fromkeys([*OUTCOMES, *sorted(found)]) if name in found]
    columns = [*LEADING, *map(measure_column, measured), *asked, *TRAILING]
    ids = {visit.number: visit.participant for visit in visits}
    rows = []
    for visit in visits:
        for condition in visit.order:
            row = _visit_cells(visit, names) | _condition_cells(visit, condition, measures)
            row |= {"condition": names[condition], "donor": None if blind else _donors(visit, condition, ids)}
            row |= _answer_cells(visit, condition, names)
            rows.append({column.name: row.get(column.name) for column in columns})
    remarks = Counter(remark for each in measures.values() for remark in each.remarks if not blind)
    return Table(study, any(visit.simulated for visit in visits), blind, names, columns, rows, remarks)


def order_text(order: Sequence[str], names: Mapping[str, str]) -> str:
    return ", then ".join(names[condition] for condition in order)


def _visit_cells(visit: Visit, names: Mapping[str, str]) -> Row:
    notes = [note.text for note in visit.notes]
    if visit.ended and visit.ended.reason:
        notes.append(f"Ended early: {visit.ended.reason}")
    return {
        "participant": visit.participant,
        "simulated": visit.simulated,
        "visit": visit.number,
        "place": visit.place,
        "order": order_text(visit.order, names),
        "progress": visit.progress,
        "notes": " | ".join(notes) or None,
    }


def _condition_cells(visit: Visit, condition: str, measures: Mapping[Path, Measured]) -> Row:
    trials = [step for step in visit.steps if isinstance(step, Trial) and step.condition == condition]
    blocks = [(trial, take, measures[take.recording]) for trial, take in counted_takes(visit, condition)]
    seconds = sum(_seconds_run(*block) for block in blocks)
    problems = list(_problems(visit, trials, measures))
    is_answered = all(
        item.optional or item.name in visit.answers(step)
        for step in visit.steps
        if isinstance(step, Questions) and step.condition == condition
        for item in step.questionnaire.items
    )
    return weighted([measured for *_, measured in blocks]) | {
        "label": visit.labels[condition],
        "position": visit.order.index(condition) + 1,
        "included": visit.progress == "finished" and 2 * seconds >= sum(each.duration for each in trials),
        "complete": is_answered and not problems,
        "attempts": sum(len(visit.takes(trial)) for trial in trials),
        "seconds": round(float(seconds), 3),
        "seconds_measured": round(float(sum(measured.seconds for *_, measured in blocks)), 3),
        "problems": " ".join(problems) or None,
    }


def _seconds_run(trial: Trial, take: Take, measured: Measured) -> float:
    """After a kill the log has no end, and only the recording tells."""
    logged = take.end - (take.begin or 0)
    return min(measured.seconds, trial.duration) if logged == float("inf") else logged


def _problems(visit: Visit, trials: Sequence[Trial], measures: Mapping[Path, Measured]) -> Iterator[str]:
    """In general words, since the log's own may name a module, and so the condition."""
    for trial in trials:
        if (take := visit.best_take(trial)) is None:
            yield f"Block {trial.number} was not run."
            continue
        if not take.is_complete:
            yield f"Block {trial.number} was cut short."
        measured = measures[take.recording]
        if measured.problem:
            yield f"{take.recording.name} {measured.problem}."
        if measured.outcomes.get("partner_tracked", 1) < 0.5:
            yield f"The participant was tracked for less than half of block {trial.number}."


def _donors(visit: Visit, condition: str, ids: Mapping[int, str]) -> str | None:
    numbers = [take.donor.visit for _, take in counted_takes(visit, condition) if take.donor]
    named = ("(first)" if number is None else ids.get(number, "(deleted)") for number in numbers)
    return " | ".join(dict.fromkeys(named)) or None


def _answer_cells(visit: Visit, condition: str, names: Mapping[str, str]) -> Row:
    cells: Row = {}
    met = [names[each] for each in visit.order]
    for step in visit.steps:
        if isinstance(step, Questions) and step.condition in (None, condition):
            questionnaire, answers = step.questionnaire, visit.answers(step)
            for name, items in subscales_of(questionnaire).items():
                cells[f"{questionnaire.name}.{name}"] = score(items, answers)
            for item in questionnaire.items:
                if item.name in answers:
                    cells[f"{questionnaire.name}.{item.name}"] = _written(item, answers[item.name], met)
    return cells


def _written(item: Item, answer: Answer, met: Sequence[str]) -> Answer:
    if item.kind in ("choice", "preference"):
        return (item.options if item.kind == "choice" else met)[int(answer) - 1]
    return answer
