"""Motion CSV: `time,head_x,head_y,head_z,neck_x,...` in seconds and metres, an unseen joint left empty."""

import csv
import logging
import math
import re
import unicodedata
from array import array
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import TextIO

import numpy as np

from ..body import JOINTS, Joint, Motion
from ..body.joints import Array
from ..errors import KinesyncError
from .csv_header import COLUMNS, Header, read_header, with_units_row
from .options import TO_Y_UP, UNITS, ReadOptions
from .proportions import inhuman_size
from .text import quote, read_lines

_UNSEEN = {"", "na", "n/a", "#n/a", "<na>", "null", "none", "-", "\\n", "nan(ind)", "-nan(ind)"}
_GROUPED = re.compile(r"[+-]?\d{1,3}([,.' ])\d{3}(\1\d{3})*(?!\1)[.,]\d+")
"""A number with thousands set apart, such as 1,234.5. Its decimal mark makes it unambiguous."""
_REMARK = re.compile(r"```|#(?![A-Z/0]+[!?]|N/A|#*$)")
"""A comment or a Markdown fence, but not a spreadsheet's #DIV/0!, #N/A or ####."""
_WIDEST_BODY = 50.0
"""Metres. No tracking error puts two joints so far apart, but a lost decimal mark does."""
_FARTHEST = 1e7
_LONGEST_STEP = 2.0
_ROWS_AT_ONCE = 1024

_Row = tuple[int, list[str]]
"""A line number, and the cells on that line."""

_log = logging.getLogger(__name__)


def read_motion_csv(path: Path, options: ReadOptions) -> Motion:
    """Times stay as the file has them."""
    lines = read_lines(path)
    header = read_header(lines, path, options.joints)
    for joint, name in options.joints.items():
        if f"{joint}_x" not in header.places:
            cause = f"there is no column '{name}_x' for {joint}. Correct the name in 'joints' (--joint)."
            raise KinesyncError(cause, path, header.line)
    rows = read_rows(lines, header, path)
    first = list(islice(rows, 1))
    if first and (with_units := with_units_row(header, first[0][1])):
        header, first = with_units, []
    table, line_numbers = _read_table(chain(first, rows), header, path)

    times = table[:, 0] * header.units.get("time", 1.0)
    coordinates = np.full((len(table), len(COLUMNS) - 1), np.nan)
    for column, values in list(zip(header.places, table.T, strict=True))[1:]:
        coordinates[:, COLUMNS.index(column) - 1] = values * (options.unit or header.units.get(column, 1.0))
    positions = coordinates.reshape(len(table), len(JOINTS), 3)
    positions[np.isnan(positions).any(axis=-1)] = np.nan

    _check_times(times, line_numbers, path)
    if not options.unit:
        _check_metres(positions, line_numbers, path)
    _check_whole(positions, line_numbers, path)
    if options.up:
        positions = positions @ TO_Y_UP[options.up].T
    elif _stands_along_z(positions):
        _log.warning("%s: the body lies along Z throughout. If Z is up, set 'up' (--up z).", path)
    if options.floor:
        positions[..., 1] -= options.floor * (options.unit or header.units.get(list(header.places)[-1], 1.0))
    return Motion(times, positions)


def write_motion_csv(motion: Motion, file: TextIO) -> None:
    """Times are written as they are, to a microsecond, and positions to 0.01 mm."""
    file.write(",".join(COLUMNS) + "\n")
    layout = "%.6f" + ",%.5f" * (len(COLUMNS) - 1) + "\n"
    for start in range(0, len(motion), _ROWS_AT_ONCE):
        times, positions = (part[start : start + _ROWS_AT_ONCE] for part in (motion.times, motion.positions))
        positions = np.where(np.isfinite(positions).all(axis=-1, keepdims=True), positions, np.nan)
        # Adding zero turns -0.0 into 0.0, so that equal motions give equal files.
        rows = np.column_stack([times.round(6), positions.reshape(len(times), -1).round(5)]) + 0.0
        file.write("".join(layout % tuple(row) for row in rows.tolist()).replace("nan", ""))


def _read_table(rows: Iterator[_Row], header: Header, path: Path) -> tuple[Array, "array[int]"]:
    """The numbers (rows, the header's places), and the line that each row is on."""
    values, line_numbers = array("d"), array("q")
    wanted = itemgetter(*header.places.values())
    for line, row in rows:
        cells = wanted(row)
        try:
            values.fromlist([float(cell.replace(",", ".") or "nan") for cell in cells])
        except ValueError:
            values.fromlist(
                [read_number(*pair, path, line) for pair in zip(cells, header.places, strict=True)]
            )
        line_numbers.append(line)
    if not line_numbers:
        raise KinesyncError("there are no frames below the header. Export it again.", path, header.line)

    table = np.frombuffer(values).reshape(len(line_numbers), -1)
    for row_index, place in np.argwhere((table > 1e20) | (table < -1e20))[:1]:
        cause = f"'{list(header.places)[place]}' cannot be {table[row_index, place]:g}."
        raise KinesyncError(f"{cause} Correct it, or leave it empty.", path, line_numbers[row_index])
    return table, line_numbers


def read_rows(lines: Iterator[str], header: Header, path: Path, part: str = "joint") -> Iterator[_Row]:
    """The rows that are neither blank nor remarks."""
    width = max(place for place, cell in enumerate(header.cells) if cell.strip()) + 1
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True)
    last_line = header.line
    try:
        for row in reader:
            line, last_line = last_line + 1, header.line + reader.line_num
            if not any(map(str.strip, row)) or _REMARK.match(row[0]):
                continue
            if len(row) < width or any(map(str.strip, row[len(header.cells) :])):
                mend = (
                    f"Complete or delete the row; an unseen {part} still needs its empty cells."
                    if len(row) < width
                    else "Remove the extra ones, and use decimal points if commas separate the cells."
                )
                raise KinesyncError(
                    f"this row has {len(row)} cells, but the header has {width}. {mend}", path, line
                )
            yield line, row
    except csv.Error:
        raise KinesyncError("a cell never ends. Close or remove its quote.", path, last_line + 1) from None


def read_number(cell: str, column: str, path: Path, line: int) -> float:
    """NaN for a cell that is empty, or says so."""
    text = unicodedata.normalize("NFKC", cell).strip().removeprefix("'").replace("\N{MINUS SIGN}", "-")
    if text.lower() in _UNSEEN:
        return math.nan
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        mend = "Write seconds, such as 1.5." if column == "time" else "Leave it empty if it is unseen."
        raise KinesyncError(
            f"'{column}' is {quote(cell)}, which is not a number. {mend}", path, line
        ) from None


def _check_times(times: Array, line_numbers: "array[int]", path: Path) -> None:
    for row in np.flatnonzero(np.isnan(times))[:1]:
        raise KinesyncError("this row has no time. Add it, or delete the row.", path, line_numbers[row])
    steps = np.diff(times)
    for row in np.flatnonzero(steps <= 0)[:1]:
        before, after = times[row : row + 2]
        cause = (
            f"time goes backwards, from {before:.10g} to {after:.10g}. Sort the rows, or split the takes."
            if after < before
            else f"the time {after:.10g} comes twice. Delete a row, or write times with more decimals."
        )
        raise KinesyncError(cause, path, line_numbers[row + 1])
    if len(steps) > 2 and (step := np.median(steps)) > _LONGEST_STEP:
        cause = f"frames are {step:g} apart, so 'time' is not in seconds."
        raise KinesyncError(f"{cause} For milliseconds, name it 'time (ms)'.", path, line_numbers[1])


def _check_metres(positions: Array, line_numbers: "array[int]", path: Path) -> None:
    if size := inhuman_size(positions):
        likeliest = min(UNITS, key=lambda unit: abs(math.log(size * UNITS[unit])))
        unit = likeliest if 0.6 < size * UNITS[likeliest] < 1.4 else f"{1 / size:.3g}"
        raise KinesyncError(
            f"the values are not metres: this body is {size:.3g} times an adult's size. "
            f"Convert them, or set 'unit' (--unit {unit}).",
            path,
            line_numbers[0],
        )


def _stands_along_z(positions: Array) -> bool:
    """Only a suspicion, since a person may really lie there."""
    feet, neck = positions[:, [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]].mean(axis=1), positions[:, Joint.NECK]
    along_z = (neck - feet)[:, 2] > 2 * abs(neck - feet)[:, 1]
    return bool(np.mean(along_z & (abs(feet[:, 2]) < 0.3)) > 0.8)


def _check_whole(positions: Array, line_numbers: "array[int]", path: Path) -> None:
    highest, lowest = np.fmax.reduce(positions, axis=1), np.fmin.reduce(positions, axis=1)
    for row, axis in np.argwhere((highest - lowest > _WIDEST_BODY) | (abs(highest) > _FARTHEST))[:1]:
        joint = np.nanargmax(abs(positions[row, :, axis]))
        cause = f"'{JOINTS[joint]}_{'xyz'[axis]}' is {positions[row, joint, axis]:g} m, far from any body."
        raise KinesyncError(f"{cause} Check its decimal mark and its unit.", path, line_numbers[row])
