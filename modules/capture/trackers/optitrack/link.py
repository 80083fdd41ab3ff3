"""The sockets that lead to Motive."""

import select
import socket

from kinesync import KinesyncError
from kinesync.devices import DeviceAbsentError
from kinesync.udp import Address, Listener


class Link:
    """Replies and unicast frames come to the port that asks. Multicast frames come to a second socket."""

    def __init__(self, host: str, port: int, listen: str | None) -> None:
        self.group: Address | None = None
        """The one that is joined."""
        self.send_failure = self.join_failure = ""
        self.stranger = ""
        """The last machine other than Motive's to have sent anything."""
        self._motive = (host, port)
        self.card = _card_towards(self._motive) if listen in (None, "0.0.0.0") else str(listen)
        try:
            self._commands = Listener(self.card, 0)
        except KinesyncError:
            raise DeviceAbsentError(
                f"This machine does not have the address {self.card}. Check the cable, or mend 'listen'."
            ) from None
        self._data: Listener | None = None

    def send(self, datagram: bytes) -> None:
        try:
            self._commands.socket.sendto(datagram, self._motive)
            self.send_failure = ""
        except OSError as error:
            self.send_failure = error.strerror or str(error)

    def join(self, group: Address | None) -> None:
        """It leaves any other. A failure may pass, as when a cable has no address yet, so it is noted."""
        if group and group == self.group:
            return
        if self._data:
            self._data.close()
        self._data, self.group, self.join_failure = None, None, ""
        if group:
            try:
                self._data, self.group = Listener(self.card, group[1], group[0]), group
            except KinesyncError:
                self.join_failure = (
                    f"The group {group[0]}:{group[1]} cannot be joined on {self.card}. Check that this card "
                    "has its address and that no program keeps the port to itself, or set Motive to unicast."
                )

    def receive(self, seconds: float) -> list[bytes]:
        listeners = [self._commands, *filter(None, [self._data])]
        ready = select.select([listener.socket for listener in listeners], [], [], max(0, seconds))[0]
        datagrams = []
        for listener in listeners:
            for datagram, (sender, _) in listener.receive(0) if listener.socket in ready else ():
                if sender == self._motive[0]:
                    datagrams.append(datagram)
                else:
                    self.stranger = sender
        return datagrams

    def close(self) -> None:
        self.join(None)
        self._commands.close()


def resolve(host: str) -> str:
    try:
        return socket.gethostbyname(host)
    except (OSError, UnicodeError):
        raise KinesyncError(f"the name '{host}' is not known here. Set 'host' to an address.") from None


def _card_towards(address: Address) -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(address)  # This sends nothing.
        except OSError:
            raise DeviceAbsentError(
                f"No network leads to Motive at {address[0]}. Check the cable and 'host', and give this "
                "machine an address on Motive's network."
            ) from None
        return str(probe.getsockname()[0])
