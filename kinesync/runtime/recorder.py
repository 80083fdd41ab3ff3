"""The module behind `--record`. Whatever befalls it, the run goes on and nothing recorded is overwritten."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ..bus.contract import STATES, UNRECORDED
from ..bus.layout import RECORDER
from ..errors import KinesyncError
from ..formats.losses import LinkLosses, losses_of
from ..formats.parts import part_path
from ..formats.recording import Recording, RecordingWriter
from ..messages import MESSAGE_TYPES, Audio, Message
from ..module import Module, every, on
from ..v1.control_pb2 import Status
from .inputs import Input
from .spec import ModuleSpec

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
_ROOM_TO_RESUME = 2_000_000
"""Bytes. With less, a new part would hardly be worth its file."""
_LONGEST_RESTART = 30.0
_MOST_STATES = 4096


class Recorder(Module):
    class Settings(Module.Settings):
        path: Path
        wiring: str
        seed: int
        replaces: str = ""
        """The fingerprint of the one file that may be overwritten: what lay at `path` before the run."""

    settings: Settings

    def start(self) -> None:
        path = self.settings.path
        self._writer: RecordingWriter | None = None
        self._part, self._origin = 1, self.now
        self._is_syncing = self._is_surveying = False
        self._noted: dict[tuple[str, str], LinkLosses] = {}
        self._states: dict[tuple[str, type[Message], str], Message] = {}
        is_restart = _fingerprint(path) not in ("", self.settings.replaces)
        try:
            self._open(self._rejoin() if is_restart else self._origin)
        except OSError as error:
            if not is_restart and error.errno not in _NO_ROOM:
                raise KinesyncError(f"cannot be written: {error.strerror}.", path) from None
            self._report(error)

    @on("all", *(kind for kind in MESSAGE_TYPES.values() if kind not in UNRECORDED))
    def write(self, message: Message) -> None:
        if type(message) in STATES:
            self._keep_state(message)
        if self._writer:
            with self._surviving_errors():
                self._writer.write(message)
        else:
            self.losses.lost += 1

    @every(hz=2)
    def flush(self) -> None:
        if self._writer:
            with self._surviving_errors():
                self._writer.flush()

    @every(hz=0.5)
    def tend(self) -> None:
        """Have the file reach the disk, or try to resume."""
        if not self._writer:
            # A device or a pipe has no place for a second part.
            with suppress(OSError):
                if (
                    not _is_special(self._path)
                    and shutil.disk_usage(self._path.parent).free > _ROOM_TO_RESUME
                ):
                    self._open(self.now)
        elif not (self.simulated or self._is_syncing or _is_special(self._path)):
            self._is_syncing = True
            self.background(
                partial(_sync, os.dup(self._file.fileno())), then=partial(self._synced, self._writer)
            )

    @every(hz=1)
    def ask_for_losses(self) -> None:
        if not (self.simulated or self._is_surveying):
            self._is_surveying = True
            self.background(self.survey, then=self._note_losses)

    def stop(self) -> None:
        if self._writer:
            with self._surviving_errors():
                self._writer.finish()
                self._file.close()

    @property
    def _path(self) -> Path:
        return part_path(self.settings.path, self._part)

    def _rejoin(self) -> float:
        """When the last part was last written. The sources have kept what they sent since."""
        now = self.now
        try:
            last = Recording(self.settings.path).parts()[-1]
        except KinesyncError:
            return now
        self._origin = last.origin
        written = last.path.stat().st_mtime
        return written if max(last.start, now - _LONGEST_RESTART) < written < now else now

    def _open(self, start: float) -> None:
        """Begin a part with the states in force, so that it makes sense by itself."""
        file, writer = self._create(), None
        try:
            writer = RecordingWriter(
                file,
                wiring=self.settings.wiring,
                seed=self.settings.seed,
                start=start,
                origin=None if start == self._origin else self._origin,
                scratch=None if _is_special(self._path) else self._path.parent,
            )
            for state in self._states.values():
                writer.write(state)
            writer.flush()
        except OSError:
            if writer:
                writer.abandon()
            file.close()
            if not _is_special(self._path):
                self._path.unlink()
            raise
        if self._part > 1 or self.problem:
            self.log.warning("The recording goes on in %s.", self._path)
        self._file, self._writer, self.problem = file, writer, ""
        self._noted.clear()

    def _create(self) -> BinaryIO:
        # Unbuffered, so that after an error it is known what the file holds.
        if self._part == 1 and self.settings.replaces and _fingerprint(self._path) == self.settings.replaces:
            return self._path.open("wb", buffering=0)
        while True:
            try:
                return self._path.open("xb", buffering=0)
            except FileExistsError:
                self._part += 1

    def _keep_state(self, state: Message) -> None:
        key = (state.envelope.source, type(state), state.body)
        self._states.pop(key, None)
        self._states[key] = state
        if len(self._states) > _MOST_STATES:
            del self._states[next(iter(self._states))]

    def _note_losses(self, statuses: list[Status]) -> None:
        """Only what has changed in this part, which in a healthy run is nothing after the first note."""
        self._is_surveying = False
        changed = [
            each for each in losses_of(statuses) if self._noted.get((each.module, each.source)) != each
        ]
        if changed and self._writer:
            self._noted |= {(each.module, each.source): each for each in changed}
            with self._surviving_errors():
                self._writer.note_losses(self.now, changed)

    def _synced(self, writer: RecordingWriter, error: OSError | None) -> None:
        self._is_syncing = False
        if error and writer is self._writer:
            self._give_up_part(error)

    @contextmanager
    def _surviving_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._give_up_part(error)

    def _give_up_part(self, error: OSError) -> None:
        assert self._writer
        writer, self._writer = self._writer, None
        self.losses.lost += writer.unwritten
        writer.abandon()
        with suppress(OSError):
            self._file.close()
        self._report(error)

    def _report(self, error: OSError) -> None:
        is_full = error.errno in _NO_ROOM
        cause = f"cannot be written: {'the disk is full' if is_full else error.strerror}."
        if self.simulated:
            raise KinesyncError(
                f"{cause} {'Make room, or record' if is_full else 'Record'} elsewhere.", self._path
            )
        mend = "Make room, and recording resumes" if is_full else "Recording resumes when it can,"
        self.problem = f"{self._path} {cause} The run goes on unrecorded. {mend} in a new file."


class SoundRecorder(Recorder):
    @on("all", Audio)
    def write_sound(self, audio: Audio) -> None:
        self.write(audio)


def _sync(descriptor: int) -> OSError | None:
    try:
        os.fsync(descriptor)
    except OSError as error:
        return None if error.errno in (errno.EINVAL, errno.ENOTSUP) else error
    finally:
        with suppress(OSError):
            os.close(descriptor)
    return None


def _is_special(path: Path) -> bool:
    with suppress(OSError):
        return not stat.S_ISREG(path.stat().st_mode)
    return False


def _fingerprint(path: Path) -> str:
    """It changes when the file is written, and is empty if there is none."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return "special" if _is_special(path) else f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"


def recorder_spec(
    path: Path, sources: tuple[str, ...], wiring: str, seed: int, *, sound: bool = False
) -> ModuleSpec:
    """A file that lies at `path` now will be replaced."""
    settings = {"path": str(path.absolute()), "wiring": wiring, "seed": seed, "replaces": _fingerprint(path)}
    use = f"{__name__}:{(SoundRecorder if sound else Recorder).__name__}"
    return ModuleSpec(RECORDER, use, settings, {"all": Input(sources)}, lossless=True)
