"""HTML that is built from parts, so that a plain string can only ever be text."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Integral, Real
from typing import TypeAlias


@dataclass(frozen=True)
class Html:
    markup: str


Content: TypeAlias = Html | str


def tag(name: str, *children: Content, **attributes: str) -> Html:
    """Write `class_` for `class`, and `aria_label` for `aria-label`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{join(children).markup}</{name}>")


def join(parts: Iterable[Content]) -> Html:
    return Html("".join(part.markup if isinstance(part, Html) else escape(part) for part in parts))


def paragraph(*parts: Content) -> Html:
    return tag("p", *parts)


def notice(*parts: Content) -> Html:
    """What a reader must not miss."""
    return tag("p", *parts, class_="notice")


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Html:
    head = tag("thead", tag("tr", *(tag("th", name, scope="col") for name in header)))
    body = tag("tbody", *(tag("tr", *map(_cell, row)) for row in rows))
    return tag("div", tag("table", head, body), class_="table")


def number(value: float) -> str:
    """Three significant digits, and a dash for what is unknown."""
    if math.isnan(value):
        return "\N{EN DASH}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:z.3g}"


def _cell(value: object) -> Html:
    if isinstance(value, Html | str):
        return tag("td", value)
    if isinstance(value, Real) and not isinstance(value, bool):
        return tag("td", str(value) if isinstance(value, Integral) else number(float(value)), class_="number")
    return tag("td", "" if value is None else str(value))
