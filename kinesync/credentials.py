"""A self-signed certificate and an access token, for whatever serves a network."""

from __future__ import annotations

import hashlib
import ipaddress
import re
import secrets
import socket
import ssl
import struct
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from .bus.layout import is_loopback
from .errors import KinesyncError
from .extras import require_extra
from .formats.files import replacing

if TYPE_CHECKING:
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

_LIFETIME = timedelta(days=820)
"""Safari refuses a certificate that lasts over 825 days."""
_MARGIN = timedelta(days=1)
"""For a device whose clock is behind, and a run that starts just before the end."""
_TOKEN = re.compile(r"[\w-]{16,200}", re.ASCII)
_NAME = re.compile(r"[\w.-]{1,253}", re.ASCII)
_SIOCGIFADDR = 0x8915


@dataclass(frozen=True)
class Credentials:
    certificate: Path
    private_key: Path
    token: str = field(repr=False)
    token_file: Path


def credentials(host: str, folder: Path | None = None) -> Credentials:
    """What is kept in `folder`, or else in the user's own, and made on first use.

    The certificate is valid for `host` (0.0.0.0 stands for this machine's addresses), for loopback and for
    the machine's name. It is replaced only once it has expired or lacks one of those. The token stays.
    """
    require_extra("network", "Serving a network")
    from filelock import FileLock

    names = _names_for(host)
    folder = folder or user_data_path("kinesync", appauthor=False) / "credentials"
    certificate, private_key, token = folder / "certificate.pem", folder / "private-key.pem", folder / "token"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            _keep_valid(certificate, _key_in(private_key), names)
            return Credentials(certificate, private_key, _token_in(token), token)
    except OSError as error:
        cause = f"credentials cannot be kept here: {error.strerror}. Make it a folder that you may write to."
        raise KinesyncError(cause, folder) from None


def fingerprint(certificate: Path) -> str:
    """The SHA-256 of a PEM file's first certificate, as browsers show it."""
    found = re.search(f"{ssl.PEM_HEADER}.*?{ssl.PEM_FOOTER}", certificate.read_text("latin-1"), re.DOTALL)
    if not found:
        raise KinesyncError("this holds no certificate. Save it in PEM format.", certificate)
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(found[0])).digest().hex(":").upper()


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses beyond loopback, the likeliest to be reachable first."""
    found: list[str] = []
    with suppress(OSError, UnicodeError):
        if sys.platform == "linux":  # There the machine's name often stands for loopback alone.
            found = _interface_addresses()
        else:
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return [address for address in dict.fromkeys(found) if not is_loopback(address)]


def _interface_addresses() -> list[str]:
    import fcntl

    routes = map(str.split, Path("/proc/net/route").read_text().splitlines()[1:])
    # An interface that is down has no route, and the one with the default route sorts first.
    interfaces = [interface for interface, *_ in sorted(routes, key=lambda route: route[1])]
    found = []
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        for interface in interfaces:
            with suppress(OSError):
                answer = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("256s", interface.encode()))
                found.append(socket.inet_ntoa(answer[20:24]))
    return found


def _names_for(host: str) -> set[x509.GeneralName]:
    hosts = own_addresses() if host == "0.0.0.0" else [host]
    if _general_name(host) is None:
        raise KinesyncError(f"'{host}' is neither an IP address nor a host name. Write it without a port.")
    return {
        name
        for each in (*hosts, "localhost", "127.0.0.1", socket.gethostname())
        if (name := _general_name(each))
    }


def _general_name(host: str) -> x509.GeneralName | None:
    from cryptography import x509

    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.lower()) if _NAME.fullmatch(host) else None


def _token_in(file: Path) -> str:
    with suppress(FileNotFoundError):
        if _TOKEN.fullmatch(token := file.read_text("latin-1").strip()):
            return token
    _write(file, (token := secrets.token_urlsafe(18)).encode(), 0o600)
    return token


def _key_in(file: Path) -> EllipticCurvePrivateKey:
    """It outlasts certificates, so a process that reads the two files during a renewal still gets a pair."""
    from cryptography.hazmat.primitives import serialization as formats
    from cryptography.hazmat.primitives.asymmetric import ec

    with suppress(FileNotFoundError, ValueError, TypeError):
        if isinstance(
            kept := formats.load_pem_private_key(file.read_bytes(), None), ec.EllipticCurvePrivateKey
        ):
            return kept
    key = ec.generate_private_key(ec.SECP256R1())
    _write(
        file,
        key.private_bytes(formats.Encoding.PEM, formats.PrivateFormat.PKCS8, formats.NoEncryption()),
        0o600,
    )
    return key


def _keep_valid(file: Path, key: EllipticCurvePrivateKey, names: set[x509.GeneralName]) -> None:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization

    now = datetime.now(UTC)
    with suppress(FileNotFoundError, ValueError, x509.ExtensionNotFound):
        kept = x509.load_pem_x509_certificate(file.read_bytes())
        covered = set(kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        is_current = kept.not_valid_before_utc <= now < kept.not_valid_after_utc - _MARGIN
        if is_current and names <= covered and kept.public_key() == key.public_key():
            return
        names = names | covered  # Or two servers with different hosts would replace it in turn.
    # Clients look a trusted root up by its subject, so no two should share one.
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"Kinesync {secrets.token_hex(4)}")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(sorted(names, key=str)), critical=False)
        # Whoever trusts it trusts these names alone, since it can sign for no other.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    _write(file, certificate.public_bytes(serialization.Encoding.PEM), 0o644)


def _write(file: Path, content: bytes, mode: int) -> None:
    with replacing(file, overwrite=True) as scratch:
        scratch.touch(mode)
        scratch.write_bytes(content)
