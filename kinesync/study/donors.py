"""Whose recording a `replay` condition plays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import KinesyncError
from ..formats.parts import part_path
from .events import Donor
from .model import Replayed, Study, Trial
from .store import Store
from .visit import Take, Visit


def choose_donor(store: Store, visit: Visit, trial: Trial) -> tuple[Donor, Path] | tuple[None, None]:
    """What to log, and the file to play. Neither, if the trial replays nothing.

    A visit keeps to one donor. That is whoever has been replayed least, and among those the earliest.
    """
    replay = store.study.conditions[trial.condition].replay if trial.condition else None
    if replay is None:
        return None, None
    others = [each for each in store.visits() if each.number != visit.number]
    offers = {each.number: takes for each in others if (takes := _on_offer(each, replay))}
    if not offers:
        first = _require_first(store.study, replay)
        return Donor(visit=None, recording=first.name), first
    uses = Counter(number for each in others for number in _donors_of(each, trial.condition))
    own = _donors_of(visit, trial.condition)
    number = min(offers, key=lambda each: (each not in own, uses[each], each))
    take = offers[number][(trial.number - 1) % len(offers[number])]
    return Donor(visit=number, recording=take.recording.name, start=take.begin or 0), take.recording


def require_donors(study: Study, conditions: Iterable[str], others: Sequence[Visit]) -> None:
    """Refuse a visit that would have to stop halfway."""
    for name in conditions:
        if (replay := study.conditions[name].replay) and not any(_on_offer(each, replay) for each in others):
            _require_first(study, replay)


def recipients(store: Store, donor: Visit) -> list[Visit]:
    """Those to whom this visit's agent was replayed."""
    return [visit for visit in store.visits() if donor.number in _donors_of(visit)]


def _on_offer(visit: Visit, replay: Replayed) -> list[Take]:
    """Its takes in the replayed condition, if each is complete and in one piece."""
    trials = [step for step in visit.steps if isinstance(step, Trial) and step.condition == replay.condition]
    takes = [take for take in map(visit.best_take, trials) if take and _is_playable(take)]
    return takes if len(takes) == len(trials) else []


def _is_playable(take: Take) -> bool:
    return take.is_complete and take.recording.exists() and not part_path(take.recording, 2).exists()


def _donors_of(visit: Visit, condition: str | None = None) -> set[int]:
    trials = [each for each in visit.steps if isinstance(each, Trial) and condition in (None, each.condition)]
    donors = [take.donor for trial in trials for take in visit.takes(trial)]
    return {donor.visit for donor in donors if donor and donor.visit}


def _require_first(study: Study, replay: Replayed) -> Path:
    # The assistant reads this, so it does not say which condition is meant.
    cause = "this visit replays an earlier participant's agent, and nobody has a whole recording to give."
    if replay.first is None:
        mend = "Name a pilot's recording as 'first' under 'replay', and run the study again."
        raise KinesyncError(f"{cause} {mend}", study.path)
    if not (first := study.path.parent / replay.first).is_file():
        raise KinesyncError(f"{cause} {first}, which stands in until then, is missing.", study.path)
    return first
