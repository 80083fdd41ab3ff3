"""Which two bodies the arguments of `kinesync synchrony` mean."""

import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from kinesync.errors import KinesyncError
from kinesync.formats.files import is_same_file
from kinesync.formats.motion import MOTION_SUFFIXES
from kinesync.formats.recording import Recording
from kinesync.measures.wired import Wired
from kinesync.messages import Skeleton

_USUAL_PAIRS = (["partner", "agent"], ["a", "b"])

_log = logging.getLogger("kinesync.synchrony")


class Source(NamedTuple):
    path: Path
    body: str | None

    def __str__(self) -> str:
        return f"'{self.body}' in {self.path}" if self.body else str(self.path)


def find_sources(a: Path, b: Path | None, body_a: str | None, body_b: str | None) -> tuple[Source, Source]:
    if not b and a.is_dir():
        a, b = _take_file(a, "a"), _take_file(a, "b")
    if _is_recording(a) and is_same_file(a, b or a):
        body_a, body_b = _two_bodies(a, body_a, body_b)
    elif not b:
        raise KinesyncError("only a recording (.mcap) holds two bodies. Name a second file.", a)
    b = b or a
    return Source(a, body_a or _one_body(a, "--body-a")), Source(b, body_b or _one_body(b, "--body-b"))


def _is_recording(path: Path) -> bool:
    return path.suffix.lower() == ".mcap"


def _take_file(folder: Path, name: str) -> Path:
    named = (path for path in folder.glob("*") if path.stem.lower() == name)
    files = [path for path in named if path.suffix.lower() in MOTION_SUFFIXES]
    if len(files) != 1:
        cause = f"a take has one motion file named {name}, and this folder has {len(files) or 'none'}."
        raise KinesyncError(f"{cause} Name the two files instead.", folder)
    return files[0]


def _bodies(path: Path) -> dict[str, str]:
    """Each body's name, under the name that chooses it. Bodies that share a name go by their modules."""
    recording = Recording(path)
    seen = {(each.envelope.source, each.body) for each in recording if isinstance(each, Skeleton)}
    copiers = Wired(recording.wiring).copiers
    seen = {(module, body) for module, body in seen if module not in copiers}
    if not seen:
        raise KinesyncError("this recording holds no skeletons.", path)
    counts = Counter(body for _, body in seen)
    return dict(sorted((body if counts[body] == 1 else module, body) for module, body in seen))


def _require_one_partner(path: Path, bodies: dict[str, str], flag: str) -> None:
    """After a person has joined by camera, the module `partner` is only their stand-in."""
    modules = [module for module, body in bodies.items() if body == "partner"]
    if len(modules) > 1:
        cause = f"'partner' came from several modules: {_listed(modules)}."
        raise KinesyncError(f"{cause} Choose with {flag} NAME.", path)


def _listed(bodies: Iterable[str]) -> str:
    return ", ".join(map(repr, bodies))


def _two_bodies(path: Path, a: str | None, b: str | None) -> tuple[str, str]:
    if a and b:
        return a, b
    bodies = _bodies(path)
    if len(bodies) == 1:
        raise KinesyncError(f"it holds only the body {_listed(bodies)}. Name a second file.", path)
    pair = next((pair for pair in _USUAL_PAIRS if set(pair) <= set(bodies)), list(bodies))
    if len(pair) != 2:
        cause = f"it holds several bodies: {_listed(bodies)}."
        raise KinesyncError(f"{cause} Choose two with --body-a and --body-b.", path)
    first, second = pair
    chosen_a = a or (second if b == first else first)
    chosen_b = b or (first if chosen_a == second else second)
    for given, chosen, flag in ((a, chosen_a, "--body-a"), (b, chosen_b, "--body-b")):
        if not given and chosen == "partner":
            _require_one_partner(path, bodies, flag)
    return chosen_a, chosen_b


def _one_body(path: Path, flag: str) -> str | None:
    if not _is_recording(path):
        return None
    bodies = _bodies(path)
    if len(bodies) == 1:
        return next(iter(bodies))
    _require_one_partner(path, bodies, flag)
    if "partner" not in bodies:
        raise KinesyncError(f"it holds several bodies: {_listed(bodies)}. Choose with {flag} NAME.", path)
    _log.warning("%s: taking 'partner' from %s. Choose with %s NAME.", path, _listed(bodies), flag)
    return "partner"
