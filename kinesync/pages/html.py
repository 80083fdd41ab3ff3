"""HTML that is built from parts, so that a plain string can only ever be text."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Integral, Real
from typing import TypeAlias

from .text import printable

_VOID = frozenset({"br", "col", "hr", "img", "meta", "wbr"})


@dataclass(frozen=True)
class Html:
    markup: str


class Numeral(str):
    """A number that is written out already. A table sets it to the right like any other."""


Content: TypeAlias = Html | str
_UNKNOWN = Numeral("\N{EN DASH}")


def tag(name: str, /, *children: Content, **attributes: str) -> Html:
    """Write `class_` for `class`, and `aria_label` for `aria-label`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_markup(value)}"' for key, value in attributes.items()
    )
    opening = f"<{name}{written}>"
    return Html(opening if name in _VOID else f"{opening}{join(children).markup}</{name}>")


def join(parts: Iterable[Content]) -> Html:
    return Html("".join(map(_markup, parts)))


def paragraph(*parts: Content) -> Html:
    return tag("p", *parts)


def notice(*parts: Content) -> Html:
    """What a reader must not miss."""
    return tag("p", *parts, class_="notice")


def aside(*parts: Content) -> Html:
    """What a reader may skip."""
    return tag("p", *parts, class_="aside")


def folded(summary: str, *parts: Content) -> Html:
    """Shown at a click, and in print."""
    return tag("details", tag("summary", summary), *parts)


def facts(named: Iterable[tuple[str, Content]]) -> Html:
    return tag("dl", *(join([tag("dt", name), tag("dd", fact)]) for name, fact in named), class_="facts")


def tiles(figures: Iterable[tuple[str, str, str]]) -> Html:
    """Headline figures, each as its name, its value and a few words on it."""
    made = (
        tag("div", tag("dt", name), tag("dd", tag("strong", value), note)) for name, value, note in figures
    )
    return tag("dl", *made, class_="tiles")


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Html:
    """A column is set to the right if it holds numbers in at least half of its filled cells."""
    cells = [list(row) for row in rows]
    styles = [
        {"class_": "number"} if _holds_numbers([row[place] for row in cells if place < len(row)]) else {}
        for place in range(max([len(header), *map(len, cells)]))
    ]
    head = tag("tr", *(tag("th", name, scope="col", **styles[place]) for place, name in enumerate(header)))
    body = (
        tag("tr", *(tag("td", _written(value), **styles[place]) for place, value in enumerate(row)))
        for row in cells
    )
    return tag("div", tag("table", tag("thead", head), tag("tbody", *body)), class_="table")


def number(value: float) -> str:
    """Three significant digits, and a dash for what is unknown."""
    if math.isnan(value):
        return _UNKNOWN
    return Numeral(f"{value:,.0f}" if 100 <= abs(value) < 1e12 else f"{value:z.3g}")


def decimals(value: float, places: int) -> str:
    """For a column whose points should line up."""
    return _UNKNOWN if math.isnan(value) else Numeral(f"{value:z,.{places}f}")


def percent(share: float) -> str:
    """Neither 0 nor 100 unless it is so."""
    if math.isnan(share):
        return _UNKNOWN
    digits = "<1" if 0 < share < 0.005 else ">99" if 0.995 <= share < 1 - 1e-9 else f"{100 * share:z.0f}"
    return Numeral(f"{digits}\N{NO-BREAK SPACE}%")


def _markup(part: Content) -> str:
    return part.markup if isinstance(part, Html) else escape(printable(part))


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Numeral) and not isinstance(value, bool)


def _holds_numbers(column: list[object]) -> bool:
    filled = [value for value in column if _written(value) != ""]
    return 2 * sum(map(_is_number, filled)) >= len(filled) > 0


def _written(value: object) -> Content:
    if isinstance(value, Html | str):
        return value
    if isinstance(value, Real) and not isinstance(value, Integral):
        return number(float(value))
    return "" if value is None else str(value)
