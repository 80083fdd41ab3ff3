"""Keeps a benchmark, and the peers' discovery, off every real network."""

import os
import socket
import subprocess
import sys


def isolate() -> None:
    """Start this program again in a network namespace that has only loopback."""
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        as_root = ["--map-root-user"] if os.geteuid() else []
        os.execvp("unshare", ["unshare", "--net", *as_root, *sys.orig_argv])
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
