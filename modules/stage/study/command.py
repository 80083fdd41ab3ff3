"""`kinesync study`, and its action `run`."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from kinesync.cli import Action, study_data, study_files, study_results
from kinesync.schema import fold
from kinesync.study.conductor import Conductor
from kinesync.study.file import read_study
from kinesync.study.model import PAGE, SIMULATED, Study
from kinesync.study.store import open_store
from kinesync.study.wiring import check_study, plan_for

from ..access import access_for
from ..files import require_bundle
from ..hosting import add_host_arguments, check_host_arguments, open_browser, until_interrupted, wait
from .server import STUDY_PORT, StudyServer

_DEVICES = {
    "capture.cameras": ("camera", False),
    "capture.microphones": ("microphone", False),
    "capture.browser": ("camera", True),
    "capture.microphone": ("microphone", True),
}
"""The device that each module reads, and whether one needs it to take part. In a world, keys will do."""

_log = logging.getLogger("kinesync.study")


def study(parser: ArgumentParser) -> Action:
    """Plan a user study, run its visits, and get its results."""
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    for command in (
        study_files.init,
        study_files.check,
        study_results.dry_run,
        run,
        study_results.results,
        study_data.delete,
    ):
        name, summary = command.__name__.replace("_", "-"), (command.__doc__ or "").partition("\n")[0]
        subparser = actions.add_parser(name, help=summary, description=command.__doc__)
        subparser.set_defaults(chosen=command(subparser))
    return lambda options: options.chosen(options)


def run(parser: ArgumentParser) -> Action:
    """Take participants through a study, with a page for the assistant and one for the participant."""
    study_files.add_study_arguments(parser)
    parser.add_argument(
        "--partner",
        metavar="SOURCE",
        help="what tracks the participant: page, a kind of capture, or simulated to rehearse; "
        "default: as the study says",
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="assignments",
        metavar="MODULE.SETTING=VALUE",
        help="a setting of this lab's in every block, such as a tracker's port; repeatable",
    )
    add_host_arguments(parser, STUDY_PORT)

    def action(options: Namespace) -> None:
        check_host_arguments(options)
        require_bundle()
        study = read_study(options.study)
        partner = options.partner or study.partner
        check_study(study, partner=partner)
        devices = _devices_for(study, partner, options.assignments)
        participant, assistant = (
            access_for(options.listen, options.certificate, options.private_key, purpose=role)
            for role in ("participant", "assistant")
        )
        is_rehearsal = partner == SIMULATED
        folder = _rehearsal_folder(options) if is_rehearsal else study_files.data_folder(options)
        with (
            until_interrupted(),
            open_store(folder, study, simulated=is_rehearsal) as store,
            Conductor(store, partner=partner, assignments=options.assignments) as conductor,
            closing(
                StudyServer(
                    conductor,
                    options.port,
                    participant=participant,
                    assistant=assistant,
                    devices=devices,
                    has_tracker=partner not in (PAGE, SIMULATED),
                )
            ) as server,
        ):
            assistant.explain(_log)
            print(f"Running {study.title}, with its data in {folder}. Ctrl-C stops.")
            print(f"Assistant:   {server.assistant_url}\nParticipant: {server.participant_url}", flush=True)
            if not options.no_browser:
                open_browser(server.assistant_url)
            wait()

    return action


def _rehearsal_folder(options: Namespace) -> Path:
    """Beside the dry run's, whose places may all be taken."""
    folder = study_files.data_folder(options, dry_run=True)
    return folder if options.data else folder.with_name(folder.name.removesuffix("dry-run") + "rehearsal")


def _devices_for(study: Study, partner: str, assignments: Sequence[str]) -> dict[str, bool]:
    """Those of any condition, so that asking gives none away. It also finds a mistake in `assignments`."""
    uses = set[str]()
    for condition in filter(None, (study.practice, *study.conditions.values())):
        live = condition.model_copy(update={"replay": None})  # There may be nobody to replay yet.
        plan = plan_for(study, live, partner=partner, assignments=assignments)
        uses.update(fold(member.use) for member in plan.layout.members.values())
    offered = {PAGE: ("camera", "microphone"), SIMULATED: ()}.get(partner, ("microphone",))
    return {
        device: is_needed
        for use, (device, is_needed) in _DEVICES.items()
        if use in uses and device in offered
    }
