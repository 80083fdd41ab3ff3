"""A whole dry run, from a study to a data folder."""

import logging
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...errors import KinesyncError
from ...formats.files import replacing
from ...sweep.local import Cores
from ...wiring.plan import Plan
from ..changes import revised
from ..durable import explaining_failure
from ..model import SIMULATED, Condition, Study
from ..snapshot import SNAPSHOT, read_snapshot, take_snapshot
from ..store import Store, hold_store, open_store
from ..wiring import check_study, plan_for
from .block import SimulatedBlock
from .recipe import Effect, Recipe, read_recipe
from .visits import SimulatedVisits, run_apart

_PILOTS = "pilots"

_log = logging.getLogger(__name__)


def simulate_study(
    study: Study,
    folder: Path,
    *,
    participants: int | None = None,
    longest_block: float | None = None,
    effects: Sequence[Effect] = (),
    force: bool = False,
    cores: int | None = None,
) -> int:
    """Goes on with what the folder holds, or with `force` begins afresh. Gives the number of blocks run."""
    check_study(study, partner=SIMULATED)
    plans = _live_plans(study)
    recipe = Recipe(effects=tuple(effects), longest_block=longest_block)
    study = _as_tried(study, folder.absolute(), participants, longest_block)
    if (folder / SNAPSHOT).exists():
        _make_way(folder, study, recipe, force)
    with open_store(folder, study, simulated=True) as store, Cores(cores, _libraries(plans)) as pool:
        recipe.write(folder)
        _record_pilots(store, pool)
        return SimulatedVisits(store, plans, effects).run(pool)


def _live_plans(study: Study) -> dict[str, Plan]:
    """With no replay, for which there is nobody yet."""
    return {
        each.name: plan_for(study, each.model_copy(update={"replay": None}), partner=SIMULATED)
        for each in filter(None, (study.practice, *study.conditions.values()))
    }


def _libraries(plans: Mapping[str, Plan]) -> set[str]:
    """What a process loads once for all of its blocks. A user's own file is read afresh for each."""
    places = {spec.use.rpartition(":")[0] for plan in plans.values() for spec in plan.specs.values()}
    return {SimulatedBlock.__module__, *(place for place in places if place.startswith("kinesync_modules."))}


def _as_tried(study: Study, folder: Path, participants: int | None, longest: float | None) -> Study:
    def tried(condition: Condition) -> Condition:
        blocks = [
            block.model_copy(update={"duration": min(block.duration, longest or block.duration)})
            for block in condition.blocks
        ]
        update: dict[str, Any] = {"blocks": tuple(blocks)}
        if (replay := condition.replay) and not replay.first:
            pilot = folder / _PILOTS / f"{list(study.conditions).index(replay.condition) + 1}.mcap"
            update["replay"] = replay.model_copy(update={"first": pilot})
            _log.warning("'%s' names no 'first' to replay. A simulated pilot stands in.", condition.name)
        return condition.model_copy(update=update)

    return study.model_copy(
        update={
            "participants": participants or study.participants,
            "practice": study.practice and tried(study.practice),
            "conditions": {name: tried(condition) for name, condition in study.conditions.items()},
        }
    )


def _make_way(folder: Path, study: Study, recipe: Recipe, force: bool) -> None:
    with hold_store(folder) as store:
        if not store.simulated:
            raise KinesyncError("this folder is for real visits. Name another with --data.", folder)
        if force or not store.visits():
            with explaining_failure(folder):
                for part in (store.results, folder / "visits", folder / _PILOTS):
                    if part.exists():
                        shutil.rmtree(part)
        elif not _can_resume(store, study, recipe):
            raise KinesyncError(
                "it holds simulated visits that were made with other flags, or before the study changed. "
                "Add --force to replace them, or name another folder with --data.",
                folder,
            )


def _can_resume(store: Store, study: Study, recipe: Recipe) -> bool:
    before, now = read_snapshot(store.folder), take_snapshot(study, simulated=True)
    try:
        revised(before, now, after_visit=0)
    except KinesyncError:
        return False
    return (
        read_recipe(store.folder) == recipe
        and (now.ingredients, now.study.simulated) == (before.ingredients, before.study.simulated)
        and now.study.participants >= before.study.participants
    )


def _record_pilots(store: Store, cores: Cores) -> None:
    study = store.study
    for replay in filter(None, (condition.replay for condition in study.conditions.values())):
        if replay.first and not replay.first.exists():
            source = study.conditions[replay.condition]
            with replacing(replay.first, overwrite=False) as scratch:
                run_apart(
                    cores, SimulatedBlock(study, source, source.blocks[0].duration, study.seed, scratch)
                )
