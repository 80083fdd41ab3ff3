"""Sweeps of `imitation-duo`: two workers against one, and whether the table depends on where it ran."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .loopback_cluster import LoopbackCluster
from .support import KINESYNC

_TARGET = 1.7
_TWENTY_CELLS = ("--vary=decision.lead=0:1:0.25", "--vary=partner_decision.lead=0.2:0.8:0.2")


def sweep(folder: Path, *flags: object, meanwhile: Callable[[], None] = lambda: None) -> tuple[float, bytes]:
    """The seconds that the whole command takes, and its table."""
    began = time.perf_counter()
    command = [*KINESYNC, "sweep", "imitation-duo", *_TWENTY_CELLS, "-o", str(folder), *map(str, flags)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        meanwhile()
    took = time.perf_counter() - began
    if process.returncode or b",failed," in (table := (folder / "sweep.csv").read_bytes()):
        sys.exit("The sweep failed.")
    return took, table


def measure(folder: Path, cluster: LoopbackCluster, seconds: float, seeds: int) -> None:
    def kill_a_worker() -> None:
        journal, deadline = folder / "killed/sweep.jsonl", time.monotonic() + 600
        while not (journal.exists() and journal.read_bytes().count(b"\n") >= 10 * seeds):
            if time.monotonic() > deadline:
                sys.exit("The sweep never got halfway.")
            time.sleep(0.1)
        cluster.resize(1)

    flags = ("--duration", seconds, "--seeds", seeds)
    remotely = (*flags, "--scheduler", cluster.address)
    local = [sweep(folder / f"local-{count}", *flags, "--workers", count) for count in (1, 2)]
    dask = []
    for count in (1, 2):
        cluster.resize(count)
        dask.append(sweep(folder / f"dask-{count}", *remotely))
    killed = sweep(folder / "killed", *remotely, meanwhile=kill_a_worker)

    print(f"{20 * seeds} runs of {seconds:g} s; the target is {_TARGET} times")
    for name, ((one, _), (two, _)) in (("local", local), ("Dask", dask)):
        print(f"{name:6} one worker {one:5.1f} s, two {two:5.1f} s: {one / two:.2f} times")
    print(f"Dask, with one of the two killed halfway: {killed[0]:.1f} s")
    _compare([table for _, table in (*local, *dask, killed)])


def _compare(tables: list[bytes]) -> None:
    if len(set(tables)) > 1:
        sys.exit("The tables differ.")
    distinct = {row.partition(b",ok,")[2] for row in tables[0].splitlines()[1:]}
    print(f"The {len(tables)} tables are the same, byte for byte, with {len(distinct)} different results.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="of each run")
    parser.add_argument("--seeds", type=int, default=10, help="for each of 20 cells")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, LoopbackCluster(Path(scratch)) as cluster:
        measure(Path(scratch), cluster, options.seconds, options.seeds)


if __name__ == "__main__":
    main()
