"""`kinesync run` and `simulate`."""

import logging
import math
import secrets
import signal
import sys
import threading
import time
import webbrowser
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from ..bus.directory import claim
from ..bus.layout import RECORDER
from ..errors import KinesyncError
from ..formats.files import is_same_file, require_not_input, require_writable
from ..formats.motion import VIDEO_SUFFIXES
from ..formats.recording import Recording
from ..runtime.launcher import Launcher
from ..runtime.recorder import recorder_spec
from ..runtime.simulation import DEFAULT_DURATION, Simulation
from ..runtime.spec import ModuleSpec
from ..runtime.supervisor import ModuleFailedError
from ..wiring.draft import Draft
from ..wiring.edits import WiringEdits
from ..wiring.placement import chosen_modules
from ..wiring.plan import Plan, checked_plan, make_plan
from . import Action, add_force
from .outcome import report_recording, report_troubles
from .values import seconds, whole_number
from .wirings import add_share_arguments, add_wiring_arguments, draft_of

_OTHER_FORMATS = {
    *(".csv", ".tsv", ".txt", ".xls", ".xlsx", ".json", ".xml", ".yaml", ".yml", ".html", ".npy", ".npz"),
    *(".bvh", ".fbx", ".c3d", ".glb", ".gltf", ".gif", ".wav", ".zip", *VIDEO_SUFFIXES),
}

_log = logging.getLogger(__name__)


def _add_shared_arguments(parser: ArgumentParser, *, duration: str, seed: str) -> None:
    add_wiring_arguments(parser)
    parser.add_argument("--duration", type=seconds, metavar="SECONDS", help=f"default: {duration}")
    parser.add_argument(
        "--seed", type=whole_number, metavar="N", help=f"of all random choices; default: {seed}"
    )
    parser.add_argument("--record", type=Path, metavar="FILE.mcap", help="keep every message")
    parser.add_argument("--record-sound", action="store_true", help="with --record: keep the voices too")
    parser.add_argument("--speed", type=_point_to_setting, help=SUPPRESS)
    add_force(parser)


def _point_to_setting(speed: str) -> NoReturn:
    raise KinesyncError(
        f"there is no --speed here. A replay or a played file has its own: --set MODULE.speed={speed}"
    )


def _require_recordable(options: Namespace, draft: Draft) -> None:
    if not (path := options.record):
        if options.record_sound:
            raise KinesyncError("the sound goes into a recording. Add --record FILE.mcap.", "--record-sound")
        return
    inputs = list(draft.named_paths())
    require_not_input(path, inputs)
    for part in _parts_of(path):
        if any(is_same_file(part, each) for each in inputs):
            cause = f"this and {part.name}, an input, are parts of one recording. Choose another name."
            raise KinesyncError(cause, path)
    if path.suffix.lower() in _OTHER_FORMATS:
        raise KinesyncError(
            f"a recording is an MCAP file. Record to {path.with_suffix('.mcap')}; "
            "then `kinesync export` gives CSV tables, and `kinesync convert` a body's BVH.",
            path,
        )
    require_writable(path, overwrite=options.force)


def _recorders(options: Namespace, plan: Plan, seed: int) -> list[ModuleSpec]:
    if not options.record:
        return []
    sources = tuple(plan.layout.members)
    return [recorder_spec(options.record, sources, plan.text, seed, sound=options.record_sound)]


def _parts_of(recording: Path) -> list[Path]:
    try:
        return [part.path for part in Recording(recording).parts()]
    except KinesyncError:
        return []


def run(parser: ArgumentParser) -> Action:
    """Run a wiring live, with a process per module."""
    _add_shared_arguments(parser, duration="until Ctrl-C", seed="a new one each time")
    add_share_arguments(parser)
    parser.add_argument(
        "--no-browser", action="store_true", help="print the stage's address, but do not open it"
    )

    def action(options: Namespace) -> None:
        draft = draft_of(options)
        plan = checked_plan(draft, chosen_modules(draft, options.only, options.hosts))
        _require_recordable(options, draft)
        for number in (signal.SIGINT, signal.SIGTERM):  # A script's background jobs start deaf to SIGINT.
            signal.signal(number, signal.default_int_handler)
        try:
            _launch(plan, options)
        except ModuleFailedError as failure:
            _mention_leftover(options.record)
            if failure.is_bad_input:
                sys.exit(2)
            sys.exit(f"kinesync: {failure}")
        except KeyboardInterrupt:
            pass

    return action


def _mention_leftover(recording: Path | None) -> None:
    if recording and recording.exists():
        _log.warning("%s holds the run up to the failure. Keep it, or delete it before you retry.", recording)


def _launch(plan: Plan, options: Namespace) -> None:
    seed = secrets.randbelow(1_000_000) if options.seed is None else options.seed
    specs, layout = [*plan.specs.values(), *_recorders(options, plan, seed)], plan.layout
    if layout.spans_machines and not layout.keys:
        _log.warning("With 'encrypt: false', anyone on the network can read and steer this platform.")
    is_whole = not (options.only or options.hosts or any(map(layout.address, layout.members)))
    with (
        claim(layout, [spec.name for spec in specs], whole=is_whole) as directory,
        Launcher(specs, directory, seed) as launcher,
    ):
        edits = WiringEdits(plan, partial(_reread, options, plan), launcher.monitor)
        pages = [status.page for status in launcher.start() if status.page]
        print(f"Running {', '.join(plan.specs)} with seed {seed}. Ctrl-C stops.", flush=True)
        for page in pages:
            print(f"Watch at {page}", flush=True)
            if not options.no_browser:
                # Some browsers keep the caller waiting until they close.
                threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        end = time.monotonic() + (options.duration or math.inf)
        with suppress(KeyboardInterrupt):
            while time.monotonic() < end:
                launcher.step()
                edits.follow()
        launcher.take_stock()
    for supervisor in launcher.supervisors.values():
        report_troubles(supervisor)
    if options.record:
        report_recording(options.record, launcher.supervisors[RECORDER])


def _reread(options: Namespace, plan: Plan) -> Plan:
    return make_plan(draft_of(options), plan.specs)


def simulate(parser: ArgumentParser) -> Action:
    """Run a wiring in one process on a simulated clock, as fast as it goes. Same seed, same result."""
    _add_shared_arguments(
        parser, duration=f"the length of the files played, or {DEFAULT_DURATION:g}", seed="0"
    )

    def action(options: Namespace) -> None:
        # `run` starts sooner without these.
        from threadpoolctl import threadpool_limits
        from tqdm import tqdm

        draft = draft_of(options)
        plan = checked_plan(draft, draft.modules)
        _require_recordable(options, draft)
        seed = options.seed or 0
        specs = [*plan.specs.values(), *_recorders(options, plan, seed)]
        began = time.perf_counter()
        # One thread, since a sum must not depend on the number of cores.
        with threadpool_limits(1), Simulation(specs, seed=seed) as simulation, _deferred_signals() as signals:
            duration = options.duration or simulation.natural_duration or DEFAULT_DURATION
            for second in tqdm(range(1, math.ceil(duration) + 1), unit="s", leave=False, disable=None):
                try:
                    simulation.run_until(min(second, duration))
                except KinesyncError:
                    _mention_leftover(options.record)
                    raise
                if signals:
                    break
        if simulation.now < duration:
            kept = f" {options.record} holds that much." if options.record else ""
            print(f"Interrupted after {simulation.now:.1f} of {duration:.1f} s with seed {seed}.{kept}")
            sys.exit(128 + signals[0])
        took = time.perf_counter() - began
        pace = f"{duration / took:.1f} times real time"
        print(f"Simulated {duration:.1f} s with seed {seed} in {took:.1f} s, {pace}.")
        if options.record:
            print(f"Recorded {options.record}.")

    return action


@contextmanager
def _deferred_signals() -> Iterator[list[int]]:
    """Notes a request to stop, which could otherwise land halfway through a write. A second acts at once."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        if received:
            raise KeyboardInterrupt
        received.append(number)

    before = {number: signal.signal(number, note) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
