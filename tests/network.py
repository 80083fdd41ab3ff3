"""Two machines on one cable, made of network namespaces. Use the fixture `machines`."""

import os
import secrets
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass(frozen=True)
class Machine:
    namespace: str
    address: str
    temporary: Path
    """Its own, so that machines share no run folder."""

    def command(self, *command):
        """The command, made to run on this machine."""
        inside = ["ip", "netns", "exec", self.namespace, "env", f"TMPDIR={self.temporary}"]
        return [*inside, *map(str, command)]

    def run(self, *command, **options):
        return subprocess.run(
            self.command(*command), capture_output=True, text=True, timeout=300, check=False, **options
        )

    def ip(self, *arguments):
        subprocess.run(["ip", "-n", self.namespace, *arguments], check=True)


class Machines:
    """Neither has a route to anywhere else."""

    def __init__(self, folder):
        tag = f"kinesync-{os.getpid()}-{secrets.token_hex(2)}"
        self.first = Machine(f"{tag}-a", "10.77.0.1", folder / "first")
        self.second = Machine(f"{tag}-b", "10.77.0.2", folder / "second")

    def __iter__(self):
        return iter((self.first, self.second))

    def __enter__(self):
        if not shutil.which("ip"):
            pytest.skip("needs Linux with iproute2, to make network namespaces")
        for machine in self:
            if subprocess.run(["ip", "netns", "add", machine.namespace], check=False).returncode:
                pytest.skip("needs the right to make network namespaces, as root has")
        self.first.ip("link", "add", "cable", "type", "veth", "peer", "cable", "netns", self.second.namespace)
        for machine in self:
            machine.temporary.mkdir(parents=True)
            machine.ip("address", "add", f"{machine.address}/24", "dev", "cable")
            machine.ip("link", "set", "lo", "up")
            machine.ip("link", "set", "cable", "up")
        return self

    def __exit__(self, *_):
        for machine in self:
            subprocess.run(["ip", "netns", "delete", machine.namespace], check=True)

    def cut(self):
        self.first.ip("link", "set", "cable", "down")

    def mend(self):
        self.first.ip("link", "set", "cable", "up")
