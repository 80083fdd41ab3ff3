"""A certificate with its key, and TLS with them."""

import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from kinesync import KinesyncError
from kinesync.formats.files import LARGEST_DOCUMENT, require_file


@dataclass(frozen=True)
class Identity:
    certificate: Path
    private_key: Path
    names: tuple[str, ...]
    """The host names that it is valid for, and then the addresses."""

    @classmethod
    def read(cls, certificate: Path, private_key: Path | None) -> Self:
        """With no `private_key`, the certificate's file holds that too."""
        private_key = private_key or certificate
        for file in (certificate, private_key):
            require_file(file, LARGEST_DOCUMENT)
        identity = cls(certificate, private_key, _names_in(certificate))
        identity.context(lambda: None)
        return identity

    def context(self, on_malformed: Callable[[], None]) -> ssl.SSLContext:
        class Session(ssl.SSLObject):
            """asyncio tells nobody of a handshake that fails."""

            def do_handshake(self) -> None:
                try:
                    super().do_handshake()
                except ssl.SSLError as error:
                    # With an alert, a browser turns down a certificate that it does not know yet.
                    if error.errno == ssl.SSL_ERROR_SSL and "ALERT" not in str(error.reason):
                        on_malformed()
                    raise

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.sslobject_class = Session
        try:
            context.load_cert_chain(self.certificate, self.private_key, password="")  # Never a prompt.
        except ssl.SSLError:
            raise KinesyncError(
                f"this holds no private key that fits {self.certificate.name}. "
                "Set 'private_key' to the certificate's own, in PEM format and with no passphrase.",
                self.private_key,
            ) from None
        return context


def _names_in(file: Path) -> tuple[str, ...]:
    from cryptography import x509

    try:
        certificate = x509.load_pem_x509_certificate(file.read_bytes())
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except ValueError:
        raise KinesyncError("this holds no certificate. Save it in PEM format.", file) from None
    except x509.ExtensionNotFound:
        return ()
    found = [*names.get_values_for_type(x509.DNSName), *names.get_values_for_type(x509.IPAddress)]
    return tuple(name for each in found if ":" not in (name := str(each).lower()))  # The stage is IPv4.
