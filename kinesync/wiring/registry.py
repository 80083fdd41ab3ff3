"""Finds a module's class from its `use`."""

import hashlib
import importlib.util
import sys
import traceback
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from ..declarations import check_declarations
from ..errors import KinesyncError, suggest
from ..formats.files import require_file
from ..module import Module


@cache
def registered() -> dict[str, EntryPoint]:
    return {
        point.name: point for point in sorted(entry_points(group="kinesync.modules"), key=lambda p: p.name)
    }


def qualify(use: str, folder: Path) -> str:
    """A `use` that any process can load, wherever it runs and with no search."""
    file, separator, class_name = use.strip().rpartition(":")
    if separator and file.endswith(".py"):
        return f"{(folder / file).resolve()}:{class_name}"
    if use.endswith(".py"):
        raise KinesyncError(f"name the class too, as in '{use}:MyModule'.")
    points = {name.casefold(): point for name, point in registered().items()}
    if (point := points.get(use.strip().casefold())) is None:
        raise KinesyncError(f"there is no module '{use}'. {suggest(use, registered())}")
    return point.value


def load_class(qualified: str) -> type[Module]:
    place, _, class_name = qualified.rpartition(":")
    try:
        members = vars(import_file(Path(place)) if place.endswith(".py") else importlib.import_module(place))
    except ImportError as error:
        raise KinesyncError(f"cannot import {place}: {error}. Install what it needs.") from None
    classes = {
        name: member
        for name, member in members.items()
        if isinstance(member, type) and issubclass(member, Module) and member is not Module
    }
    if class_name not in classes:
        raise KinesyncError(f"{place} has no Module subclass '{class_name}'. {suggest(class_name, classes)}")
    check_declarations(classes[class_name])
    return classes[class_name]


def import_file(path: Path) -> object:
    name = f"{path.stem}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name in sys.modules:
        return sys.modules[name]
    require_file(path)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # So that it can import the files beside it.
    sys.modules[name] = python_module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(python_module)
    except Exception as error:
        del sys.modules[name]
        if isinstance(error, SyntaxError):
            raise KinesyncError(f"not valid Python: {error.msg}.", error.filename, error.lineno) from None
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
        cause = f"importing it raised {type(error).__name__}: {error}"
        raise KinesyncError(cause, path, lines[-1] if lines else None) from None
    return python_module
