"""A visit, from its instructions to its farewell."""

from collections.abc import Iterator, Sequence

from .model import PRACTICE, Condition, Questionnaire, Questions, Reading, Step, Study, Trial


def steps_of(study: Study, order: Sequence[str]) -> list[Step]:
    """Keys count the parts of the visit and name no condition, so they are safe in pages and file names."""
    steps: list[Step] = [Reading(key="instructions", text=study.instructions)] if study.instructions else []
    steps += _questions("opening", None, study.opening)
    if study.practice:
        steps += _trials(PRACTICE, None, study.practice)
    for position, name in enumerate(order, start=1):
        steps += _trials(f"part-{position}", name, study.conditions[name])
        steps += _questions(f"part-{position}", name, study.questionnaires)
    steps += _questions("closing", None, study.closing)
    if study.farewell:
        steps.append(Reading(key="farewell", text=study.farewell))
    return steps


def _trials(part: str, name: str | None, condition: Condition) -> Iterator[Trial]:
    for number, block in enumerate(condition.blocks, start=1):
        yield Trial(
            key=f"{part}-block-{number}",
            condition=name,
            number=number,
            duration=block.duration,
            instructions=block.instructions,
        )


def _questions(part: str, name: str | None, questionnaires: Sequence[Questionnaire]) -> Iterator[Questions]:
    for each in questionnaires:
        yield Questions(key=f"{part}-questions-{each.name}", condition=name, questionnaire=each)
