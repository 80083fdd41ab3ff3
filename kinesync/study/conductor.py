"""Takes one participant at a time through a study. Pages ask it what to show, and tell it what was done."""

import threading
from collections.abc import Sequence
from typing import Self

from ..errors import KinesyncError
from .block import LiveBlock, settle_killed_takes
from .deletion import consequences
from .donors import choose_donor, require_donors
from .model import SIMULATED, Questions, Reading, Step, Trial
from .store import OpenStore
from .views import (
    AssistantView,
    BlockView,
    NoteView,
    ParticipantView,
    Phase,
    ReadingView,
    StepView,
    VisitView,
    describe_questions,
    summarise,
    title_of,
)
from .visit import Visit
from .wiring import plan_for


class Conductor:
    """Any thread may call it. The views are cheap, so ask for them several times a second.

    An action is on the disk when it returns, or else raises a `KinesyncError` for the page to show.
    One whose token is out of date, as from a second click or a second page, does nothing.
    The participant's page may `answer` and `go_on`. All else is the assistant's.
    """

    def __init__(self, store: OpenStore, *, partner: str, assignments: Sequence[str] = ()) -> None:
        if partner == SIMULATED and not store.simulated:
            raise KinesyncError("a simulated participant cannot join real ones.", store.folder)
        self._store, self._partner, self._assignments = store, partner, assignments
        self._lock = threading.RLock()
        self._block: LiveBlock | None = None
        """The last one, which may be over."""
        self._ready_at = ""
        """The token with which the participant last said that a block's instructions were read."""
        self._take_in_hand(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Waits until every module has ended."""
        try:
            self._stop_block("The study was stopped.")
        finally:
            if self._block:
                self._block.join()

    @property
    def stage(self) -> str | None:
        """The address of the block's own stage, on loopback, while there is one."""
        block = self._block
        return block.stage if block and not block.is_over else None

    def participant_view(self) -> ParticipantView:
        with self._lock:
            if not (visit := self._visit):
                return ParticipantView(step=None, position=0, steps=0)
            step = self._describe_step(visit, with_answers=True)
            return ParticipantView(step=step, position=visit.position, steps=len(visit.steps))

    def assistant_view(self) -> AssistantView:
        with self._lock:
            store, visit = self._store, self._visit
            current = {visit.number: summarise(visit)} if visit else {}
            return AssistantView(
                title=store.study.title,
                simulated=store.simulated,
                places=len(store.schedule.orders),
                free_places=self._free_places,
                visits=list((self._summaries | current).values()),
                visit=self._describe_visit(visit) if visit else None,
                problems=self._problems(visit) if visit else [],
            )

    def begin_visit(self, participant: str) -> None:
        with self._lock:
            if not self._has_in_hand(participant):
                require_donors(self._store.study, self._store.next_order(), self._store.visits())
                self._take_in_hand(self._store.begin_visit(participant))

    def resume_visit(self, participant: str) -> None:
        with self._lock:
            if self._has_in_hand(participant):
                return
            visit = self._store.visit_of(participant)
            if visit.progress != "unfinished":
                raise KinesyncError(f"the visit of '{visit.participant}' is over.")
            ahead = {step.condition for step in visit.steps[visit.position :] if isinstance(step, Trial)}
            others = [each for each in self._store.visits() if each.number != visit.number]
            require_donors(self._store.study, filter(None, ahead), others)
            settle_killed_takes(visit)
            visit.resume()
            self._take_in_hand(visit)

    def put_aside(self, participant: str) -> None:
        """Close the visit in hand. If it is unfinished, it keeps its place and can be resumed."""
        with self._lock:
            if self._visit and self._visit.is_of(participant):
                self._stop_block("The visit was put aside.")
                self._take_in_hand(None)

    def end_visit(self, participant: str, reason: str = "") -> None:
        """End an unfinished visit for good. Its data stays, and its place goes to the next participant."""
        with self._lock:
            self.put_aside(participant)
            if (visit := self._store.visit_of(participant)).progress == "unfinished":
                settle_killed_takes(visit)
                visit.end_early(reason)
                self._take_in_hand(self._visit)

    def note(self, participant: str, text: str) -> None:
        with self._lock:
            self._visit_of(participant).note(text)

    def deletion_warnings(self, participant: str) -> list[str]:
        """Sentences to show before `delete`."""
        with self._lock:
            return consequences(self._store, self._visit_of(participant))

    def delete(self, participant: str) -> None:
        """It may take some seconds, as that visit's recorder must end first."""
        with self._lock:
            visit, block = self._visit_of(participant), self._block
            self.put_aside(visit.participant)
        if block and block.visit.number == visit.number:
            block.join()
        with self._lock:
            self.put_aside(visit.participant)
            try:
                self._store.delete(visit)
            finally:
                self._take_in_hand(self._visit)

    def answer(self, token: str, item: int, answer: object) -> None:
        """`item` is an index into the view's items, from 0. None takes an answer back."""
        with self._lock:
            if self._visit and isinstance(step := self._step_at(token), Questions):
                items = step.questionnaire.items
                if type(item) is not int or not 0 <= item < len(items):
                    raise KinesyncError("there is no such question. Reload the page.")
                self._visit.answer(step, items[item].name, answer)

    def go_on(self, token: str) -> None:
        """Leave a text or a questionnaire. At a block, it says that the participant is ready."""
        with self._lock:
            if not self._visit or (step := self._step_at(token)) is None:
                return
            if isinstance(step, Trial):
                self._ready_at = token
                return
            if isinstance(step, Questions):
                _require_answers(self._visit, step)
            self.skip(token)

    def skip(self, token: str) -> None:
        """Go on with what there is: past an interrupted block, or questions that the participant declines."""
        with self._lock:
            visit, step = self._visit, self._step_at(token)
            if visit and step and not self._live_block() and not _is_farewell(visit, step):
                settle_killed_takes(visit)
                visit.complete(step)

    def start_block(self, token: str) -> None:
        """Also repeats an interrupted one, into a new file."""
        with self._lock:
            visit, step, study = self._visit, self._step_at(token), self._store.study
            if not visit or not isinstance(step, Trial) or self._live_block():
                return
            condition = study.conditions[step.condition] if step.condition else study.practice
            assert condition
            settle_killed_takes(visit)
            donor, played = choose_donor(self._store, visit, step)
            self._block = LiveBlock(
                visit,
                visit.launch_take(step, donor),
                step.duration,
                lambda: plan_for(
                    study,
                    condition,
                    partner=self._partner,
                    donor=played,
                    donor_start=donor.start if donor else 0,
                    assignments=self._assignments,
                ),
                waits_for_person=self._partner != SIMULATED,
                lock=self._lock,
                after=self._block,
            )

    def begin_now(self, token: str) -> None:
        """Start the block's clock as soon as its modules run, whatever else it was waiting for."""
        with self._lock:
            if self._step_at(token) and (block := self._live_block()):
                block.begin_now()

    def stop_block(self, token: str) -> None:
        with self._lock:
            if self._step_at(token):
                self._stop_block("The assistant stopped the block.")

    def _stop_block(self, reason: str) -> None:
        if block := self._live_block():
            block.stop(reason)

    def _live_block(self) -> LiveBlock | None:
        return self._block if self._block and not self._block.is_over else None

    def _take_in_hand(self, visit: Visit | None) -> None:
        self._visit = visit
        self._summaries = {each.number: summarise(each) for each in self._store.visits()}
        self._free_places = len(self._store.free_places())

    def _has_in_hand(self, participant: str) -> bool:
        """True for a doubled request. Only a finished visit makes way for another by itself."""
        if not self._visit or self._visit.progress != "unfinished":
            return False
        if not self._visit.is_of(participant):
            raise KinesyncError(f"'{self._visit.participant}' is not finished. Put that visit aside first.")
        return True

    def _visit_of(self, participant: str) -> Visit:
        return (
            self._visit
            if self._visit and self._visit.is_of(participant)
            else self._store.visit_of(participant)
        )

    def _step_at(self, token: str) -> Step | None:
        return self._visit.step if self._visit and token == _token(self._visit) else None

    def _describe_step(self, visit: Visit, *, with_answers: bool) -> StepView | None:
        token = _token(visit)
        match step := visit.step:
            case Reading():
                return ReadingView(
                    kind="reading", token=token, text=step.text, is_last=_is_farewell(visit, step)
                )
            case Questions():
                return describe_questions(step, visit, token, with_answers=with_answers)
            case Trial():
                block = self._live_block()
                idle: Phase = "ready" if self._ready_at == token else "instructions"
                return BlockView(
                    kind="block",
                    token=token,
                    text=step.instructions,
                    is_practice=step.condition is None,
                    phase=block.phase if block else "interrupted" if visit.takes(step) else idle,
                    duration=step.duration,
                    seconds_left=block.seconds_left if block else round(step.duration),
                )
        return None

    def _describe_visit(self, visit: Visit) -> VisitView:
        block = self._live_block()
        return VisitView(
            **summarise(visit),
            outline=[title_of(step, visit) for step in visit.steps],
            step=self._describe_step(visit, with_answers=False),
            answered=len(visit.answers(visit.step)) if isinstance(visit.step, Questions) else 0,
            awaited=block.awaited if block else [],
            notes=[NoteView(time=n.time.isoformat(timespec="seconds"), text=n.text) for n in visit.notes],
        )

    def _problems(self, visit: Visit) -> list[str]:
        takes = visit.takes(visit.step) if isinstance(visit.step, Trial) else []
        if not takes:
            return []
        if self._block and self._block.take.recording == takes[-1].recording:
            return self._block.problems
        return [takes[-1].problem]


def _token(visit: Visit) -> str:
    """It says nothing, as a step's key might. Each attempt at a block has its own."""
    return f"{visit.number}.{visit.position}.{len(visit.takes())}"


def _is_farewell(visit: Visit, step: Step) -> bool:
    return isinstance(step, Reading) and step == visit.steps[-1]


def _require_answers(visit: Visit, step: Questions) -> None:
    answers, items = visit.answers(step), enumerate(step.questionnaire.items, 1)
    if missing := [str(number) for number, item in items if not (item.optional or item.name in answers)]:
        raise KinesyncError(f"Please answer question{'s' * (len(missing) > 1)} {', '.join(missing)} first.")
