"""Where the stage listens, and whom it lets in."""

import hmac
import ipaddress
import logging
import re
import socket
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import parse_qs

from websockets.http11 import Request

from kinesync import KinesyncError
from kinesync.bus.layout import interface_for, is_loopback, is_this_machine
from kinesync.credentials import credentials, fingerprint, own_addresses
from kinesync.extras import require_extra

from .tls import Identity

DEFAULT_PORT = 5463
"""KINE on a telephone's keys."""
LOOPBACK = "127.0.0.1"

_EVERYWHERE = "0.0.0.0"
# Any port will do, since a tunnel may forward from another.
_HOST = re.compile(r"(?:\[([0-9a-f:]+)\]|([\w.-]+))(?::\d+)?", re.ASCII)
_COOKIE_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Access:
    """As it comes, plain HTTP for this machine alone."""

    interface: str = LOOPBACK
    host: str = LOOPBACK
    """What the link names."""
    names: tuple[str, ...] = ()
    """Patterns for what else a browser may call this machine."""
    identity: Identity | None = None
    token: str = field(default="", repr=False)

    @property
    def scheme(self) -> str:
        return "https" if self.identity else "http"

    def link(self, port: int, folder: str = "/") -> str:
        return f"{self.scheme}://{self.host}:{port}{folder}" + (f"?token={self.token}" if self.token else "")

    def listen(self, port: int | None, earlier: int | None = None) -> socket.socket:
        """A named port or an error. With none, or 0, the `earlier` one is tried first."""
        wishes = [port] if port else [earlier, DEFAULT_PORT if port is None else None, 0]
        for wish in (each for each in wishes if each is not None):
            try:
                return socket.create_server((self.interface, wish))
            except OSError as error:
                reason = str(error.strerror).partition(" (")[0].lower()
        raise KinesyncError(
            f"the stage cannot listen on port {port}: {reason}. "
            "Set 'port' to another, or leave it out to have a free one chosen."
        )

    def is_own_page(self, request: Request) -> bool:
        """Host rules out a foreign name that resolves to this machine, and the rest every page but ours."""
        headers, hosts = request.headers, request.headers.get_all("Host")
        if len(hosts) != 1 or not self._is_called(hosts[0].lower()):
            return False
        if any(origin != f"{self.scheme}://{hosts[0]}" for origin in headers.get_all("Origin")):
            return False
        # A script or a picture that another page embeds comes with no Origin. A link to us is welcome.
        is_foreign = not {"same-origin", "none"}.issuperset(headers.get_all("Sec-Fetch-Site"))
        return not is_foreign or headers.get_all("Sec-Fetch-Dest") == ["document"]

    def has_token(self, request: Request) -> bool:
        cookies = (each.strip() for line in request.headers.get_all("Cookie") for each in line.split(";"))
        offered = [
            value for name, _, value in (c.partition("=") for c in cookies) if name == self._cookie_name
        ]
        offered += parse_qs(request.path.partition("?")[2]).get("token", [])
        own = self.token.encode()
        return not own or any(hmac.compare_digest(each.encode(errors="replace"), own) for each in offered)

    @property
    def cookie(self) -> str:
        """Lets the page drop the token from its address, where onlookers could read it."""
        rules = f"Path=/; Max-Age={_COOKIE_SECONDS}; Secure; HttpOnly; SameSite=Lax"
        return f"{self._cookie_name}={self.token}; {rules}"

    def explain(self, log: logging.Logger) -> None:
        if self.identity:
            log.info(
                "The stage uses HTTPS, and lets in whoever has its link. A browser that does not know the "
                "certificate warns once. Go on if it shows this SHA-256 fingerprint:\n%s",
                fingerprint(self.identity.certificate),
            )

    @property
    def _cookie_name(self) -> str:
        """Cookies know no ports, so two users' stages on one machine need a name each."""
        return f"__Host-kinesync-{hmac.digest(self.token.encode(), b'name', 'sha256')[:4].hex()}"

    def _is_called(self, host: str) -> bool:
        if not (found := _HOST.fullmatch(host)):
            return False
        name = found[1] or found[2]
        if is_loopback(name) or any(fnmatchcase(name, pattern) for pattern in self.names):
            return True
        # No other site can pose as a bare address, and behind a router or a container ours is not known.
        return bool(self.token) and _is_address(name)


def own_identity(listen: str, certificate: Path | None, private_key: Path | None) -> Identity | None:
    """The user's certificate, if any. Raises `KinesyncError` for settings that cannot work here."""
    if not is_this_machine(listen):
        choices = ", ".join([*own_addresses(), f"or {_EVERYWHERE} for all"]).removeprefix("or ")
        raise KinesyncError(
            f"the stage cannot listen on '{listen}', which is no IPv4 address or name of this machine. "
            f"Set 'listen' to {choices}."
        )
    if certificate or not is_loopback(listen):
        require_extra("network", "A stage with HTTPS")
    return Identity.read(certificate, private_key) if certificate else None


def access_for(
    listen: str, certificate: Path | None = None, private_key: Path | None = None, *, purpose: str = "stage"
) -> Access:
    """HTTPS and a token, unless the stage stays on loopback and was given no certificate.

    Each `purpose` has a token of its own.
    """
    own, interface = own_identity(listen, certificate, private_key), interface_for(listen)
    if is_loopback(listen) and not own:
        return Access(interface, interface)
    kept = credentials(listen)
    machine = socket.gethostname().lower()
    host = listen
    if listen == _EVERYWHERE:
        certified = [name for name in (own.names if own else ()) if "*" not in name and not is_loopback(name)]
        host = [*certified, *own_addresses(), machine][0]
    identity = own or Identity.read(kept.certificate, kept.private_key)
    names = (listen.lower(), machine, f"{machine}.local", *identity.names)
    # Visitors are handed the link, so it must not open what else the user's token does.
    token = hmac.digest(kept.token.encode(), purpose.encode(), "sha256")[:16].hex()
    return Access(interface, host, names, identity, token)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
