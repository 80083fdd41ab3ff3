"""How many pairs of agents this machine carries, each with its six processes."""

import itertools
import os
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import yaml

from .isolation import isolate
from .running import running

_SECONDS = 20
_LEAST_RATE, _MOST_DELAY = 57, 0.05


def _wiring(pairs: int) -> dict[str, Any]:
    modules: dict[str, Any] = {}
    for pair, (role, other) in itertools.product(range(pairs), itertools.permutations(("coach", "student"))):
        own = f"{role}{pair}"
        inputs = {"own": f"{own}_analysis", "partner": f"{other}{pair}_analysis"}
        modules[own] = {"use": "synthesis.body", "inputs": {"decision": f"{own}_decision"}}
        modules[f"{own}_analysis"] = {"use": "analysis.motion", "inputs": {"body": own}}
        modules[f"{own}_decision"] = {"use": "decision.fitness", "with": {"role": role}, "inputs": inputs}
    return {"modules": modules}


def carries(pairs: int, path: Path) -> bool:
    """Every body must reach its analysis at 95 % of 60 Hz, and every link's mean delay stay under 50 ms."""
    path.write_text(yaml.safe_dump(_wiring(pairs)))
    with running(path) as platform:
        time.sleep(5)
        psutil.cpu_percent()
        surveys = []
        for _ in range(_SECONDS // 2):
            time.sleep(2)
            surveys.append(platform.monitor.survey(patience=10))
        load = psutil.cpu_percent()
    links = [[link for status in survey for link in status.links] for survey in surveys]
    rates, delays = (
        np.mean([[getattr(k, name) for k in row] for row in links], axis=0) for name in ("rate", "delay")
    )
    rate = min(rate for rate, link in zip(rates, links[0], strict=True) if "_" not in link.source)
    skipped = sum(last.skipped - first.skipped for first, last in zip(links[0], links[-1], strict=True))
    print(
        f"{pairs} pairs: {load:.0f} % busy, slowest body {rate:.1f} Hz, "
        f"slowest link {delays.max() * 1000:.1f} ms, {skipped} skipped",
        flush=True,
    )
    return bool(rate >= _LEAST_RATE and delays.max() < _MOST_DELAY)


if __name__ == "__main__":
    isolate()
    with tempfile.TemporaryDirectory() as folder:
        most = (
            next(pairs for pairs in itertools.count(1) if not carries(pairs, Path(folder, "pairs.yaml"))) - 1
        )
    print(f"{len(os.sched_getaffinity(0))} cores carry {most} pairs.")
