"""What the stage serves over HTTP: the page's bundle, and avatars."""

from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Response

from kinesync import KinesyncError
from kinesync.formats.files import require_file

BUNDLE = Path(__file__).with_name("static")

_LARGEST_AVATAR = 200_000_000
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
        "img-src 'self' blob: data:; connect-src 'self' blob: data:; "  # Avatars unpack their own textures.
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Connection": "close",
}


def require_bundle() -> None:
    if not (BUNDLE / "index.html").is_file():
        raise KinesyncError(
            "the stage's page is not built. In the checkout, run 'pip install -e .', "
            "or with Node, 'npm ci --prefix web && npm run build --prefix web'.",
            BUNDLE,
        )


def read_bundle() -> dict[str, bytes]:
    require_bundle()
    return {file.name: file.read_bytes() for file in BUNDLE.iterdir() if file.suffix in _CONTENT_TYPES}


def respond(status: HTTPStatus, name: str, content: bytes) -> Response:
    kind = _CONTENT_TYPES.get(Path(name).suffix, "application/octet-stream")
    headers = Headers({"Content-Type": kind, "Content-Length": str(len(content)), **_HEADERS})
    return Response(status, status.phrase, headers, content)


class Avatars:
    """Bodies' files, under addresses that give no path away."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        for path in paths.values():
            _require_avatar(path)
        self._paths = paths
        self.addresses = {body: f"avatars/{number}" for number, body in enumerate(paths)}

    def read(self) -> dict[str, bytes]:
        return {self.addresses[body]: path.read_bytes() for body, path in self._paths.items()}


def _require_avatar(path: Path) -> None:
    require_file(path, _LARGEST_AVATAR)
    with path.open("rb") as file:
        head = file.read(64)
    if not head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"glTF", b"{")):
        raise KinesyncError("this is neither VRM nor glTF. Export it as .vrm or .glb, as Blender can.", path)
