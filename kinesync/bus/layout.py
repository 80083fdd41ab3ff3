"""Who is in a platform, and where: what every process knows of the others."""

import ipaddress
import socket
from dataclasses import dataclass, field
from pathlib import Path

RECORDER = "(recorder)"
"""The name of the module behind `--record`, which no wiring can use."""


@dataclass(frozen=True)
class Member:
    use: str
    sources: tuple[str, ...] = ()
    address: str | None = None
    """As the wiring fixes it. Otherwise the module picks a loopback port."""
    host: str | None = None


@dataclass(frozen=True)
class Layout:
    wiring: Path
    members: dict[str, Member] = field(default_factory=dict)
    keys: Path | None = None
    """The file that secures links which leave loopback. None if there are none, or the wiring opts out."""

    def address(self, module: str) -> str | None:
        return self.members[module].address if module in self.members else None

    def readers(self, module: str) -> list[str]:
        return [name for name, member in self.members.items() if module in member.sources]

    def is_on_network(self, module: str) -> bool:
        address = self.address(module)
        return address is not None and not is_loopback(address.rpartition(":")[0])

    def machines(self) -> dict[str, list[str]]:
        """The modules that have an address, by their host's name in the wiring or else by that address."""
        machines: dict[str, list[str]] = {}
        for name, member in self.members.items():
            if member.address:
                machines.setdefault(member.host or member.address.rpartition(":")[0], []).append(name)
        return machines

    @property
    def spans_machines(self) -> bool:
        return any(map(self.is_on_network, self.members))


def is_loopback(host: str) -> bool:
    """A name other than `localhost` never counts, since it may mean something else on another machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.casefold() == "localhost"


def interface_for(host: str) -> str:
    """The IP address to listen on, to be reached as `host`. Raises `OSError` for an unknown name."""
    found = socket.gethostbyname(host)
    # Many systems resolve their own name to loopback, where nobody else could reach them.
    return "0.0.0.0" if is_loopback(found) and not is_loopback(host) else found


def is_this_machine(host: str) -> bool:
    try:
        with socket.socket() as trial:
            trial.bind((interface_for(host), 0))
    except (OSError, UnicodeError):
        return False
    return True
