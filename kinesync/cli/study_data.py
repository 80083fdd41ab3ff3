"""`kinesync study delete`."""

from argparse import ArgumentParser, Namespace

from ..errors import KinesyncError
from ..study.deletion import consequences
from ..study.store import hold_store
from . import Action
from .study_files import add_study_arguments, data_folder


def delete(parser: ArgumentParser) -> Action:
    """Delete one participant's answers, notes and recordings, and the results that hold them."""
    add_study_arguments(parser)
    parser.add_argument("participant", metavar="ID", help="as the assistant typed it, in any letter case")
    parser.add_argument("--yes", action="store_true", help="do not ask first")

    def action(options: Namespace) -> None:
        with hold_store(data_folder(options)) as store:
            if store.was_deleted(options.participant):
                print(f"'{options.participant}' has been deleted. Nothing is left of that visit.")
                return
            visit = store.visit_of(options.participant)
            print(*consequences(store, visit), sep="\n")
            if not (options.yes or _is_confirmed()):
                raise KinesyncError("nothing was deleted. Answer yes, or add --yes.")
            store.delete(visit)
            is_free = visit.place in store.free_places()
            print(f"Deleted.{f' Place {visit.place} is free again.' * is_free}")

    return action


def _is_confirmed() -> bool:
    try:
        return input("Delete? [yes/no] ").strip().casefold() in ("y", "yes")
    except EOFError:
        return False
