"""Ratings of a recording: a CSV of `time` or `start` and `end`, with `valence` and `arousal`."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kinesync.errors import KinesyncError, suggest
from kinesync.formats.csv_header import split_cells
from kinesync.formats.files import LARGEST_DATA, require_file
from kinesync.formats.text import quote, read_lines

from .expression import SCALES

_SPELLINGS = {
    "time": ("time", "t", "timestamp", "seconds"),
    "start": ("start", "starttime", "begin", "begintime", "onset", "from"),
    "end": ("end", "endtime", "stop", "offset", "to"),
    "valence": ("valence",),
    "arousal": ("arousal",),
    "person": ("person", "participant", "subject"),
    "body": ("body",),
}
_COLUMN_OF = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}
_BRACKETED = re.compile(r"[(\[]([^()\[\]]{0,40})[)\]]")
_SECONDS = {"s": 1.0, "sec": 1.0, "seconds": 1.0, "ms": 0.001, "min": 60.0}
_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):([0-5]\d(?:\.\d+)?)")
_UNRATED = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-", "\\n"}
_REMARK = re.compile(r"```|#(?![A-Z/0]+[!?]|N/A|#*$)")
"""A comment or a Markdown fence, but not a spreadsheet's #DIV/0!, #N/A or ####."""
_DELIMITERS = ",;\t| "
_MOST_TITLE_LINES = 100
_EXPECTED = "Labels begin with 'time,valence,arousal' or 'start,end,valence,arousal'."


@dataclass(frozen=True)
class Label:
    start: float
    end: float
    """Seconds from the start of the recording. The same as `start`, for a moment."""
    ratings: tuple[float, ...]
    """Valence and arousal, from -1 to 1."""
    person: str
    body: str
    line: int


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    cells: list[str]
    places: dict[str, int]


def read_labels(path: Path, scale: tuple[float, float] = (-1.0, 1.0)) -> list[Label]:
    """`scale` is the lowest and the highest rating that raters could give. Unrated rows are left out."""
    require_file(path, LARGEST_DATA)
    lines = read_lines(path)
    header = _find_header(lines, path)
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True)
    labels, line = [], header.line + 1
    try:
        for row in rows:
            is_blank = not any(map(str.strip, row)) or _REMARK.match(row[0])
            if not is_blank and (label := _label(row, line, header, scale)):
                labels.append(label)
            line = header.line + rows.line_num + 1
    except csv.Error:
        raise KinesyncError("a cell never ends. Close or remove its quote.", path, line) from None
    except KinesyncError as error:
        raise KinesyncError(error.cause, path, line) from None
    if not labels:
        raise KinesyncError("there are no ratings below the header. Add some.", path, header.line)
    return labels


def _find_header(lines: Iterator[str], path: Path) -> _Header:
    closest = _Header(1, ",", [], {})
    for number, line in enumerate(islice(lines, _MOST_TITLE_LINES), start=1):
        for delimiter in _DELIMITERS:
            cells = split_cells(line, delimiter)
            columns = [_COLUMN_OF.get(_key(cell)) for cell in cells]
            places = {column: place for place, column in enumerate(columns) if column}
            header = _Header(number, delimiter, cells, places)
            # Split at spaces, a title such as "Valence and arousal over time" would pass for a header.
            if delimiter == " " and None in columns:
                continue
            if not _missing(header):
                for twice in (column for column in places if columns.count(column) > 1):
                    raise KinesyncError(f"two columns mean '{twice}'. Remove or rename one.", path, number)
                return header
            closest = max(closest, header, key=lambda each: len(each.places))
    if not closest.places:
        raise KinesyncError(f"there is no header. {_EXPECTED}", path, 1)
    missing = _missing(closest)[0]
    for cell in closest.cells:
        if _key(cell) not in _COLUMN_OF and (hint := suggest(_key(cell), [missing])).endswith("?"):
            raise KinesyncError(f"unknown column {quote(cell)}. {hint}", path, closest.line)
    raise KinesyncError(f"the column '{missing}' is missing. {_EXPECTED}", path, closest.line)


def _key(cell: str) -> str:
    """What is left of a name without its case, separators and unit."""
    return re.sub(r"[\W_]", "", _BRACKETED.sub("", cell).casefold())


def _time_columns(header: _Header) -> tuple[str, str]:
    spans = {"start", "end"} & set(header.places)
    return ("start", "end") if len(spans) > ("time" in header.places) else ("time", "time")


def _missing(header: _Header) -> list[str]:
    return [column for column in (*_time_columns(header), *SCALES) if column not in header.places]


def _label(row: list[str], line: int, header: _Header, scale: tuple[float, float]) -> Label | None:
    width = max(place for place, cell in enumerate(header.cells) if cell.strip()) + 1
    if any(map(str.strip, row[width:])):
        raise KinesyncError(
            f"this row has {len(row)} cells, but the header has {width}. "
            "Remove the extra ones, and use decimal points if commas separate the cells."
        )
    if any("\n" in cell for cell in row) and any(cell.count(header.delimiter) >= width - 1 for cell in row):
        raise KinesyncError("a cell runs on into the next rows. Close or remove its quote.")
    cells = {column: _tidy(row[place]) if place < len(row) else "" for column, place in header.places.items()}
    if all(cells[column].casefold() in _UNRATED for column in SCALES):
        if len(row) <= min(header.places[column] for column in SCALES):
            raise KinesyncError("this row ends before its ratings. Complete it, or delete it.")
        return None
    start, end = (_seconds(cells[column], column, header) for column in _time_columns(header))
    if end < start:
        raise KinesyncError(f"it ends at {end:g} s, before it starts at {start:g} s. Correct the times.")
    ratings = tuple(_rating(cells[column], column, scale) for column in SCALES)
    return Label(start, end, ratings, cells.get("person", ""), cells.get("body", ""), line)


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip().removeprefix("'").replace("\N{MINUS SIGN}", "-")


def _seconds(cell: str, column: str, header: _Header) -> float:
    if clock := _CLOCK.fullmatch(cell.replace(",", ".")):
        hours, minutes, seconds = map(float, clock.groups("0"))
        return 3600 * hours + 60 * minutes + seconds
    stated = _BRACKETED.search(header.cells[header.places[column]])
    unit = stated[1].strip().casefold() if stated else "s"
    if unit not in _SECONDS:
        raise KinesyncError(f"'{column}' cannot be in {quote(unit)}. {suggest(unit, _SECONDS)}")
    return _SECONDS[unit] * _number(cell, column, "Write seconds, such as 75.5, or 1:15.5.")


def _rating(cell: str, column: str, scale: tuple[float, float]) -> float:
    low, high = scale
    rating = _number(cell, column, "Give both ratings, or leave both empty.")
    if not low <= rating <= high:
        raise KinesyncError(
            f"'{column}' is {rating:g}, outside {low:g} to {high:g}. "
            "Correct it, or name your scale, as in --scale 1 9."
        )
    return 2 * (rating - low) / (high - low) - 1


def _number(cell: str, column: str, mend: str) -> float:
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise KinesyncError(f"'{column}' is {quote(cell)}, which is not a number. {mend}")
    return number
