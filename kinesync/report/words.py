"""Wording that the sections share."""

from collections.abc import Iterable, Sequence

from ..pages.html import Html, aside, folded, join, table
from ..pages.text import shortened

_MOST_ROWS = 500
_LONGEST_CELL = 160


def seconds(duration: float) -> str:
    if duration < 120:
        return f"{round(duration, 1):g} s"
    hours, rest = divmod(round(duration), 3600)
    parts = zip((hours, *divmod(rest, 60)), ("h", "min", "s"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count)


def milliseconds(duration: float) -> str:
    return f"{1000 * duration:z,.{1 if abs(duration) < 0.01 else 0}f} ms"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def long_table(
    what: str, header: Sequence[str], rows: Iterable[Iterable[object]], *, opened: int = 14
) -> Html:
    """Folded if it has more than `opened` rows."""
    listed = [[*map(_brief, row)] for row in rows]
    shown = table(header, listed[:_MOST_ROWS])
    if len(listed) > _MOST_ROWS:
        shown = join([shown, aside(f"These are the first {_MOST_ROWS} rows. --tables writes all the data.")])
    return shown if len(listed) <= opened else folded(f"{what} ({counted(len(listed), 'row')})", shown)


def _brief(cell: object) -> object:
    return shortened(cell, _LONGEST_CELL) if isinstance(cell, str) and len(cell) > _LONGEST_CELL else cell
