"""The run folder, where one machine's modules list their addresses and so find each other."""

import getpass
import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from ..errors import KinesyncError
from ..formats.files import replacing
from .keys import Key, read_keys
from .layout import RECORDER, Layout, Member

_MANIFEST = "layout.json"
_GLANCE = 0.2
"""Seconds to wait for a lock, which `running` may be holding just to see whether it is free."""


@dataclass(frozen=True)
class Directory:
    folder: Path
    layout: Layout
    key: Key | None = None

    def find(self, module: str) -> str | None:
        if fixed := self.layout.address(module):
            return fixed
        try:
            return self.file(module, "address").read_text("ascii")
        except (OSError, ValueError):
            return None

    def everyone(self) -> list[str]:
        """The wiring's modules, and the recorder if this machine has one."""
        return [*self.layout.members, *([RECORDER] if self.find(RECORDER) else [])]

    def recorder_names(self) -> list[str]:
        """What this machine's recorder calls itself, so that other launchers' modules can expect it."""
        try:
            return [self.file(RECORDER, "reader").read_text("utf-8")] if self.find(RECORDER) else []
        except (OSError, ValueError):
            return []

    def key_for(self, module: str) -> Key | None:
        return self.key if self.layout.is_on_network(module) else None

    def announce(self, module: str, address: str) -> None:
        if self.find(module) != address:
            with replacing(self.file(module, "address"), overwrite=True) as scratch:
                scratch.write_text(address, "ascii")

    def withdraw(self, module: str) -> None:
        for kind in ("address", "memory", "pulse", "reader"):
            with suppress(OSError):
                self.file(module, kind).unlink()
        shutil.rmtree(self.file(module, "kept"), ignore_errors=True)

    def is_claimed(self, module: str) -> bool:
        """Whether a launcher on this machine runs it."""
        return _is_held(self.file(module, "lock"))

    def require_run_keys(self) -> None:
        """Refuse a key file that was replaced after a launcher here had read it."""
        try:
            began_with = json.loads((self.folder / _MANIFEST).read_bytes()).get("fingerprint")
        except (OSError, ValueError):
            return
        if self.key and began_with not in (None, self.key.fingerprint):
            raise KinesyncError(
                "the run began with other keys than this file now holds, so its modules cannot be asked. "
                "Restart it, with the same file on every machine.",
                self.layout.keys,
            )

    def file(self, module: str, kind: str) -> Path:
        return self.folder / f"{module}.{kind}"


def directory_of(layout: Layout) -> Directory:
    digest = hashlib.sha256(os.fsencode(layout.wiring.resolve())).hexdigest()[:12]
    key = read_keys(layout.keys, layout.wiring) if layout.keys else None
    return Directory(_user_folder() / f"{layout.wiring.stem[:40]}-{digest}", layout, key)


@contextmanager
def claim(layout: Layout, modules: Iterable[str], *, whole: bool) -> Iterator[Directory]:
    """Reserve these modules' names in the wiring's run folder.

    A `whole` platform needs nobody else, so a second copy of it simply gets a folder of its own.
    """
    from filelock import FileLock, Timeout  # Only launchers pay for this import.

    directory = directory_of(layout)
    directory.folder.mkdir(exist_ok=True)
    with ExitStack() as held:
        for module in modules:
            try:
                # The system frees a lock when its holder dies, so a killed run blocks nothing.
                held.enter_context(FileLock(directory.file(module, "lock"), timeout=_GLANCE))
            except Timeout:
                if not whole:
                    cause = f"'{module}' is already running. Stop it first."
                    raise KinesyncError(cause, layout.wiring) from None
                held.close()
                private = held.enter_context(tempfile.TemporaryDirectory(dir=directory.folder))
                directory = Directory(Path(private), layout, directory.key)
                break
            directory.withdraw(module)
            held.callback(directory.withdraw, module)
        for address in directory.folder.glob("*.address"):
            if not directory.is_claimed(address.stem):  # A killed run left it.
                directory.withdraw(address.stem)
        manifest = asdict(layout) | {"fingerprint": directory.key and directory.key.fingerprint}
        with replacing(directory.folder / _MANIFEST, overwrite=True) as scratch:
            scratch.write_text(json.dumps(manifest, default=lambda path: str(path.resolve())), "utf-8")
        yield directory


def running() -> list[Layout]:
    """This user's platforms that have a launcher on this machine."""
    layouts = []
    for manifest in sorted(_user_folder().glob(f"*/{_MANIFEST}")):
        if any(map(_is_held, manifest.parent.glob("*.lock"))):
            saved = json.loads(manifest.read_text("utf-8"))
            members = {
                name: Member(member["use"], tuple(member["sources"]), member["address"], member.get("host"))
                for name, member in saved["members"].items()
            }
            layouts.append(Layout(Path(saved["wiring"]), members, saved["keys"] and Path(saved["keys"])))
    return layouts


def _is_held(lock: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True


def _user_folder() -> Path:
    user = getpass.getuser() if sys.platform == "win32" else os.getuid()
    folder = Path(tempfile.gettempdir()) / f"kinesync-{user}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if sys.platform != "win32" and folder.lstat().st_uid != user:
        raise KinesyncError("this folder belongs to another user. Set TMPDIR to one of your own.", folder)
    return folder
