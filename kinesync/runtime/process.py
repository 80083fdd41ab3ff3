"""A module's process. It reads its orders from standard input, and ends when that closes.

So it ends with its launcher, even if the launcher is killed.
"""

import json
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from dataclasses import asdict
from pathlib import Path

from ..bus.directory import Directory
from ..errors import KinesyncError
from .inputs import Input
from .node import Node
from .spec import ModuleSpec

GRACE = 5.0
"""Seconds that a module gets to stop by itself."""

# The arrays are small, and every process would start a thread per core for them.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def spawn(spec: ModuleSpec, directory: Directory, seed: int) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", __name__, spec.name],  # The name is there for `ps`.
        stdin=subprocess.PIPE,
        bufsize=0,
        env=_ONE_THREAD | os.environ,
        start_new_session=True,  # Ctrl-C is for the launcher, which stops the modules in order.
    )
    orders = {"spec": asdict(spec), "folder": str(directory.folder), "fixed": directory.fixed, "seed": seed}
    assert process.stdin
    process.stdin.write(json.dumps(orders).encode() + b"\n")
    return process


def _main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if not (line := sys.stdin.buffer.readline()):
        return 0
    orders = json.loads(line)
    inputs = {
        name: Input(tuple(i["sources"]), i["first_live"]) for name, i in orders["spec"]["inputs"].items()
    }
    spec = ModuleSpec(**orders["spec"] | {"inputs": inputs})
    logging.basicConfig(format=f"{spec.name}: %(message)s")
    logging.getLogger("kinesync").setLevel(logging.INFO)
    try:
        node = Node(spec, Directory(Path(orders["folder"]), orders["fixed"]), orders["seed"])
        threading.Thread(target=_stop_when_told, args=(node,), daemon=True).start()
        node.run()
    except KinesyncError as error:
        print(f"kinesync: {spec.name}: {error}", file=sys.stderr)
        return 2
    return 0


def _stop_when_told(node: Node) -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    node.stop()
    time.sleep(GRACE)
    os._exit(1)  # A handler hangs, and the launcher may no longer be there to kill it.


if __name__ == "__main__":
    sys.exit(_main())
