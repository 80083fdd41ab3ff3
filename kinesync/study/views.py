"""What the two pages are told, as plain JSON. Neither learns a condition's name."""

from typing import Literal, TypeAlias, TypedDict

from .answers import options_of
from .model import Answer, Questions, Reading, Step, Trial
from .visit import Progress, Visit

Phase: TypeAlias = Literal["instructions", "ready", "loading", "waiting", "running", "interrupted"]
"""Of a block. `ready`: its instructions are read. `waiting`: modules run, and its clock does not yet."""


class ReadingView(TypedDict):
    kind: Literal["reading"]
    token: str
    """Goes back with each action. One that comes with an earlier token is ignored."""
    text: str
    is_last: bool
    """The farewell, from which there is no going on."""


class BlockView(TypedDict):
    kind: Literal["block"]
    token: str
    text: str
    is_practice: bool
    phase: Phase
    duration: float
    seconds_left: int


class ItemView(TypedDict):
    text: str
    kind: Literal["likert", "choice", "text"]
    options: list[str]
    optional: bool
    answer: Answer | None
    """An option's place from 1, or text."""


class QuestionsView(TypedDict):
    kind: Literal["questions"]
    token: str
    title: str
    text: str
    items: list[ItemView]


StepView: TypeAlias = ReadingView | BlockView | QuestionsView


class ParticipantView(TypedDict):
    """It has no title, since that often names what is compared."""

    step: StepView | None
    """None between visits."""
    position: int
    """How many steps lie behind."""
    steps: int


class VisitSummary(TypedDict):
    participant: str
    place: int
    order: list[str]
    """Blind labels."""
    arrived: str
    """ISO 8601."""
    progress: Progress
    position: int
    steps: int


class NoteView(TypedDict):
    time: str
    text: str


class VisitView(VisitSummary):
    outline: list[str]
    """A title for each step, such as `B: block 1`."""
    step: StepView | None
    """As the participant sees it, but with no answers."""
    answered: int
    awaited: list[str]
    """What a block's clock is waiting for."""
    notes: list[NoteView]


class AssistantView(TypedDict):
    title: str
    simulated: bool
    places: int
    free_places: int
    visits: list[VisitSummary]
    visit: VisitView | None
    """The one in hand."""
    problems: list[str]


def summarise(visit: Visit) -> VisitSummary:
    return VisitSummary(
        participant=visit.participant,
        place=visit.place,
        order=[visit.labels[name] for name in visit.order],
        arrived=visit.arrived.isoformat(timespec="seconds"),
        progress=visit.progress,
        position=visit.position,
        steps=len(visit.steps),
    )


def title_of(step: Step, visit: Visit) -> str:
    if isinstance(step, Reading):
        return "Farewell" if step == visit.steps[-1] else "Instructions"
    if isinstance(step, Trial):
        return f"{visit.labels[step.condition] if step.condition else 'Practice'}: block {step.number}"
    title = step.questionnaire.title or "Questions"
    return f"{visit.labels[step.condition]}: {title}" if step.condition else title


def describe_questions(step: Questions, visit: Visit, token: str, *, with_answers: bool) -> QuestionsView:
    """Items go by their places, since a name may give away a subscale."""
    answers, questionnaire = visit.answers(step) if with_answers else {}, step.questionnaire
    items = [
        ItemView(
            text=item.text,
            kind="choice" if item.kind == "preference" else item.kind,
            options=list(options_of(item, visit.order)),
            optional=item.optional,
            answer=answers.get(item.name),
        )
        for item in questionnaire.items
    ]
    return QuestionsView(
        kind="questions", token=token, title=questionnaire.title, text=questionnaire.instructions, items=items
    )
