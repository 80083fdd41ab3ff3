"""UDP for trackers and bridges."""

import errno
import select
import socket
import sys
from contextlib import suppress

from .bus.layout import interface_for, is_loopback
from .errors import KinesyncError

Address = tuple[str, int]

_LARGEST_DATAGRAM = 65_535
_MOST_AT_ONCE = 200
_BUFFER = 1_000_000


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
