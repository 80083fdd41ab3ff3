"""`kinesync run` and `simulate`."""

import logging
import math
import secrets
import signal
import sys
import threading
import time
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..bus.directory import claim
from ..errors import KinesyncError
from ..formats.files import require_writable
from ..runtime.launcher import Launcher, ModuleFailedError
from ..runtime.recorder import recorder_spec
from ..runtime.simulation import Simulation
from ..v1.control_pb2 import Status
from ..wiring.plan import Plan, load_plan
from . import Action, add_force
from .wirings import add_wiring_arguments

_DEFAULT_SIMULATION = 60.0
_OTHER_FORMATS = {
    *(".csv", ".tsv", ".txt", ".xls", ".xlsx", ".json", ".xml", ".yaml", ".yml", ".html", ".npy", ".npz"),
    *(".bvh", ".fbx", ".c3d", ".glb", ".gltf", ".mp4", ".mov", ".avi", ".webm", ".gif", ".wav", ".zip"),
}

_log = logging.getLogger(__name__)


def _add_shared_arguments(parser: ArgumentParser, *, duration: str, seed: str) -> None:
    add_wiring_arguments(parser)
    parser.add_argument("--duration", type=_seconds, metavar="SECONDS", help=f"default: {duration}")
    parser.add_argument("--seed", type=_seed, metavar="N", help=f"of all random choices; default: {seed}")
    parser.add_argument("--record", type=Path, metavar="FILE.mcap", help="keep every message")
    add_force(parser)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"'{text}' is not a number of seconds above 0")


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"'{text}' is not a whole number from 0 up")
    return int(text)


def _require_recordable(path: Path, *, overwrite: bool) -> None:
    if path.suffix.lower() in _OTHER_FORMATS:
        raise KinesyncError(
            f"a recording is an MCAP file. Record to {path.with_suffix('.mcap')}; "
            "then `kinesync export` gives CSV tables, and `kinesync convert` a body's BVH.",
            path,
        )
    require_writable(path, overwrite=overwrite)


def run(parser: ArgumentParser) -> Action:
    """Run a wiring live, with a process per module."""
    _add_shared_arguments(parser, duration="until Ctrl-C", seed="a new one each time")
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="MODULE",
        help="start just this module, and wait for the others to be started elsewhere; repeatable",
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="print the stage's address, but do not open it"
    )

    def action(options: Namespace) -> None:
        plan = load_plan(options.wiring, options.assignments, options.partner, options.only)
        if options.record:
            _require_recordable(options.record, overwrite=options.force)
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
        if options.record and options.record.exists():
            print(f"Recorded {options.record}.")

    return action


def _mention_leftover(recording: Path | None) -> None:
    if recording and recording.exists():
        _log.warning("%s holds the run up to the failure. Keep it, or delete it before you retry.", recording)


def _launch(plan: Plan, options: Namespace) -> None:
    seed = secrets.randbelow(1_000_000) if options.seed is None else options.seed
    specs = list(plan.specs.values())
    if options.record:
        specs.append(recorder_spec(options.record, plan.names, plan.text, seed))
    with (
        claim(plan.path, [spec.name for spec in specs], plan.addresses, whole=not options.only) as directory,
        Launcher(specs, plan.names, directory, seed) as launcher,
    ):
        pages = [status.page for status in launcher.start() if status.page]
        print(f"Running {', '.join(plan.specs)} with seed {seed}. Ctrl-C stops.", flush=True)
        for page in pages:
            print(f"Watch at {page}", flush=True)
            if not options.no_browser:
                # Some browsers keep the caller waiting until they close.
                threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        try:
            launcher.watch(options.duration or math.inf)
        finally:
            for status in launcher.statuses():
                _report_losses(status)


def _report_losses(status: Status) -> None:
    counts = {
        "skipped {} stream messages to stay fresh": status.skipped,
        "missed {} events": status.lost,
        "dropped {} malformed messages": status.malformed,
    }
    if losses := [text.format(count) for text, count in counts.items() if count]:
        _log.warning("'%s' %s.", status.module, " and ".join(losses))


def simulate(parser: ArgumentParser) -> Action:
    """Run a wiring in one process on a simulated clock, as fast as it goes. Same seed, same result."""
    _add_shared_arguments(
        parser, duration=f"the length of the files played, or {_DEFAULT_SIMULATION:g}", seed="0"
    )

    def action(options: Namespace) -> None:
        # `run` starts sooner without these.
        from threadpoolctl import threadpool_limits
        from tqdm import tqdm

        plan = load_plan(options.wiring, options.assignments, options.partner)
        seed, specs = options.seed or 0, list(plan.specs.values())
        if options.record:
            _require_recordable(options.record, overwrite=options.force)
            specs.append(recorder_spec(options.record, plan.names, plan.text, seed))
        began = time.perf_counter()
        # One thread, since a sum must not depend on the number of cores.
        with threadpool_limits(1), Simulation(specs, seed=seed) as simulation, _deferred_signals() as signals:
            duration = options.duration or simulation.natural_duration or _DEFAULT_SIMULATION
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
