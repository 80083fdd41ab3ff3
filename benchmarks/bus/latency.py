"""A skeleton's way through Kinesync, beside bare pyzmq, zenoh, grpcio and dora-rs."""

import argparse
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from ..support import KINESYNC
from .isolation import isolate
from .turns import Turn, squats

_ROOT = Path(__file__).resolve().parents[2]
_MODULES = Path(__file__).with_name("modules.py")
_PEERS = [sys.executable, "-m", f"{__package__}.peers"]
_WARM_UP = 20.0

Contender = Callable[[Turn], list[list[str]]]
"""Gives the commands of its processes."""


def _peer(name: str, turn: Turn) -> list[list[str]]:
    return [[*_PEERS, f"{name}_{role}", turn.as_json()] for role in ("send", "receive")]


def _bare_relay(turn: Turn) -> list[list[str]]:
    stages = (("send", 0), ("relay", 0), ("relay", 1), ("receive", 2))
    return [[*_PEERS, f"zmq_{role}", replace(turn, port=turn.port + hop).as_json()] for role, hop in stages]


def _dora(turn: Turn) -> list[list[str]]:
    nodes: list[dict[str, Any]] = [
        {"id": "send", "outputs": ["skeleton"]},
        {"id": "receive", "inputs": {"skeleton": "send/skeleton"}},
    ]
    for node, command in zip(nodes, _peer("dora", turn), strict=True):
        script = Path(f"{turn.results}-{node['id']}.sh")
        script.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
        script.chmod(0o700)
        node["path"] = str(script)
    return [["dora", "run", _written({"nodes": nodes}, turn)]]


def _kinesync(between: Mapping[str, Any], last: str, turn: Turn) -> list[list[str]]:
    timed = {"with": {"turn": asdict(turn)}}
    modules = {
        "sender": {"use": f"{_MODULES}:Sender", **timed},
        **between,
        "receiver": {"use": f"{_MODULES}:Receiver", **timed, "inputs": {"source": last}},
    }
    return [[*KINESYNC, "run", _written({"modules": modules}, turn)]]


_RELAYS = {
    name: {"use": f"{_MODULES}:Relay", "inputs": {"source": source}}
    for name, source in (("first", "sender"), ("second", "first"))
}
_FITNESS = {
    "analysis": {"use": "analysis.motion", "inputs": {"body": "sender"}},
    "decision": {
        "use": "decision.fitness",
        "with": {"role": "student"},
        "inputs": {"partner": "analysis", "own": "agent_analysis"},
    },
    "agent": {"use": "synthesis.body", "inputs": {"decision": "decision"}},
    "agent_analysis": {"use": "analysis.motion", "inputs": {"body": "agent"}},
}


def _written(document: object, turn: Turn) -> str:
    path = Path(f"{turn.results}.yaml")
    path.write_text(yaml.safe_dump(document))
    return str(path)


def race(contenders: Mapping[str, Contender], rate: float, rounds: int, *, by_frame: bool) -> None:
    """Turns are a second each, or else a frame each, for modules that need an unbroken stream."""
    count, begin = len(contenders), time.perf_counter() + _WARM_UP
    stagger, period = (1 / rate / count, 1.0) if by_frame else (1.0, float(count))
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")])),
        "DORA_ZENOH_MULTICAST": "off",
    }
    with tempfile.TemporaryDirectory() as folder:
        turns = {
            name: Turn(
                begin + i * stagger, rate, round(rate), period, rounds + 1, 7000 + 10 * i, f"{folder}/{i}"
            )
            for i, name in enumerate(contenders)
        }
        with ExitStack() as running:
            for name, contender in contenders.items():
                for command in contender(turns[name]):
                    process = subprocess.Popen(
                        command,
                        cwd=folder,
                        env=environment,
                        stdout=subprocess.DEVNULL,
                        start_new_session=True,
                    )
                    running.callback(_end, process)
            time.sleep(begin + (rounds + 1) * period - time.perf_counter())
        medians = {name: _medians(turn) for name, turn in turns.items()}
    bare = next(iter(medians.values()))
    for name, found in medians.items():
        low, ratio, high = np.percentile(found / bare, (25, 50, 75))
        print(f"  {name:44} {np.median(found) * 1e6:6.0f} µs  {ratio:.2f} ({low:.2f} to {high:.2f})")


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGTERM)
    process.wait()


def _medians(turn: Turn) -> np.ndarray:
    """Of each round but the first."""
    started, delays = np.loadtxt(turn.results, delimiter=",", unpack=True)
    rounds = (started - turn.begin + 0.005) // turn.period
    return np.array([np.median(delays[rounds == each]) for each in range(1, turn.rounds)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--hops", type=int, choices=(1, 3), help="only this comparison")
    options = parser.parse_args()
    isolate()
    print(f"Median delay of a {squats(120)[0].ByteSize()}-byte skeleton, and its ratio by round (quartiles)")
    if options.hops != 3:
        contenders: dict[str, Contender] = {
            "bare pyzmq": partial(_peer, "zmq"),
            "Kinesync": partial(_kinesync, {}, "sender"),
        }
        installed = {"zenoh": find_spec("zenoh"), "grpc": find_spec("grpc"), "dora": shutil.which("dora")}
        for name, is_installed in installed.items():
            if is_installed:
                contenders[name] = _dora if name == "dora" else partial(_peer, name)
            else:
                print(f"{name} is not installed. The extra 'benchmark' has it.")
        print("One hop at 120 Hz:", flush=True)
        race(contenders, 120, options.rounds, by_frame=False)
    if options.hops != 1:
        print("Three hops at 60 Hz:", flush=True)
        contenders = {
            "bare pyzmq relays": _bare_relay,
            "Kinesync relays": partial(_kinesync, _RELAYS, "second"),
            "capture, analysis, decision and its reader": partial(_kinesync, _FITNESS, "decision"),
        }
        race(contenders, 60, 2 * options.rounds, by_frame=True)


if __name__ == "__main__":
    main()
