"""The key that a platform's machines share, and ZeroMQ CURVE with it."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import zmq
from pydantic import field_validator
from zmq.utils import z85

from ..errors import KinesyncError
from ..formats.files import replacing
from ..formats.yaml_document import YamlDocument
from ..schema import Schema

FORMAT_VERSION = 1
_SIZE = 32
_PREAMBLE = "# Whoever has this file can read and steer the platform. Keep it out of version control.\n"


class _KeyFile(Schema):
    version: int
    secret: str

    @field_validator("version")
    @classmethod
    def _is_known(cls, version: int) -> int:
        if version != FORMAT_VERSION:
            raise ValueError(
                f"this Kinesync reads keys of version {FORMAT_VERSION}, not {version}. Upgrade it"
            )
        return version

    @field_validator("secret")
    @classmethod
    def _is_whole(cls, secret: str) -> str:
        if len(secret) != 2 * _SIZE or set(secret.lower()) - set("0123456789abcdef"):
            raise ValueError("the secret is damaged. Copy the file again from the machine that made it")
        return secret


@dataclass(frozen=True)
class Key:
    """Both ends of a link use the one pair, so each proves to the other that it holds the file."""

    secret: bytes = field(repr=False)

    @property
    def public(self) -> bytes:
        return bytes(zmq.curve_public(self.secret))

    @property
    def fingerprint(self) -> str:
        """For people to compare. It gives nothing away."""
        return hashlib.sha256(self.public).hexdigest()[:8]

    def secure_caller(self, socket: zmq.Socket[bytes]) -> None:
        socket.curve_secretkey = self.secret
        socket.curve_publickey = socket.curve_serverkey = self.public

    def secure_listener(self, context: zmq.Context[Any], socket: zmq.Socket[bytes]) -> Callable[[], None]:
        """Returns what ends the thread that checks callers."""
        from zmq.auth.thread import ThreadAuthenticator  # It brings asyncio, which few processes need.

        authenticator = ThreadAuthenticator(context)
        authenticator.start()
        authenticator.configure_curve_callback("*", self)
        socket.curve_secretkey = self.secret
        socket.curve_server = True
        return authenticator.stop

    def callback(self, _domain: str, caller: bytes) -> bool:
        """What pyzmq asks of each caller's public key."""
        return secrets.compare_digest(caller, self.public)


def make_keys(path: Path, *, overwrite: bool) -> None:
    with replacing(path, overwrite=overwrite) as scratch:
        scratch.touch(mode=0o600)
        text = f'{_PREAMBLE}version: {FORMAT_VERSION}\nsecret: "{secrets.token_hex(_SIZE)}"\n'
        scratch.write_text(text, "ascii")


def read_keys(path: Path, wiring: Path) -> Key:
    if not path.exists():
        raise KinesyncError(
            "links between machines need this key file. If another machine has it, copy it here: "
            f"all need the same one. If none has, make it with `kinesync keys {wiring}`. "
            "To do without, write 'encrypt: false' in the wiring.",
            path,
        )
    return Key(z85.encode(bytes.fromhex(YamlDocument.read(path).validate(_KeyFile).secret)))
