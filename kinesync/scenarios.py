"""Where the built-in scenarios and studies are."""

from importlib.resources import files
from pathlib import Path
from typing import Literal, TypeAlias

PathOrBuiltIn: TypeAlias = Literal["built-in"] | Path
"""The type of a setting that names a file for which Kinesync ships a default."""


def scenarios() -> dict[str, Path]:
    """Each scenario's wiring file. Scenarios that share rules and movements share a folder."""
    wirings = (path for path in _root().glob("*/*.yaml") if path.stem.startswith(path.parent.name))
    return dict(sorted((wiring.stem, wiring) for wiring in wirings))


def ready_studies() -> dict[str, Path]:
    """Each shipped study's file. Its questionnaires lie beside it."""
    return dict(sorted((path.parent.name, path) for path in _root().glob("studies/*/study.yaml")))


def locate(setting: PathOrBuiltIn, built_in: str) -> Path:
    """The file that a setting names. `built_in` is the default's place among the scenarios."""
    return setting if isinstance(setting, Path) else _root() / built_in


def _root() -> Path:
    return Path(str(files("kinesync_scenarios")))
