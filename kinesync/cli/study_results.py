"""`kinesync study dry-run` and `results`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..errors import KinesyncError
from ..extras import require_extra
from ..study.file import read_study
from ..study.snapshot import SNAPSHOT
from ..study.store import Store
from . import Action, add_force
from .study_files import add_study_arguments, data_folder
from .values import seconds

_MOST_PARTICIPANTS = 10_000


def results(parser: ArgumentParser) -> Action:
    """Write a study's tidy table, codebook, tests and report."""
    add_study_arguments(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="default: results in the data folder, made anew"
    )
    parser.add_argument("--blind", action="store_true", help="call each condition by its label")
    add_force(parser)

    def action(options: Namespace) -> None:
        require_extra("results", "A study's results")
        from ..study.results.output import write_results

        store = Store(_folder_with_visits(options))
        print(*write_results(store, options.output, blind=options.blind, force=options.force), sep="\n")

    return action


def _folder_with_visits(options: Namespace) -> Path:
    """Simulated visits are never taken unasked."""
    folder, tried = data_folder(options), data_folder(options, dry_run=True)
    if not (folder / SNAPSHOT).exists() and (tried / SNAPSHOT).exists():
        raise KinesyncError(f"there are no real visits yet. For the dry run's, add --data {tried}.", folder)
    return folder


def dry_run(parser: ArgumentParser) -> Action:
    """Try a whole study on simulated participants, from its schedule to its results."""
    add_study_arguments(parser)
    parser.add_argument("--participants", type=_participants, metavar="N", help="default: as the study says")
    parser.add_argument("--duration", type=seconds, metavar="SECONDS", help="cut each block to this")
    parser.add_argument(
        "--effect",
        action="append",
        default=[],
        dest="effects",
        metavar="OUTCOME:CONDITION=SIZE",
        help="raise a subscale or an item in one condition, by so many standard deviations; repeatable",
    )
    add_force(parser)

    def action(options: Namespace) -> None:
        require_extra("results", "A dry run")
        from ..study.dry_run.effects import read_effects
        from ..study.dry_run.run import simulate_study
        from ..study.results.output import write_results

        study, folder = read_study(options.study), data_folder(options, dry_run=True)
        effects = read_effects(options.effects, study)
        print(f"Dry run with SIMULATED participants, in {folder}.", flush=True)
        try:
            blocks = simulate_study(
                study,
                folder,
                participants=options.participants,
                longest_block=options.duration,
                effects=effects,
                force=options.force,
            )
        except KeyboardInterrupt:
            print(f"Interrupted. The same command{', without --force,' * options.force} goes on from here.")
            raise
        if not blocks:
            print("Every block had been simulated before. Add --force to simulate them again.")
        print(*write_results(Store(folder)), sep="\n")

    return action


def _participants(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= _MOST_PARTICIPANTS):
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 to {_MOST_PARTICIPANTS:,}")
    return int(text)
