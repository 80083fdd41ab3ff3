"""The measures of each block's recording. They are kept among the results, where deleting removes them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError
from tqdm import tqdm

from ... import __version__
from ...errors import KinesyncError
from ...formats.files import replacing
from ...formats.parts import namesakes
from ...formats.recording import Recording
from ...measures.observer import measure_recording
from ...sweep.local import Cores
from ...sweep.processes import NoAnswerError
from ..model import Trial
from ..store import Store
from ..visit import Take, Visit

CACHE = ".measures.json"
_WORTH_PROCESSES = 20_000_000
"""Bytes. Less is measured sooner than they would start."""
_SLACK = 1.0
"""Seconds by which a sound recording may end before its block."""


class Measured(BaseModel, frozen=True):
    seconds: float = 0.0
    outcomes: dict[str, float] = {}
    problem: str = ""
    """It follows the file's name in a sentence."""
    remarks: tuple[str, ...] = ()
    """Those that the recording's own report would show."""


_KNOWN = TypeAdapter(dict[str, Measured])


def counted_takes(visit: Visit, condition: str) -> list[tuple[Trial, Take]]:
    trials = (step for step in visit.steps if isinstance(step, Trial) and step.condition == condition)
    return [(trial, take) for trial in trials if (take := visit.best_take(trial))]


def weighted(stretches: Sequence[Measured]) -> dict[str, float]:
    """Each outcome's mean over the stretches that have it, by their time."""
    means = {}
    for name in {name for each in stretches for name in each.outcomes}:
        having = [each for each in stretches if name in each.outcomes]
        seconds = sum(each.seconds for each in having)
        means[name] = sum(each.outcomes[name] * (each.seconds / seconds) for each in having)
    return means


def measure_visits(store: Store, visits: Sequence[Visit]) -> dict[Path, Measured]:
    """Those of each take that counts, by its recording."""
    known = _read_cache(store)
    keys = {take: _key(take) for visit in visits for take in _takes(visit)}
    try:
        for take, measured in _measure_all([take for take, key in keys.items() if key not in known]):
            known[keys[take]] = measured
    finally:
        # A file that could not be read may only have been locked.
        _write_cache(store, {key: known[key] for key in keys.values() if key in known and known[key].seconds})
    return {take.recording: known[key] for take, key in keys.items()}


def measure_take(take: Take) -> Measured:
    begin = take.begin or 0.0
    if not take.recording.exists():
        return Measured(problem="is missing")
    try:
        parts = [_measure_part(part, begin, take.end) for part in Recording(take.recording).parts()]
    except KinesyncError:
        return Measured(problem="cannot be read. `kinesync report` on it says why")
    seconds, logged = sum(part.seconds for part in parts), take.end - begin
    remarks = tuple(dict.fromkeys(remark for part in parts for remark in part.remarks))
    if logged == math.inf or logged - seconds < _SLACK:
        return Measured(seconds=seconds, outcomes=weighted(parts), remarks=remarks)
    problem = f"holds only {seconds:.0f} of its {logged:.0f} s"
    if 2 * seconds < logged:
        return Measured(problem=f"{problem}, which is too little to count")
    return Measured(seconds=seconds, outcomes=weighted(parts), problem=problem, remarks=remarks)


def _measure_part(part: Recording, begin: float, end: float) -> Measured:
    offset = part.start - part.origin
    if end <= max(begin, offset):
        return Measured()
    findings = measure_recording(part.path, begin=max(begin - offset, 0), end=end - offset)
    if not findings.duration:
        return Measured()
    return Measured(seconds=findings.duration, outcomes=findings.outcomes, remarks=tuple(findings.remarks))


def _measure_all(takes: Sequence[Take]) -> Iterator[tuple[Take, Measured]]:
    progress = partial(tqdm, desc="Measuring", total=len(takes), unit="block", leave=False, disable=None)
    if sum(take.recording.stat().st_size for take in takes if take.recording.exists()) < _WORTH_PROCESSES:
        yield from progress((take, measure_take(take)) for take in takes)
        return
    with Cores(None, [__name__, "pandas"]) as cores:
        yield from progress(cores.map(partial(_measure_apart, cores), takes))


def _measure_apart(cores: Cores, take: Take) -> Measured:
    try:
        return cores.processes.call(partial(measure_take, take), math.inf)
    except NoAnswerError as error:
        return Measured(problem=f"could not be measured: {str(error).rstrip('.')}")


def _takes(visit: Visit) -> list[Take]:
    return [take for condition in visit.order for _, take in counted_takes(visit, condition)]


def _key(take: Take) -> str:
    """It changes with whatever the measures depend on."""
    facts: list[object] = [__version__, take.recording.parent.name, take.recording.name, take.begin, take.end]
    for path in (take.recording, *namesakes(take.recording)):
        with suppress(OSError):
            facts += [path.stat().st_size, path.stat().st_mtime_ns]
    return " ".join(map(str, facts))


def _read_cache(store: Store) -> dict[str, Measured]:
    try:
        return _KNOWN.validate_json((store.results / CACHE).read_bytes())
    except (OSError, ValidationError):
        return {}


def _write_cache(store: Store, known: dict[str, Measured]) -> None:
    """The data folder may be an archive that cannot be written."""
    with suppress(KinesyncError), replacing(store.results / CACHE, overwrite=True) as scratch:
        scratch.write_bytes(_KNOWN.dump_json(known))
