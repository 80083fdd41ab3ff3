"""From answers to the scores of subscales."""

from collections.abc import Mapping, Sequence

from ..model import Answer, Item, Questionnaire


def subscales_of(questionnaire: Questionnaire) -> dict[str, list[Item]]:
    subscales: dict[str, list[Item]] = {}
    for item in questionnaire.items:
        if item.subscale:
            subscales.setdefault(item.subscale, []).append(item)
    return subscales


def turned(item: Item, point: int) -> int:
    """The point in the direction of the item's subscale."""
    return len(item.options) + 1 - point if item.reversed else point


def fewest_answers(items: Sequence[Item]) -> int:
    return (len(items) + 1) // 2


def score(items: Sequence[Item], answers: Mapping[str, Answer]) -> float | None:
    """The mean of the answered items, if they are at least half."""
    points = [turned(item, int(answers[item.name])) for item in items if item.name in answers]
    return sum(points) / len(points) if len(points) >= fewest_answers(items) else None
