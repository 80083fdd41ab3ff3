"""The run folder, where one machine's modules list their addresses and so find each other."""

import getpass
import hashlib
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import KinesyncError
from ..formats.files import replacing


@dataclass(frozen=True)
class Directory:
    folder: Path
    fixed: dict[str, str]
    """The addresses that the wiring gives."""

    def find(self, module: str) -> str | None:
        if module in self.fixed:
            return self.fixed[module]
        try:
            return self._entry(module).read_text("ascii")
        except OSError:
            return None

    def announce(self, module: str, address: str) -> None:
        with replacing(self._entry(module), overwrite=True) as scratch:
            scratch.write_text(address, "ascii")

    def withdraw(self, module: str) -> None:
        self._entry(module).unlink(missing_ok=True)

    def _entry(self, module: str) -> Path:
        return self.folder / f"{module}.address"


@contextmanager
def claim(wiring: Path, modules: Iterable[str], fixed: dict[str, str], *, whole: bool) -> Iterator[Directory]:
    """Reserve these modules' names in the wiring's run folder.

    A `whole` platform needs nobody else, so a second copy of it simply gets a folder of its own.
    """
    from filelock import FileLock, Timeout  # Only launchers pay for this import.

    key = hashlib.sha256(os.fsencode(wiring.resolve())).hexdigest()[:12]
    directory = Directory(_user_folder() / f"{wiring.stem[:40]}-{key}", fixed)
    directory.folder.mkdir(exist_ok=True)
    with ExitStack() as held:
        for module in modules:
            try:
                # The system frees a lock when its holder dies, so a killed run blocks nothing.
                held.enter_context(FileLock(directory.folder / f"{module}.lock", blocking=False))
            except Timeout:
                if not whole:
                    raise KinesyncError(f"'{module}' is already running. Stop it first.", wiring) from None
                held.close()
                private = held.enter_context(tempfile.TemporaryDirectory(dir=directory.folder))
                directory = Directory(Path(private), fixed)
                break
            directory.withdraw(module)
            held.callback(directory.withdraw, module)
        yield directory


def _user_folder() -> Path:
    user = getpass.getuser() if sys.platform == "win32" else os.getuid()
    folder = Path(tempfile.gettempdir()) / f"kinesync-{user}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if sys.platform != "win32" and folder.lstat().st_uid != user:
        raise KinesyncError("this folder belongs to another user. Set TMPDIR to one of your own.", folder)
    return folder
