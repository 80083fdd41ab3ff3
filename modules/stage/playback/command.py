"""`kinesync play`."""

import logging
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from pathlib import Path

from kinesync import KinesyncError
from kinesync.cli import Action
from kinesync.errors import suggest
from kinesync.formats.timeline import Timeline
from kinesync.measures.wired import Wired
from kinesync.messages import Coupling, Features, Scene, Skeleton, Utterance

from ..access import DEFAULT_PORT, access_for
from ..console import Console
from ..files import Avatars
from ..hosting import add_host_arguments, check_host_arguments, open_browser, until_interrupted, wait
from ..room import recorded_room, recorded_sources
from ..server import StageServer
from ..viewer import Programme
from .player import FASTEST, SLOWEST, Player

_log = logging.getLogger("kinesync.play")


def play(parser: ArgumentParser) -> Action:
    """Play a recording on the stage, with a scrub bar."""
    add = parser.add_argument
    add("recording", type=Path, metavar="RECORDING")
    add("--speed", type=float, default=1.0, help=f"from {SLOWEST:g} to {FASTEST:g}; default: 1")
    add("--show", action="append", metavar="MODULE", help="show only this module's messages; repeatable")
    add("--avatar", action="append", default=[], metavar="BODY=FILE", help="a VRM or GLB file; repeatable")
    add_host_arguments(parser, DEFAULT_PORT)

    def action(options: Namespace) -> None:
        _check(options)
        avatars = Avatars(dict(map(_wearer, options.avatar)))
        timeline = Timeline(options.recording)
        _require_something_to_show(timeline, options.show, options.recording)
        sources = options.show or _world_sources(timeline) or _all_but_late_copies(timeline)
        player = Player(timeline, sources=sources, avatars=avatars.addresses, speed=options.speed)
        access = access_for(options.listen, options.certificate, options.private_key)
        room = recorded_room(timeline.wiring)
        programme = Programme(player.scene, player.traces, Console(time.monotonic), player=player, room=room)
        server = StageServer(programme, options.port, access=access, files=avatars.read())
        with until_interrupted(), closing(server):
            access.explain(_log)
            print(f"Playing {options.recording}, {timeline.duration:.0f} s long. Ctrl-C stops.")
            print(f"Watch at {server.url}", flush=True)
            if not options.no_browser:
                open_browser(server.url)
            _search_ahead(timeline, sources)
            wait()

    return action


def _world_sources(timeline: Timeline) -> list[str] | None:
    """What the run's stage showed of a world. Trackers' skeletons bear the avatars' names, so stay out."""
    channels = timeline.channels
    shown, told = (recorded_sources(timeline.wiring, input) for input in ("show", "world"))
    if not any(Scene in channels.get(source, ()) for source in told):
        return None
    return shown + [source for source in told if Skeleton not in channels.get(source, ())]


def _all_but_late_copies(timeline: Timeline) -> list[str] | None:
    """A delay passes a body on under the same name, which would flicker between the two."""
    copiers = Wired(timeline.wiring).copiers
    return [source for source in timeline.channels if source not in copiers] if copiers else None


def _search_ahead(timeline: Timeline, sources: list[str] | None) -> None:
    """The timeline remembers where states are, which spares the first long jump seconds of searching."""
    with suppress(KinesyncError):  # The page tells of damage once it gets there.
        for moment in range(0, round(timeline.duration), 60):
            time.sleep(0.02)  # Lets the player have its turn.
            timeline.states_before(moment, sources)


def _check(options: Namespace) -> None:
    if not SLOWEST <= options.speed <= FASTEST:
        raise KinesyncError(f"--speed cannot be {options.speed:g}. Choose from {SLOWEST:g} to {FASTEST:g}.")
    check_host_arguments(options)


def _wearer(text: str) -> tuple[str, Path]:
    body, _, file = text.partition("=")
    if not (body and file):
        raise KinesyncError(f"--avatar cannot be '{text}'. Name the body too, as in agent=coach.vrm.")
    return body, Path(file)


def _require_something_to_show(timeline: Timeline, sources: list[str] | None, path: Path) -> None:
    channels = timeline.channels
    for source in sources or ():
        if source not in channels:
            raise KinesyncError(f"no module is named '{source}'. {suggest(source, channels)}", path)
    if not any(
        channels[source] & {Skeleton, Coupling, Features, Utterance} for source in sources or channels
    ):
        mend = (
            "Add a module that has some with --show." if sources else "`kinesync export` lists what it has."
        )
        raise KinesyncError(f"there are no skeletons, features or coupling to show. {mend}", path)
