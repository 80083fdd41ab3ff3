import csv
import signal
from contextlib import suppress

import psutil

from tests.in_process import kinesync_here


def sweep(lab, *arguments, status=0):
    """Into `lab/out`, unless the arguments say otherwise."""
    place = () if {"--scheduler", "--workers"} & {*arguments} else ("--workers", 1)
    handler = signal.getsignal(signal.SIGTERM)
    try:
        flags = (
            "--duration=1",
            "--measure=delay",
            "-o",
            "out",
            *place,
        )  # No run has that, which spares the maps.
        return kinesync_here("sweep", "wiring", *flags, *arguments, cwd=lab, status=status)
    finally:
        signal.signal(signal.SIGTERM, handler)


def rows(folder):
    with (folder / "sweep.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def lines_in(folder):
    """Of the journal."""
    journal = folder / "sweep.jsonl"
    return journal.read_text().splitlines() if journal.exists() else []


def offspring(process):
    return psutil.Process(process.pid).children(recursive=True)


def has_hung(*processes):
    with suppress(psutil.Error):
        return any(child.name() == "sleep" for process in processes for child in offspring(process))
    return False


def have_ended(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True
