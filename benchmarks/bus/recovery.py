"""How long `fitness` takes to get over kills, a stall and odd start orders."""

import itertools
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np

from kinesync.bus.layout import RECORDER
from kinesync.formats.recording import Recording

from ..support import KINESYNC
from .isolation import isolate
from .running import Platform, is_gone, running, seconds_until

_LOOP = {
    "partner": "Skeleton",
    "partner_analysis": "GestureRecognition",
    "decision": "Coupling",
    "agent": "Skeleton",
    "agent_analysis": "GestureRecognition",
}
_OTHERS = ("stage", "camera", "face", "teacher")
_SHARES = (
    ("partner", "partner_analysis", "camera", "face"),
    ("decision", "stage", "teacher"),
    ("agent", "agent_analysis"),
)


def _sending_times(path: Path) -> dict[str, np.ndarray]:
    times = defaultdict(list)
    for message in Recording(path):
        if _LOOP.get(message.envelope.source) == type(message).__name__:
            times[message.envelope.source].append(message.envelope.sent)
    return {name: np.array(sent) for name, sent in times.items()}


def _is_whole(platform: Platform, restarted: str) -> bool:
    statuses = {status.module: status for status in platform.monitor.survey()}
    links = [link for status in statuses.values() for link in status.links]
    return (
        bool(statuses[restarted].restarts)
        and all(each.started for each in statuses.values())
        and all(link.connected for link in links)
    )


def kill_each(folder: Path) -> None:
    """The loop is back when each of its five streams flows again, and no link is down."""
    kills = {}
    with running("fitness", "--record", folder / "kills.mcap") as platform:
        for name in (*_LOOP, *_OTHERS):
            time.sleep(3)
            killed = time.time()
            platform.process(name).kill()
            time.sleep(0.3)  # Asking sooner would only take time from the restart.
            kills[name] = (killed, 0.3 + seconds_until(partial(_is_whole, platform, name)))
        time.sleep(3)
    streams = _sending_times(folder / "kills.mcap").values()
    for name, (killed, linked) in kills.items():
        ends_of_gaps = [sent[1:][np.diff(sent) > 0.25] - killed for sent in streams]
        flowing = max((end for ends in ends_of_gaps for end in ends if 0 < end < linked + 3), default=0)
        print(f"{name} killed: back after {max(linked, flowing):.2f} s")


def kill_recorder_and_launcher(folder: Path) -> None:
    with running("fitness", "--record", folder / "cut.mcap") as platform:
        time.sleep(3.3)
        killed = time.time()
        platform.process(RECORDER).kill()
        time.sleep(3)
        family = platform.launcher.children(recursive=True)
        platform.process("agent").suspend()
        platform.launcher.kill()
        gone = seconds_until(lambda: all(map(is_gone, family)))
    last = _sending_times(folder / "cut.mcap")["agent"][-1]
    print(f"recorder killed: its file ends {killed - last:.2f} s before")
    print(f"launcher killed, with one module frozen: all {len(family)} processes gone after {gone:.2f} s")


def stall(folder: Path) -> None:
    with running("fitness", "--record", folder / "stall.mcap") as platform:
        time.sleep(3)
        platform.process("agent_analysis").suspend()
        time.sleep(10)
        resumed = time.time()
        platform.process("agent_analysis").resume()
        time.sleep(3)
        [status] = platform.monitor.survey(["agent_analysis"])
    messages = Recording(folder / "stall.mcap")
    after = [
        m.envelope for m in messages if m.envelope.source == "agent_analysis" and m.envelope.sent > resumed
    ]
    print(
        f"reader stalled for 10 s: first answer after {after[0].sent - resumed:.2f} s, oldest pose used "
        f"{max(each.sent - each.cause for each in after):.2f} s, {status.skipped} skipped, {status.lost} lost"
    )


def start_orders(folder: Path) -> None:
    for number, shares in enumerate(itertools.permutations(_SHARES)):
        path = folder / f"order{number}.mcap"
        with ExitStack() as launchers:
            for share in shares:
                flags = [f"--only={name}" for name in share] + [f"--record={path}"] * ("agent" in share)
                command = [*KINESYNC, "run", "fitness", "--no-browser", "--duration=2", *flags]
                launchers.enter_context(
                    subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                )
                time.sleep(3)
        first: dict[tuple[str, type], int] = {}
        for message in Recording(path):
            first.setdefault((message.envelope.source, type(message)), message.envelope.sequence)
        order = ", ".join(share[0] for share in shares)
        print(
            f"started as {order}: {len(_sending_times(path))} of 5 streams flow, "
            f"and {sum(sequence == 1 for sequence in first.values())} of {len(first)} channels begin at 1"
        )


if __name__ == "__main__":
    isolate()
    with tempfile.TemporaryDirectory() as scratch:
        for trial in (kill_each, kill_recorder_and_launcher, stall, start_orders):
            trial(Path(scratch))
