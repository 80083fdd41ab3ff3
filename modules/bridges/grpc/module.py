"""`bridges.grpc`: stands in the wiring for a program that runs outside the platform."""

import errno
import shutil
import socket
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from kinesync import KinesyncError, every
from kinesync.bus.layout import interface_for, is_loopback
from kinesync.extras import require_extra
from kinesync.flexible import Flexible, Ports
from kinesync.messages import MESSAGE_TYPES, Message
from kinesync.v1.gateway_pb2 import JoinRequest

from .calls import Call
from .desk import Desk
from .journal import Journal
from .settings import GatewaySettings

if TYPE_CHECKING:
    from .server import Server


class GrpcGateway(Flexible):
    """An outside program, in any language, as a module."""

    class Settings(GatewaySettings):
        pass

    settings: Settings

    @classmethod
    def ports(cls, settings: Settings) -> Ports:
        inputs = {input: [MESSAGE_TYPES[name] for name in names] for input, names in settings.reads.items()}
        return Ports([MESSAGE_TYPES[name] for name in settings.publishes], inputs)

    def setup(self) -> None:
        require_extra("grpc", "The gRPC gateway")
        self.available = False
        self._desk: Desk | None = None
        self._cleanup = ExitStack()

    def diagnose(self) -> list[str]:
        try:
            self._free_interface()
        except KinesyncError as error:
            return [str(error)]
        return []

    def start(self) -> None:
        if self.simulated:
            self.problem = (
                f"'{self.name}' is an outside program, which cannot be simulated, so it sends nothing here. "
                "Use `kinesync run`."
            )
            return
        self._server = self._listen()
        self._desk = Desk(self, self._open_journal())
        self._cleanup.callback(self._server.stop)
        self.background(self._server.calls.get, then=self._serve)

    def stop(self) -> None:
        self._cleanup.__exit__(*sys.exc_info())

    def receive(self, input: str, message: Message) -> None:
        if self._desk:
            self._desk.deliver(input, message)

    @every(hz=10)
    def watch(self) -> None:
        if desk := self._desk:
            desk.skip_stale()
            self.available = self.now - desk.last_heard < self.settings.patience
            absence = f"'{self.name}' is waiting for its program to connect to {self.settings.address}."
            self.problem = desk.problem if self.available else absence

    def _serve(self, call: Call) -> None:
        self.background(self._server.calls.get, then=self._serve)
        if self._desk:
            was_away = not self.available
            self._desk.serve(call)
            self.watch()
            if was_away and self.available and not isinstance(call.request, JoinRequest):
                self.log.info("The program of '%s' is connected again.", self.name)

    def _free_interface(self) -> str:
        """Tried with a plain socket, as gRPC does not say why it cannot listen."""
        settings = self.settings
        try:
            interface = interface_for(settings.listen)
            socket.create_server((interface, settings.port)).close()
        except (OSError, TypeError, ValueError) as error:
            match getattr(error, "errno", None):
                case errno.EADDRINUSE:
                    cause = "the port is taken. Stop what uses it, or set another 'port'."
                case errno.EACCES:
                    cause = "that port is not allowed. Set another 'port', above 1023."
                case _:
                    cause = "that is not this machine. Set 'listen' to its name or IPv4 address."
            raise KinesyncError(f"'{self.name}' cannot listen on {settings.address}: {cause}") from None
        return interface

    def _listen(self) -> "Server":
        from kinesync.credentials import credentials

        from .server import Server

        settings, access = self.settings, None
        address = f"{self._free_interface()}:{settings.port}"
        if settings.is_encrypted:
            access = credentials(settings.listen, settings.credentials)
            files = (access.certificate, access.token_file)
            self.log.info("The program of '%s' needs the certificate %s and the token %s.", self.name, *files)
        elif not is_loopback(settings.listen):
            self.log.warning("'encrypt' is false, so anyone on the network can join as '%s'.", self.name)
        try:
            return Server(address, access, self.losses)
        except RuntimeError:
            mend = "Set another 'port'" + ", or a new folder for 'credentials'" * bool(access)
            raise KinesyncError(f"'{self.name}' cannot listen on {settings.address}. {mend}.") from None

    def _open_journal(self) -> Journal:
        folder = self.recall("journal")
        if not folder or not Path(folder).is_dir():
            self.remember("journal", folder := tempfile.mkdtemp(prefix="kinesync-gateway-"))

        def remove_unless_crashing(error: type[BaseException] | None, *_: object) -> None:
            if error is None:
                shutil.rmtree(folder, ignore_errors=True)

        journal = Journal(Path(folder, "journal.sqlite"))
        self._cleanup.push(remove_unless_crashing)
        self._cleanup.callback(journal.close)
        return journal
