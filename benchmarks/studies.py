"""How often a study's tests find an effect that is there, and one that is not."""

import argparse
import csv
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import yaml
from scipy import stats

from kinesync.study.dry_run.person import Person
from kinesync.study.dry_run.recipe import Effect
from kinesync.study.events import Answered, Arrived, Began, Done, Event, Launched, Stopped
from kinesync.study.file import read_study
from kinesync.study.model import Questions, Study, Trial
from kinesync.study.results.analysis import analyse
from kinesync.study.results.measuring import Measured
from kinesync.study.results.statistics.intervals import LEVEL
from kinesync.study.results.table import Table, tidy_table
from kinesync.study.schedule import draw_schedule
from kinesync.study.snapshot import Snapshot
from kinesync.study.steps import steps_of
from kinesync.study.visit import Visit

from .support import kinesync

DESIGNS = list(product(("within", "between"), (2, 3)))
SUBSCALE, ITEM = "ratings.liking", "ratings.overall"
PLANTED = [Effect(outcome=name, condition="a", size=0.8) for name in (SUBSCALE, ITEM)]
ANY_NAMED, ITEMS_AS_UNITS = "either named outcome, Holm", "(wrongly, with items as units)"


def write_study(folder: Path, study: dict[str, object], **questionnaires: dict[str, object]) -> Path:
    for name, items in questionnaires.items():
        (folder / f"{name}.yaml").write_text(yaml.safe_dump({"title": name, "scale": 7, "items": items}))
    path = folder / "study.yaml"
    path.write_text(yaml.safe_dump({"title": "Benchmark", **study}, sort_keys=False))
    return path


def rating_study(folder: Path, design: str, conditions: int, *, choices: bool) -> Study:
    """24 participants in each condition."""
    ratings: dict[str, object] = {
        f"item{number}": {"text": "Liked?", "subscale": "liking", "reversed": number > 1}
        for number in range(4)
    }
    ratings["overall"] = "Overall?"
    if choices:
        ratings["choice"] = {"text": "Which?", "options": ["x", "y", "z"]}
    study = {
        "design": design,
        "participants": 24 * (conditions if design == "between" else 1),
        "blocks": [{"duration": 60}],
        "conditions": {name: {"wiring": "imitation"} for name in "abc"[:conditions]},
        "questionnaires": ["ratings.yaml"],
        "closing": ["closing.yaml"] * (choices and design == "within"),
        "outcomes": [SUBSCALE, ITEM],
    }
    closing: dict[str, object] = {"preference": {"text": "Which?", "kind": "preference"}}
    return read_study(write_study(folder, study, ratings=ratings, closing=closing))


def answered(study: Study, effects: Sequence[Effect]) -> Table:
    """The dry run's people answer, but no wiring runs and the logs stay in memory."""
    schedule = draw_schedule(study)
    snapshot, visits = Snapshot(simulated=True, study=study, schedule=schedule), []
    for place, order in enumerate(schedule.orders, 1):
        events = list(_events(study, place, order, effects))
        visits.append(Visit(Path(str(place)), snapshot, events))
    measures = {take.recording: Measured() for visit in visits for take in visit.takes()}
    return tidy_table(study, schedule, visits, measures)


def _events(study: Study, place: int, order: tuple[str, ...], effects: Sequence[Effect]) -> Iterator[Event]:
    yield (arrived := Arrived(participant=str(place), place=place, order=order, simulated=True))
    time = arrived.time
    for step in steps_of(study, order):
        if isinstance(step, Trial):
            recording = f"{step.key}.mcap"
            yield Launched(time=time, step=step.key, recording=recording, seed=0)
            yield Began(time=time, recording=recording, seconds=0)
            yield Stopped(time=time, recording=recording, seconds=step.duration)
        elif isinstance(step, Questions):
            for item, answer in Person(study.seed, place).answers(step, order, effects).items():
                yield Answered(time=time, step=step.key, item=item, answer=answer)
            yield Done(time=time, step=step.key)


def findings(study: Study, effects: Sequence[Effect], seed: int) -> dict[str, bool]:
    """Whether each test of one made study finds an effect."""
    table = answered(study.model_copy(update={"seed": seed}), effects)
    found = {ANY_NAMED: False}
    for analysis in analyse(table):
        for comparison in analysis.comparisons:
            if comparison.role != "pair" and (result := comparison.result):
                found[f"{analysis.column.name}, {comparison.role}: {result.test}"] = result.p < LEVEL
            if comparison.role == "primary" and comparison.adjusted is not None:
                found[ANY_NAMED] |= comparison.adjusted < LEVEL
    if study.design == "between":
        found[ITEMS_AS_UNITS] = _p_with_items_as_units(table) < LEVEL
    return found


def _p_with_items_as_units(table: Table) -> float:
    """It shows that the people differ enough for a wrong unit to be caught."""
    points: dict[str, list[int]] = defaultdict(list)
    for row in table.rows:
        points[row["condition"]] += [row["ratings.item0"], row["ratings.item1"]]
        points[row["condition"]] += [8 - row["ratings.item2"], 8 - row["ratings.item3"]]
    return float(stats.f_oneway(*points.values()).pvalue)


def rates(studies: Sequence[dict[str, bool]]) -> dict[str, float]:
    names = dict.fromkeys(name for found in studies for name in found)
    return {name: float(np.mean([found.get(name, False) for found in studies])) for name in names}


def report_answers(count: int, folder: Path) -> None:
    print(f"Share that reject, of {count} studies with no effect and {count // 4} with 0.8 SD planted")
    with ProcessPoolExecutor() as pool:
        for index, (design, conditions) in enumerate(DESIGNS):
            seeds = range(index * count, (index + 1) * count)
            null, planted = (
                rates(list(pool.map(partial(findings, study, effects), some, chunksize=25)))
                for study, effects, some in (
                    (rating_study(folder, design, conditions, choices=True), (), seeds),
                    (rating_study(folder, design, conditions, choices=False), PLANTED, seeds[: count // 4]),
                )
            )
            print(f"\n{design}, {conditions} conditions")
            for name, rate in null.items():
                print(f"  {rate:6.1%}  {f'{planted[name]:.1%}' if name in planted else '':>6}  {name}")


def report_movement(count: int, participants: int, seconds: float, folder: Path) -> None:
    """Whole dry runs, in which two conditions are the same and a third is half a second late."""
    same, found = [], []
    for seed in range(count):
        conditions = {name: {"wiring": "imitation", "set": {"decision.lead": 0}} for name in ("one", "twin")}
        study = {
            "participants": participants,
            "seed": seed,
            "blocks": [{"duration": seconds}],
            "conditions": conditions | {"late": conditions["one"] | {"delay": 0.5}},
            "outcomes": ["synchrony_lag"],
            "simulated": {"partner.initiative": 20},  # The agent only follows, so the person must move.
        }
        kinesync("study", "dry-run", write_study(folder, study), "--data", folder / "data", "--force")
        with (folder / "data" / "results" / "tests.csv").open(encoding="utf-8") as file:
            pairs = [row for row in csv.DictReader(file) if row["role"] == "pair" and row["p"]]
        same += [float(row["p"]) < LEVEL for row in pairs if row["second"] == "twin"]
        found += [
            (float(row["p_holm"]) < LEVEL, -float(row["difference"]))
            for row in pairs
            if (row["outcome"], row["first"], row["second"]) == ("synchrony_lag", "one", "late")
        ]
    print(f"\n{count} dry runs of imitation, with {participants} participants and blocks of {seconds:g} s")
    print(f"  Two identical conditions: {sum(same)} of {len(same)} tests of measures reject")
    lag = np.mean([difference for _, difference in found]) if found else np.nan
    print(f"  A delay of 0.5 s: found in {sum(is_found for is_found, _ in found)}, as {lag:.2f} s more lag")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000, help="of answers, for each design")
    parser.add_argument("--dry-runs", type=int, default=4, help="with movement")
    parser.add_argument("--participants", type=int, default=6, help="of each dry run")
    parser.add_argument("--seconds", type=float, default=12, help="of each block")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.studies:
            report_answers(options.studies, Path(scratch))
        if options.dry_runs:
            report_movement(options.dry_runs, options.participants, options.seconds, Path(scratch))


if __name__ == "__main__":
    main()
