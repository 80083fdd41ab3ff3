"""Gesture packs: a zip of one JSON manifest and NumPy arrays, with no pickle."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np

from kinesync import KinesyncError
from kinesync.body import JOINTS, Motion
from kinesync.formats.files import LARGEST_DATA, replacing, require_file

from .classifier import Classifier
from .cycles import STANCE_SIZE, Cycle
from .profile import Profile
from .windows import RECIPES, Method

IDLE, UNKNOWN, OTHER = "idle", "unknown", "other"
BUILT_IN_PACK = "fitness/gestures.pack"
FORMAT_VERSION = 1

_MANIFEST = "pack.json"


@dataclass(frozen=True, eq=False)
class Take:
    """One example of a gesture."""

    label: str
    motion: Motion
    person: str = ""
    lead_in: float = 0.0
    """Seconds at its start that only set the scene, such as the end of another movement."""
    file: Path | None = None
    """Where it was read from, for messages. A pack does not keep it."""


@dataclass(frozen=True, eq=False)
class Pack:
    labels: tuple[str, ...]
    """The gestures, and `idle` and `other` if there were examples of those."""
    method: Method
    whole_body: Classifier
    upper_body: Classifier
    """For someone whose legs are unseen."""
    cycles: dict[str, Cycle]
    profiles: dict[str, Profile]
    takes: tuple[Take, ...] = ()
    """As they were given, so that the pack can be fitted again."""
    mirror: dict[str, bool] = field(default_factory=dict)
    """What the user chose, for the gestures that they chose it for."""
    movements: dict[str, str] = field(default_factory=dict)
    """The text of a movement file for each gesture."""
    credits: str = ""

    @property
    def gestures(self) -> tuple[str, ...]:
        return _gestures(self.labels)


def _gestures(labels: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(label for label in labels if label not in (IDLE, OTHER))


def save_pack(pack: Pack, path: Path, *, overwrite: bool = False) -> None:
    manifest = {
        "format": FORMAT_VERSION,
        "labels": pack.labels,
        "method": pack.method,
        "profiles": {
            gesture: {"reach": profile.reach, "duration": profile.duration, "held": profile.held}
            for gesture, profile in pack.profiles.items()
        },
        "mirror": pack.mirror,
        "credits": pack.credits,
        "takes": [{"label": take.label, "person": take.person} for take in pack.takes],
        "movements": pack.movements,
    }
    arrays = _named("whole_body", pack.whole_body) | _named("upper_body", pack.upper_body)
    for number, gesture in enumerate(pack.gestures):
        arrays |= _named(f"cycles/{number}", pack.cycles[gesture])
        arrays[f"profiles/{number}/postures"] = pack.profiles[gesture].postures.astype(np.float16)
    for number, take in enumerate(pack.takes):
        arrays[f"takes/{number}/times"] = take.motion.times
        arrays[f"takes/{number}/positions"] = take.motion.positions.astype(np.float32)
    with replacing(path, overwrite=overwrite) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same takes give the same bytes.
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(manifest, indent=1))
        for name, array in arrays.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), content.getvalue(), zipfile.ZIP_DEFLATED)


def _named(folder: str, arrays: Classifier | Cycle) -> dict[str, Any]:
    return {f"{folder}/{each.name}": getattr(arrays, each.name) for each in fields(arrays)}


def load_pack(path: Path) -> Pack:
    require_file(path, LARGEST_DATA)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_DATA:
                raise KinesyncError("over the limit of 2 GB once unpacked. Teach it from fewer takes.", path)
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] > FORMAT_VERSION:
                raise KinesyncError("made by a later version of Kinesync. Upgrade to open it.", path)
            return _read(archive, manifest)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        TypeError,
        ValueError,
        RuntimeError,
    ) as error:
        cause = f"not a gesture pack, or a damaged one ({error}). Make one with: kinesync teach"
        raise KinesyncError(cause, path) from None


def _read(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> Pack:
    def array(name: str, *shape: int | None) -> Any:
        content = io.BytesIO(archive.read(f"{name}.npy"))
        np.lib.format.read_magic(content)
        found, fortran, kind = np.lib.format.read_array_header_1_0(content)
        fits = len(found) == len(shape) and all(
            size in (None, n) for size, n in zip(shape, found, strict=True)
        )
        if not fits or kind.kind not in "fi":
            raise ValueError(f"{name} has the shape {found}, not {shape}")
        # Unlike `np.load`, this cannot be talked into allocating more than the file holds.
        return np.frombuffer(content.read(), kind).reshape(found, order="F" if fortran else "C")

    def classifier(name: str) -> Classifier:
        size = len(RECIPES[method].sources)
        projection = array(f"{name}/projection", size, None)
        read = Classifier(
            centre=array(f"{name}/centre", size),
            projection=projection,
            prototypes=array(f"{name}/prototypes", None, projection.shape[1]),
            first_prototypes=array(f"{name}/first_prototypes", len(labels)),
            reach=array(f"{name}/reach", len(labels)),
        )
        read.distances(read.centre[None])  # Fails now, rather than live, if the parts do not fit.
        return read

    def profile(number: int, about: dict[str, Any]) -> Profile:
        postures = array(f"profiles/{number}/postures", None, len(RECIPES[method].posture_columns))
        reach, duration = float(about["reach"]), float(about["duration"])
        if not (len(postures) and reach > 0 and duration >= 0):
            raise ValueError(f"profile {number} is empty")
        return Profile(postures.astype(np.float32), reach, duration, bool(about["held"]))

    labels, method = tuple(map(str, manifest["labels"])), manifest["method"]
    cycles = {
        gesture: Cycle(
            depth_axis=array(f"cycles/{number}/depth_axis", STANCE_SIZE),
            side_axis=array(f"cycles/{number}/side_axis", STANCE_SIZE // 2),
        )
        for number, gesture in enumerate(_gestures(labels))
    }
    takes = []
    for number, about in enumerate(manifest["takes"]):
        times = array(f"takes/{number}/times", None)
        positions = array(f"takes/{number}/positions", len(times), len(JOINTS), 3).astype(float)
        takes.append(Take(str(about["label"]), Motion(times, positions), str(about["person"])))
    return Pack(
        labels=labels,
        method=method,
        whole_body=classifier("whole_body"),
        upper_body=classifier("upper_body"),
        cycles=cycles,
        profiles={name: profile(n, manifest["profiles"][name]) for n, name in enumerate(_gestures(labels))},
        takes=tuple(takes),
        mirror=dict(manifest["mirror"]),
        movements=dict(manifest["movements"]),
        credits=str(manifest["credits"]),
    )
