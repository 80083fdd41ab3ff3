"""Takes simulated participants through the steps of their visits, with many blocks under way at once."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from ...errors import KinesyncError
from ...sweep.local import Cores
from ...sweep.processes import NoAnswerError
from ...sweep.progress import counting
from ...wiring.plan import Plan
from ...wiring.registry import registered
from ..donors import choose_donor
from ..model import PRACTICE, Questions, Trial
from ..store import OpenStore, Store
from ..visit import Take, Visit
from .block import SimulatedBlock
from .person import TRAITS, Person
from .recipe import Effect


@dataclass(frozen=True)
class _Launch:
    visit: Visit
    take: Take
    block: SimulatedBlock


class _AsItWas(Store):
    """Without the later visits, which in a real study would not have begun."""

    def __init__(self, store: Store, visit: Visit) -> None:
        super().__init__(store.folder)
        self._last = visit.number

    def visits(self) -> list[Visit]:
        return [visit for visit in super().visits() if visit.number <= self._last]


class SimulatedVisits:
    """Only this process writes logs. The outcome does not depend on the number of cores."""

    def __init__(self, store: OpenStore, plans: Mapping[str, Plan], effects: Sequence[Effect]) -> None:
        self._store, self._study, self._effects = store, store.study, effects
        self._usual = {name: _usual_temperaments(plan) for name, plan in plans.items()}
        for _ in store.free_places():
            store.begin_visit(f"SIM-{len(store.visits()) + store.deletions() + 1:03}")
        self._visits = store.visits()

    def run(self, cores: Cores) -> int:
        """Gives the number of blocks that were still to do."""
        total = sum(len(_trials_ahead(visit)) for visit in self._visits)
        with counting("block", total) as count:
            while any(visit.step for visit in self._visits):
                for launch, _ in cores.map(partial(_run_launch, cores), self._launches()):
                    launch.visit.begin_take(launch.take, 0)
                    launch.visit.stop_take(launch.take, launch.block.duration)
                    count("")
        return total

    def _launches(self) -> Iterator[_Launch]:
        """Each visit's next block, unless it must wait."""
        for visit in self._visits:
            person = Person(self._study.seed, visit.place)
            while (step := visit.step) and not isinstance(step, Trial):
                if isinstance(step, Questions):
                    for item, answer in person.answers(step, visit.order, self._effects).items():
                        visit.answer(step, item, answer)
                visit.complete(step)
            if isinstance(step, Trial) and not self._awaits_donor(visit, step):
                yield self._launch(visit, step, person)

    def _awaits_donor(self, visit: Visit, trial: Trial) -> bool:
        """Who gives the agent depends on what each earlier visit has to give, and has been given."""
        if not trial.condition or not (replay := self._study.conditions[trial.condition].replay):
            return False
        return any(
            ahead.condition == replay.condition
            or (ahead.condition == trial.condition and not earlier.takes(ahead))
            for earlier in self._visits
            if earlier.number < visit.number
            for ahead in _trials_ahead(earlier)
        )

    def _launch(self, visit: Visit, trial: Trial, person: Person) -> _Launch:
        study = self._study
        condition = study.conditions[trial.condition] if trial.condition else study.practice
        assert condition
        donor, played = choose_donor(_AsItWas(self._store, visit), visit, trial)
        take = visit.launch_take(trial, donor)
        assignments = tuple(
            f"{module}.{name}={value}"
            for module, usual in self._usual[trial.condition or PRACTICE].items()
            for name, value in person.temperament(usual).items()
        )
        start = donor.start if donor else 0
        block = SimulatedBlock(
            study, condition, trial.duration, take.seed, take.recording, assignments, played, start
        )
        return _Launch(visit, take, block)


def run_apart(cores: Cores, block: SimulatedBlock) -> None:
    try:
        failure = cores.processes.call(block.run, math.inf)
    except NoAnswerError as error:
        failure = KinesyncError(f"a block of '{block.condition.name}' failed: {error}", block.study.path)
    if failure:
        raise failure


def _run_launch(cores: Cores, launch: _Launch) -> None:
    run_apart(cores, launch.block)


def _trials_ahead(visit: Visit) -> list[Trial]:
    return [step for step in visit.steps[visit.position :] if isinstance(step, Trial) and not visit.ended]


def _usual_temperaments(plan: Plan) -> dict[str, dict[str, float]]:
    """Those of the wiring's simulated people, by module."""
    person = registered()["capture.simulated"].value
    return {
        name: spec.module_class().Settings.model_validate(spec.settings).model_dump(include=set(TRAITS))
        for name, spec in plan.specs.items()
        if spec.use == person
    }
