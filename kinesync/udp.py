"""UDP for trackers and bridges."""

import errno
import select
import socket
import sys
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator

from .bus.layout import interface_for, is_loopback
from .errors import KinesyncError

Address = tuple[str, int]

_LARGEST_DATAGRAM = 65_535
_MOST_AT_ONCE = 200
_BUFFER = 1_000_000
_MOST_SENDERS = 64
_STEADY, _GONE = 0.1, 1.0
"""Seconds of sending after which a sender has the port, and of silence after which it has left."""


def _without_port(listen: str) -> str:
    if ":" in listen or (listen.isdecimal() and int(listen) > 0):
        raise ValueError(
            f"'listen' cannot be '{listen[:60]}'. Write an IPv4 address with no port, such as 0.0.0.0. "
            "The port goes in 'port'"
        )
    return listen


Listen = Annotated[str, AfterValidator(_without_port)]
"""The type of a setting `listen`."""


class Listener:
    def __init__(self, listen: str, port: int, group: str | None = None) -> None:
        """With a multicast `group`, `listen` names the network card on which to join it."""
        self.received = 0
        self._listen, self._group = listen, group
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._bind(port)
        except (OSError, UnicodeError) as error:
            self.socket.close()
            raise KinesyncError(self._why_not(port, error)) from None
        self.port: int = self.socket.getsockname()[1]
        self.socket.setblocking(False)

    def receive(self, seconds: float) -> list[tuple[bytes, Address]]:
        """The datagrams that wait, or else the first to come within this time."""
        datagrams: list[tuple[bytes, Address]] = []
        if select.select([self.socket], [], [], max(0, seconds))[0]:
            # Windows also reports here that an earlier datagram of ours found nobody.
            with suppress(BlockingIOError, ConnectionError):
                while len(datagrams) < _MOST_AT_ONCE:
                    datagrams.append(self.socket.recvfrom(_LARGEST_DATAGRAM))
        self.received += len(datagrams)
        return datagrams

    def why_silent(self, sender: str) -> str:
        """For when nothing at all has come from a program such as 'MVN'."""
        if self._group:
            return f"Nothing arrives in the group {self._group}:{self.port}. Check that {sender} sends to it."
        elsewhere = " If it runs on another machine, set 'listen' to this one's address, or to 0.0.0.0."
        mend = elsewhere if is_loopback(self._listen) else " Check this machine's firewall too."
        return f"Nothing arrives on UDP port {self.port}. Have {sender} send there.{mend}"

    def close(self) -> None:
        self.socket.close()

    def _bind(self, port: int) -> None:
        interface = interface_for(self._listen)
        with suppress(OSError):
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER)
        if not self._group:
            self.socket.bind((interface, port))
            return
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        # Bound to the group, a socket takes nothing else. Windows does not allow that.
        self.socket.bind((interface if sys.platform == "win32" else self._group, port))
        membership = socket.inet_aton(self._group) + socket.inet_aton(interface)
        self.socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)

    def _why_not(self, port: int, error: Exception) -> str:
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                return f"UDP port {port} is taken. Stop the program that uses it, or set another 'port'."
            case errno.EACCES:
                return f"you may not listen on UDP port {port}. Set a 'port' above 1023."
            case _ if self._group:
                return (
                    f"cannot join the group {self._group} on {self._listen}. Name a multicast address, "
                    "and set 'listen' to this machine's address on the tracker's network."
                )
            case _:
                return f"cannot listen on '{self._listen}', which is not this machine. Mend 'listen'."


class OneSender:
    """Keeps to the first of several programs that send to a port, for as long as it goes on.

    One that uses a new socket for each packet never has the port, and so does not shut itself out.
    """

    def __init__(self) -> None:
        self._heard: dict[Address, tuple[float, float]] = {}
        """When each began and last sent, in the order in which they began."""

    def admits(self, sender: Address, now: float) -> bool:
        """For a packet that holds a pose, so that a stray program cannot take the port."""
        self._heard = {each: times for each, times in self._heard.items() if now - times[1] < _GONE}
        if sender in self._heard or len(self._heard) < _MOST_SENDERS:
            self._heard[sender] = self._heard.get(sender, (now, now))[0], now
        return self._steady(now)[:1] in ([], [sender])

    def is_rival(self, sender: Address, now: float) -> bool:
        return sender in self._steady(now)[1:]

    def complaint(self, now: float) -> str:
        if len(steady := self._steady(now)) < 2:
            return ""
        return (
            "Two programs send to this port. {}:{} is followed, and {}:{} is ignored. "
            "Stop one, or give each a 'port' and a module of its own."
        ).format(*steady[0], *steady[1])

    def _steady(self, now: float) -> list[Address]:
        return [
            each for each, (began, last) in self._heard.items() if last > max(began + _STEADY, now - _GONE)
        ]


class Sender:
    """It never blocks or raises once made, since a show goes on whether or not anyone listens."""

    def __init__(self, host: str, port: int) -> None:
        self.failure = ""
        """Why the last datagram could not be sent, if it could not."""
        try:
            self.address: Address = (socket.gethostbyname(host), port)
        except (OSError, UnicodeError):
            raise KinesyncError(f"the name '{host}' is not known here. Write an IPv4 address.") from None
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        self.socket.setblocking(False)

    @classmethod
    def faults(cls, host: str, port: int) -> list[str]:
        """For `doctor`: why none could be made."""
        try:
            cls(host, port).close()
        except KinesyncError as error:
            return [str(error)]
        return []

    def send(self, datagram: bytes) -> bool:
        try:
            self.socket.sendto(datagram, self.address)
        except OSError as error:
            self.failure = "Cannot send to {}:{}: {}.".format(*self.address, error.strerror)
        else:
            self.failure = ""
        return not self.failure

    def close(self) -> None:
        self.socket.close()
