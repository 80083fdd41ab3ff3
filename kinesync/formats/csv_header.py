"""Finding the header of a motion CSV, and what each of its columns holds."""

import csv
import difflib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from ..body import JOINTS
from ..errors import KinesyncError, suggest
from .options import UNITS
from .text import quote

COLUMNS = ("time", *(f"{joint}_{axis}" for joint in JOINTS for axis in "xyz"))

_DELIMITERS = ",;\t| "
_MOST_TITLE_LINES = 100
_SECONDS = {"s": 1.0, "sec": 1.0, "seconds": 1.0, "ms": 0.001}
_METRES = {**UNITS, "in": UNITS["inch"], "metres": 1.0, "meters": 1.0}
_UNIT_IN_BRACKETS = re.compile(r"[(\[](\w{1,12})[)\]]\s*$")
_MISSPELT = 0.8
"""How like a missing column's name another must be, to be taken for a slip and not for an extra."""
_EXPECTED = "A motion CSV begins with 'time,head_x,head_y,head_z,neck_x,...'."


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    cells: list[str]
    places: dict[str, int]
    """Where in a row each of `COLUMNS` is, if the file has it. In the order of `COLUMNS`."""
    units: dict[str, float]
    """Seconds or metres per unit, for the columns that state one, as in 'head_x (cm)'."""


def read_header(lines: Iterator[str], path: Path, joints: Mapping[str, str]) -> Header:
    """Take lines up to and including the header. `joints` are the file's own names for joints."""
    spellings = _spellings(joints)
    known = {spelling for options in spellings.values() for spelling in options}
    best_count, closest = 0, None
    for number, line in enumerate(islice(lines, _MOST_TITLE_LINES), start=1):
        if _key(line[:40]).startswith("formatversion"):
            raise KinesyncError(
                "this is a Motive export of rigid bodies or markers, not a motion CSV. "
                "In Motive, export a skeleton as BVH.",
                path,
                number,
            )
        splits = {delimiter: split_cells(line, delimiter) for delimiter in _DELIMITERS}
        counts = {each: sum(_key(cell) in known for cell in cells) for each, cells in splits.items()}
        delimiter = max(counts, key=counts.__getitem__)
        if counts[delimiter] > 3:  # A title may mention a column, but a header has the time and a joint.
            return _interpret(number, delimiter, splits[delimiter], spellings, path)
        if counts[delimiter] > best_count:
            best_count, closest = counts[delimiter], (number, delimiter, splits[delimiter])
    if closest:
        _interpret(*closest, spellings, path)  # For its complaint, which says what the line lacks.
    raise KinesyncError(f"there is no header that names the joints. {_EXPECTED}", path, 1)


def with_units_row(header: Header, row: list[str]) -> Header | None:
    """The header with the units of a row such as 's,m,m,...', or None if this is a frame."""
    units = {}
    for column, place in header.places.items():
        if stated := row[place].strip(" ()[]-").lower():
            if stated not in _units_of(column):
                return None
            units[column] = _units_of(column)[stated]
    return replace(header, units=header.units | units)


def _units_of(column: str) -> dict[str, float]:
    return _SECONDS if column == "time" else _METRES


def split_cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


def _key(cell: str) -> str:
    """What is left of a name without its case, separators and unit."""
    return re.sub(r"[\W_]", "", _UNIT_IN_BRACKETS.sub("", cell).casefold())


def _spellings(joints: Mapping[str, str]) -> dict[str, list[str]]:
    """The keys that each column may go by, best first."""
    spellings = {"time": ["time", "times", "timestamp", "seconds", "t"]}
    for joint in JOINTS:
        anatomical = joint.replace("hand", "wrist").replace("foot", "ankle")
        names = [joints[joint]] if joint in joints else [joint, anatomical]
        spellings |= {f"{joint}_{axis}": [_key(name) + axis for name in names] for axis in "xyz"}
    return spellings


def _interpret(
    line: int, delimiter: str, cells: list[str], spellings: Mapping[str, list[str]], path: Path
) -> Header:
    keys = [_key(cell) for cell in cells]
    places: dict[str, int] = {}
    units: dict[str, float] = {}
    for column, options in spellings.items():
        present = [option for option in options if option in keys]
        if not present:
            continue
        if keys.count(present[0]) > 1:
            raise KinesyncError(f"there are two columns '{column}'. Remove one.", path, line)
        places[column] = keys.index(present[0])
        if stated := _UNIT_IN_BRACKETS.search(cells[places[column]]):
            choices = _units_of(column)
            if stated[1].lower() not in choices:
                cause = f"'{column}' cannot be in '{stated[1]}'. {suggest(stated[1], choices)}"
                raise KinesyncError(cause, path, line)
            units[column] = choices[stated[1].lower()]

    header = Header(line, delimiter, cells, places, units)
    if complaint := _misspelling(header) or _omission(header):
        raise KinesyncError(complaint, path, line)
    return header


def _misspelling(header: Header) -> str | None:
    missing = {_key(column): column for column in COLUMNS if column not in header.places}
    taken = set(header.places.values())
    for place, cell in enumerate(header.cells):
        if place not in taken and (near := difflib.get_close_matches(_key(cell), missing, 1, _MISSPELT)):
            return f"unknown column {quote(cell)}. Did you mean '{missing[near[0]]}'?"
    return None


def _omission(header: Header) -> str | None:
    spare = [cell.strip() for place, cell in enumerate(header.cells) if place not in header.places.values()]
    present = {column[:-2] for column in header.places if column != "time"}
    for column in COLUMNS:
        if column not in header.places and (column == "time" or column[:-2] in present):
            if near := difflib.get_close_matches(column, spare, 1):
                return f"unknown column {quote(near[0])}. Did you mean '{column}'?"
            return (
                f"the column '{column}' is missing. Add it, in {'seconds' if column == 'time' else 'metres'}."
            )
    if not present:
        return f"no column names a joint. {_EXPECTED} Name the file's own joints with 'joints' (--joint)."
    return None
