"""A study's data folder. Anyone may read it at any time, and one process at a time may change it."""

import hashlib
import logging
import shutil
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import KinesyncError, suggest
from .answers import checked_id, folded_id
from .changes import revised
from .durable import append_line, explaining_failure, sync_folder, write_whole
from .events import Arrived, read_events
from .model import Study
from .snapshot import SNAPSHOT, Snapshot, read_snapshot, take_snapshot
from .visit import LOG, Visit

_LOCK = ".lock"
_DELETED = "deleted"
"""The file that stands for a deleted visit. It holds the id's digest."""
_DELETING = "deleting"
"""Its name until all else is gone."""

_log = logging.getLogger(__name__)


class Store:
    """For reading. It needs only the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.results = self.folder / "results"
        """Where whatever is derived from the visits belongs. Deleting a participant empties it."""
        self._snapshot = snapshot = read_snapshot(folder)
        self.study, self.schedule = snapshot.study, snapshot.schedule
        self.simulated, self.changes = snapshot.simulated, snapshot.changes

    def visits(self) -> list[Visit]:
        """As they are on the disk now, in the order in which they began."""
        visits = []
        for folder in self._visit_folders():
            if not _tombstone(folder) and (events := read_events(folder / LOG)):
                visits.append(visit := Visit(folder, self._snapshot, events))
                if visit.simulated != self.simulated:
                    cause = f"this visit is {_kind(visit.simulated)}, among {_kind(self.simulated)} ones."
                    raise KinesyncError(f"{cause} Move it out of the folder.", folder)
        return visits

    def visit_of(self, participant: str) -> Visit:
        visits = self.visits()
        for visit in visits:
            if visit.is_of(participant):
                return visit
        if self.was_deleted(participant):
            raise KinesyncError(f"'{participant}' has been deleted.", self.folder)
        hint = suggest(participant, [visit.participant for visit in visits])
        raise KinesyncError(f"there is no participant '{participant}'. {hint}", self.folder)

    def free_places(self) -> list[int]:
        """A visit that was deleted or ended early gives its place back, which restores the balance."""
        taken = {visit.place for visit in self.visits() if visit.progress != "ended"}
        return [place for place in range(1, len(self.schedule.orders) + 1) if place not in taken]

    def deletions(self) -> int:
        return len(self._tombstones())

    def was_deleted(self, participant: str) -> bool:
        digests = {path.read_bytes().strip() for path in self._tombstones()}
        return bool(digests) and self._digest(participant).encode() in digests

    def _visit_folders(self) -> list[Path]:
        folders = (path for path in self.folder.glob("visits/*") if path.name.isdecimal() and path.is_dir())
        return sorted(folders, key=lambda path: int(path.name))

    def _last_number(self) -> int:
        return max((int(path.name) for path in self._visit_folders()), default=0)

    def _tombstones(self) -> list[Path]:
        return [path for path in map(_tombstone, self._visit_folders()) if path]

    def _digest(self, participant: str) -> str:
        """Slow to compute, so that a name is hard to find by trying."""
        name, salt = folded_id(participant).encode(errors="replace"), self._snapshot.salt.encode()
        return hashlib.pbkdf2_hmac("sha256", name, salt, 200_000).hex()


class OpenStore(Store):
    """For the one process that holds the folder. Get it from `open_store` or `hold_store`."""

    def next_order(self) -> tuple[str, ...]:
        return self.schedule.orders[self._next_place() - 1]

    def begin_visit(self, participant: str) -> Visit:
        """At the first free place."""
        participant = checked_id(participant)
        for visit in self.visits():
            if visit.is_of(participant):
                mend = "Resume that visit, or choose" if visit.progress == "unfinished" else "Choose"
                raise KinesyncError(f"the id '{visit.participant}' is taken. {mend} another id.")
        if self.was_deleted(participant):
            raise KinesyncError(f"the id '{participant}' was a deleted participant's. Choose another id.")
        place, folder = self._next_place(), self.folder / "visits" / f"{self._last_number() + 1:04}"
        order = self.schedule.orders[place - 1]
        arrived = Arrived(participant=participant, place=place, order=order, simulated=self.simulated)
        with explaining_failure(folder):
            folder.mkdir(parents=True)
        append_line(folder / LOG, arrived.model_dump_json())
        sync_folder(folder.parent)
        sync_folder(self.folder)
        return Visit(folder, self._snapshot, [arrived])

    def delete(self, visit: Visit) -> None:
        """One write makes it so. If a kill then interrupts, whoever next holds the folder finishes."""
        write_whole(visit.folder / _DELETING, self._digest(visit.participant) + "\n")
        self._finish_deleting()

    def _next_place(self) -> int:
        if not (places := self.free_places()):
            cause = f"all {len(self.schedule.orders)} places are taken."
            raise KinesyncError(f"{cause} Raise 'participants', and run the study again.", self.study.path)
        return places[0]

    def _finish_deleting(self) -> None:
        for mark in self._tombstones():
            if mark.name == _DELETING:
                for folder in (self.results, mark.parent):
                    _empty(folder, but=mark)
                with explaining_failure(mark):
                    mark.replace(mark.with_name(_DELETED))


@contextmanager
def open_store(folder: Path, study: Study, *, simulated: bool) -> Iterator[OpenStore]:
    """Hold the folder to add visits. It is made if need be, and takes any harmless change to the study."""
    now = take_snapshot(study, simulated=simulated)
    _require_fit(folder)
    with _locked(folder):
        if (folder / SNAPSHOT).exists():
            _bring_up_to_date(OpenStore(folder), now)
        else:
            now.write(folder)
        store = OpenStore(folder)
        store.study = study  # Its settings as they were read, and not as JSON gives them back.
        yield store


@contextmanager
def hold_store(folder: Path) -> Iterator[OpenStore]:
    """Hold a folder that exists, whatever has become of the study's file."""
    read_snapshot(folder)
    with _locked(folder):
        store = OpenStore(folder)
        store._finish_deleting()
        yield store


def _bring_up_to_date(store: OpenStore, now: Snapshot) -> None:
    store._finish_deleting()
    before = store._snapshot
    now = now.model_copy(update={"salt": before.salt})
    if store.visits():
        if now.simulated != before.simulated:
            cause = f"it holds {_kind(before.simulated)} visits, and {_kind(now.simulated)} ones cannot join."
            raise KinesyncError(f"{cause} Name another folder with --data.", store.folder)
        now = revised(before, now, after_visit=store._last_number())
    if now != before:
        now.write(store.folder)
    for change in now.changes[len(before.changes) :]:
        _log.warning("The study has changed, which is noted: %s.", textwrap.shorten(change.what, 200))


def _require_fit(folder: Path) -> None:
    if folder.is_file():
        raise KinesyncError("this is a file. Name a folder with --data.", folder)
    with explaining_failure(folder):
        folder.mkdir(parents=True, exist_ok=True)
        names = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    if names and SNAPSHOT not in names:
        mend = "Restore it from a copy" if "visits" in names else "Name a new folder with --data"
        raise KinesyncError(f"this folder holds other files, and no {SNAPSHOT}. {mend}.", folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with ExitStack() as held:
        with explaining_failure(folder):
            try:
                # The system frees the lock when its holder dies.
                held.enter_context(FileLock(folder / _LOCK, blocking=False, thread_local=False))
            except Timeout:
                cause = "another `kinesync study` is using this folder. Stop it first, or use its page."
                raise KinesyncError(cause, folder) from None
        yield


def _empty(folder: Path, *, but: Path) -> None:
    try:
        for path in list(folder.iterdir()) if folder.is_dir() else ():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path != but:
                path.unlink()
    except OSError as error:
        cause = f"cannot be deleted: {error.strerror}. Close whatever has it open, and try again."
        raise KinesyncError(cause, error.filename or folder) from None
    sync_folder(folder)


def _tombstone(folder: Path) -> Path | None:
    return next((folder / name for name in (_DELETING, _DELETED) if (folder / name).exists()), None)


def _kind(simulated: bool) -> str:
    return "simulated" if simulated else "real"
