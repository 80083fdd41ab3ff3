"""Gesture packs: a zip of one JSON manifest and NumPy arrays, with no pickle."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from kinesync import KinesyncError
from kinesync.body import JOINTS, Motion
from kinesync.formats.files import LARGEST_DATA, replacing, require_file

from .classifier import Classifier
from .cycles import STANCE_SIZE, Cycle
from .windows import SUMMARY_SIZE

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


@dataclass(frozen=True, eq=False)
class Pack:
    labels: tuple[str, ...]
    """The gestures, and `other` if there were examples of what is none of them."""
    classifier: Classifier
    cycles: dict[str, Cycle]
    takes: tuple[Take, ...] = ()
    """Kept so that the pack can be fitted again."""
    credits: str = ""

    @property
    def gestures(self) -> tuple[str, ...]:
        return tuple(label for label in self.labels if label != OTHER)


def save_pack(pack: Pack, path: Path, *, overwrite: bool = False) -> None:
    manifest = {
        "format": FORMAT_VERSION,
        "labels": pack.labels,
        "credits": pack.credits,
        "takes": [{"label": t.label, "person": t.person, "lead_in": t.lead_in} for t in pack.takes],
    }
    arrays = _named("classifier", pack.classifier)
    for number, gesture in enumerate(pack.gestures):
        arrays |= _named(f"cycles/{number}", pack.cycles[gesture])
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
    return {f"{folder}/{field.name}": getattr(arrays, field.name) for field in fields(arrays)}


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

    labels = tuple(map(str, manifest["labels"]))
    projection = array("classifier/projection", SUMMARY_SIZE, None)
    classifier = Classifier(
        centre=array("classifier/centre", SUMMARY_SIZE),
        projection=projection,
        prototypes=array("classifier/prototypes", None, projection.shape[1]),
        first_prototypes=array("classifier/first_prototypes", len(labels)),
        reach=array("classifier/reach", len(labels)),
        softness=array("classifier/softness"),
    )
    classifier.distances(classifier.centre[None])  # Fails now, rather than live, if the parts do not fit.
    cycles = {
        gesture: Cycle(
            depth_axis=array(f"cycles/{number}/depth_axis", STANCE_SIZE),
            side_axis=array(f"cycles/{number}/side_axis", STANCE_SIZE // 2),
        )
        for number, gesture in enumerate(label for label in labels if label != OTHER)
    }
    takes = []
    for number, about in enumerate(manifest["takes"]):
        times = array(f"takes/{number}/times", None)
        positions = array(f"takes/{number}/positions", len(times), len(JOINTS), 3).astype(float)
        takes.append(Take(about["label"], Motion(times, positions), about["person"], about["lead_in"]))
    return Pack(labels, classifier, cycles, tuple(takes), str(manifest["credits"]))
