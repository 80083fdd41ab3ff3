"""Varjo's gaze logs: those of Varjo Base, and those of loggers that use its column names."""

import logging
import re
from array import array
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from pathlib import Path

import numpy as np

from ..body.joints import Array
from ..errors import KinesyncError
from .csv_header import Header, split_cells
from .files import LARGEST_DATA, require_file
from .gaze import GazeTrack
from .gaze_varjo import COLUMNS, FORWARD, holds_radii, varjo_gaze
from .motion_csv import read_number, read_rows
from .text import encoding_of, quote, read_head, read_lines

_CLOCKS = ("raw_timestamp", "relative_to_video_first_frame_timestamp", "relative_to_unix_epoch_timestamp")
"""Nanoseconds. The first that a spreadsheet has not rounded is used."""
_COARSEST = 5
"""The power of ten to which a clock may be rounded."""
_NANOSECONDS = re.compile(r"[+-]?\d{1,20}(\.\d{0,20})?(e\+?[01]?\d)?", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?\d{1,3}([,.'\s])\d{3}(\1\d{3})+")
_DELIMITERS = ",;\t| "
_MOST_TITLE_LINES = 100

_log = logging.getLogger(__name__)


def is_gaze_log(path: Path) -> bool:
    require_file(path, LARGEST_DATA)
    head = read_head(path)
    return _find_header(head.decode(encoding_of(head), errors="replace").splitlines()) is not None


def read_gaze_log(path: Path | str) -> GazeTrack:
    """Every sample, the invalid ones too, with time from 0."""
    path = Path(path)
    require_file(path, LARGEST_DATA)
    lines = read_lines(path)
    header = _read_header(lines, path)
    clocks = [_Clock(name, path) for name in _CLOCKS if name in header.places]
    values = {name: array("d") for name in COLUMNS if name in header.places}
    line_numbers = array("q")
    for line, row in read_rows(lines, header, path, "eye"):
        line_numbers.append(line)
        for clock in clocks:
            clock.add(row[header.places[clock.name]], line)
        for name, column in values.items():
            column.append(read_number(row[header.places[name]], name, path, line))
    if not line_numbers:
        raise KinesyncError("there are no samples below the header. Record it again.", path, header.line)

    times = _best_times(clocks, line_numbers, path)
    is_new = np.diff(times, prepend=-1) > 0
    if not is_new.all():
        _log.warning("%s: left out %d rows that repeat the time of the row before.", path, (~is_new).sum())
    columns = {name: np.frombuffer(column)[is_new] for name, column in values.items()}
    _check_directions(columns, np.array(line_numbers)[is_new].tolist(), path)
    if holds_radii(columns):
        _log.warning("%s: the irises show that its diameters are radii, so the pupils' were doubled.", path)
    return varjo_gaze(times[is_new], columns)


class _Clock:
    """One column of time stamps. They have more digits than a float holds."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self._path = name, path
        self.seconds = array("d")
        self.is_rounded = True
        self.fault: KinesyncError | None = None
        self._first: Decimal | None = None

    def add(self, cell: str, line: int) -> None:
        text = cell.strip().removeprefix("'")
        text = (
            text.replace(grouped[1], "") if (grouped := _GROUPED.fullmatch(text)) else text.replace(",", ".")
        )
        if not _NANOSECONDS.fullmatch(text):
            cause = (
                f"'{self.name}' is {quote(cell)}, which is not nanoseconds. Correct it, or delete the row."
            )
            self.fault = self.fault or KinesyncError(cause, self._path, line)
            return
        stamp = Decimal(text)
        self.is_rounded &= int(stamp.as_tuple().exponent) > _COARSEST
        self._first = stamp if self._first is None else self._first
        self.seconds.append(float(stamp - self._first) / 1e9)


def _best_times(clocks: list[_Clock], line_numbers: "array[int]", path: Path) -> Array:
    for clock in clocks:
        if clock.fault:
            raise clock.fault
        times = np.frombuffer(clock.seconds)
        steps = np.diff(times)
        if clock.is_rounded or (len(steps) > 2 and np.mean(steps == 0) > 0.9):
            continue
        for row in np.flatnonzero(steps < 0)[:1]:
            cause = f"'{clock.name}' goes backwards. Sort the rows, or split the logs."
            raise KinesyncError(cause, path, line_numbers[row + 1])
        return times
    cause = f"'{clocks[0].name}' has lost its last digits, as it does in a spreadsheet. Use the original log."
    raise KinesyncError(cause, path, line_numbers[0])


def _check_directions(columns: dict[str, Array], line_numbers: list[int], path: Path) -> None:
    for name in FORWARD:
        for row in np.flatnonzero(abs(columns[name]) > 1.001)[:1]:
            cause = f"'{name}' is {columns[name][row]:g}, but a direction lies between -1 and 1."
            raise KinesyncError(f"{cause} Check its decimal mark.", path, line_numbers[row])


def _read_header(lines: Iterator[str], path: Path) -> Header:
    if not (header := _find_header(lines)):
        raise KinesyncError("this is not a Varjo gaze log: no header names 'gaze_forward_x'.", path, 1)
    keys = list(map(_key, header.cells))
    for name in header.places:
        if keys.count(_key(name)) > 1:
            raise KinesyncError(f"there are two columns '{name}'. Remove one.", path, header.line)
    for choices in (_CLOCKS, *zip(("status", *FORWARD))):
        if not any(name in header.places for name in choices):
            cause = f"this gaze log has no column '{choices[0]}'. Use the original log."
            raise KinesyncError(cause, path, header.line)
    return header


def _find_header(lines: Iterable[str]) -> Header | None:
    """Takes lines up to and including it."""
    for number, line in enumerate(islice(lines, _MOST_TITLE_LINES), start=1):
        if "gazeforward" not in _key(line):
            continue
        for delimiter in _DELIMITERS:
            cells = split_cells(line, delimiter)
            keys = list(map(_key, cells))
            places = {name: keys.index(_key(name)) for name in (*_CLOCKS, *COLUMNS) if _key(name) in keys}
            if len(places) > 3 and any(name in places for name in FORWARD):
                return Header(number, delimiter, cells, places, {})
    return None


def _key(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())
