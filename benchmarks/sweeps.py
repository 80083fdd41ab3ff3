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


def speed(folder: Path, cluster: LoopbackCluster, seconds: float) -> None:
    local, dask = [], []
    for count in (1, 2):
        local.append(sweep(folder / f"local-{count}", "--duration", seconds, "--workers", count))
    for count in (1, 2):
        cluster.resize(count)
        dask.append(sweep(folder / f"dask-{count}", "--duration", seconds, "--scheduler", cluster.address))
    print(f"20 runs of {seconds:g} s; the target is {_TARGET} times")
    for name, ((one, _), (two, _)) in (("local", local), ("Dask", dask)):
        print(f"{name:6} one worker {one:5.1f} s, two {two:5.1f} s: {one / two:.2f} times")
    _compare([table for _, table in (*local, *dask)])


def equality(folder: Path, cluster: LoopbackCluster, seconds: float, seeds: int) -> None:
    def kill_a_worker() -> None:
        journal, deadline = folder / "killed/sweep.jsonl", time.monotonic() + 600
        while not (journal.exists() and journal.read_bytes().count(b"\n") >= 10 * seeds):
            if time.monotonic() > deadline:
                sys.exit("The sweep never got halfway.")
            time.sleep(0.1)
        cluster.resize(1)

    flags = ("--duration", seconds, "--seeds", seeds)
    swept = {"local": sweep(folder / "local", *flags)}
    cluster.resize(2)
    swept["Dask"] = sweep(folder / "dask", *flags, "--scheduler", cluster.address)
    swept["Dask, a worker killed halfway"] = sweep(
        folder / "killed", *flags, "--scheduler", cluster.address, meanwhile=kill_a_worker
    )
    print(f"{20 * seeds} runs of {seconds:g} s")
    for name, (took, _) in swept.items():
        print(f"{name}: {took:.1f} s")
    _compare([table for _, table in swept.values()])


def _compare(tables: list[bytes]) -> None:
    if len(set(tables)) > 1:
        sys.exit("The tables differ.")
    distinct = {row.partition(b",ok,")[2] for row in tables[0].splitlines()[1:]}
    print(f"The {len(tables)} tables are the same, byte for byte, with {len(distinct)} different results.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--equality", action="store_true", help="compare 200-run tables instead of timing")
    parser.add_argument("--seconds", type=float, help="of each run; default: 12, or 2 with --equality")
    parser.add_argument("--seeds", type=int, default=10, help="for each of 20 cells, with --equality")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, LoopbackCluster(Path(scratch)) as cluster:
        if options.equality:
            equality(Path(scratch), cluster, options.seconds or 2, options.seeds)
        else:
            speed(Path(scratch), cluster, options.seconds or 12)


if __name__ == "__main__":
    main()
