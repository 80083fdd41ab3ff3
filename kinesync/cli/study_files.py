"""`kinesync study init` and `check`, and the arguments that all actions on a study share."""

import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..errors import KinesyncError, suggest
from ..scenarios import ready_studies
from ..study.file import STUDY_FILE, find_study, read_study
from ..study.model import SIMULATED, Questions, Schedule, Study, Trial
from ..study.schedule import draw_schedule, possible_orders
from ..study.steps import steps_of
from ..study.wiring import check_study
from ..wiring.draft import match_name
from . import Action
from .wirings import copy_files

_log = logging.getLogger(__name__)


def _add_study(parser: ArgumentParser) -> None:
    parser.add_argument("study", metavar="STUDY", help=f"a study file, or a folder with {STUDY_FILE}")


def add_study_arguments(parser: ArgumentParser) -> None:
    _add_study(parser)
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="the data folder; default: NAME-data beside NAME.yaml, or NAME-dry-run for a dry run",
    )


def data_folder(options: Namespace, *, dry_run: bool = False) -> Path:
    """A ready study's dry run goes into the working folder. For real visits it must be copied first."""
    if options.data:
        return Path(options.data)
    path, ending = find_study(options.study), "dry-run" if dry_run else "data"
    if path not in ready_studies().values():
        return path.with_name(f"{path.stem}-{ending}")
    name = path.parent.name
    if not dry_run:
        raise KinesyncError(f"'{name}' is a ready study. Make it yours first: kinesync study init {name} DIR")
    return Path(f"{name}-{ending}")


def init(parser: ArgumentParser) -> Action:
    """Copy a ready study into a folder, to edit."""
    parser.add_argument("name", metavar="NAME", help=", ".join(ready_studies()))
    parser.add_argument("folder", type=Path, metavar="DIR")

    def action(options: Namespace) -> None:
        ready = ready_studies()
        if (name := match_name(options.name, ready)) is None:
            raise KinesyncError(f"there is no ready study '{options.name}'. {suggest(options.name, ready)}")
        copy_files({options.folder / path.name: path for path in ready[name].parent.glob("*.yaml")})
        print(
            f"Copied {name}. Edit {options.folder / STUDY_FILE}, then: kinesync study check {options.folder}"
        )

    return action


def check(parser: ArgumentParser) -> Action:
    """Validate a study with its wirings and questionnaires, and print its schedule."""
    add_study_arguments(parser)
    parser.add_argument("--unblind", action="store_true", help="say which condition each label stands for")

    def action(options: Namespace) -> None:
        study = read_study(options.study)
        for partner in dict.fromkeys((study.partner, SIMULATED)):
            check_study(study, partner=partner)
        schedule = draw_schedule(study)
        print(*_describe(study, schedule), sep="\n")
        if options.unblind:
            print("", *(f"{label} is {name}" for name, label in schedule.labels.items()), sep="\n")
        for doubt in _doubts(study):
            _log.warning("%s", doubt)

    return action


def _describe(study: Study, schedule: Schedule) -> Iterator[str]:
    yield f"{study.title} is fine: {len(study.conditions)} conditions, {study.design} participants."
    visits = [steps_of(study, order) for order in possible_orders(study)]
    seconds = [sum(step.duration for step in steps if isinstance(step, Trial)) for steps in visits]
    minutes = " to ".join(dict.fromkeys(f"{each / 60:.3g}" for each in (min(seconds), max(seconds))))
    items = sum(len(step.questionnaire.items) for step in visits[0] if isinstance(step, Questions))
    yield f"A visit has {minutes} min of blocks and {items} question{'s' * (items != 1)}."
    orders = [" ".join(schedule.labels[name] for name in order) for order in schedule.orders]
    yield "\nPlace  Order"
    yield from (f"{place:5}  {order}" for place, order in enumerate(orders, start=1))
    yield "\nCount  Order"
    yield from (f"{count:5}  {order}" for order, count in sorted(Counter(orders).items()))


def _doubts(study: Study) -> Iterator[str]:
    size = len(possible_orders(study))
    if extra := study.participants % size:
        fitting = filter(None, (study.participants - extra, study.participants - extra + size))
        yield (
            f"'participants: {study.participants}' does not fill the {size} "
            f"{'orders' if study.design == 'within' else 'groups'} evenly. "
            f"Take {' or '.join(map(str, fitting))}."
        )
    conditions = list(study.conditions.values())
    for index, condition in enumerate(conditions):
        for other in conditions[:index]:
            if other.model_copy(update={"name": condition.name}) == condition:
                yield f"'{other.name}' and '{condition.name}' do not differ."
        if condition.replay and not condition.replay.first:
            yield (
                f"'{condition.name}' cannot run until somebody else has finished "
                f"'{condition.replay.condition}'. Record a pilot, and name its file under 'first'."
            )
