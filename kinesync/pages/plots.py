"""Matplotlib figures as parts of a page."""

import base64
import io
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from .html import Html, tag
from .text import printable, shortened

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
"""After Okabe and Ito: colour-blind readers can tell them apart."""
_WIDTH = 9.5
_INK, _FAINT_INK = "#1c2330", "#566072"
_STYLE: Any = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#aab1bd",
    "axes.labelcolor": _FAINT_INK,
    "axes.prop_cycle": cycler("color", COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "font.size": 10,
    "grid.color": "#e6e9ef",
    "legend.frameon": False,
    "svg.fonttype": "none",  # The browser draws the text, and has more alphabets than Matplotlib.
    "svg.hashsalt": "kinesync",  # The same data gives the same file.
    "text.color": _INK,
    "text.parse_math": False,  # A name with dollar signs stays text.
    "xtick.color": "#aab1bd",
    "xtick.labelcolor": _FAINT_INK,
    "ytick.color": "#aab1bd",
    "ytick.labelcolor": _FAINT_INK,
}


def plot(draw: Callable[[Figure], object], caption: str, *, height: float = 2.6) -> Html:
    """What `draw` puts on a figure of the page's width. `height` is in inches."""
    drawing = io.StringIO()
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()  # The user's own settings might send every name through TeX.
        mpl.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "(?s)Glyph .* missing from|Matplotlib currently does not support")
        figure = Figure(figsize=(_WIDTH, height), layout="constrained")
        draw(figure)
        figure.savefig(drawing, format="svg", dpi=150, metadata={"Date": None, "Creator": None})
    encoded = base64.b64encode(printable(drawing.getvalue()).encode()).decode()
    image = tag("img", src=f"data:image/svg+xml;base64,{encoded}", alt=caption)
    return tag("figure", image, tag("figcaption", caption))


def label(name: object, longest: int = 28) -> str:
    """A user's name for a tick, a title or a legend."""
    text = shortened(str(name), longest)
    # A legend leaves out what is empty or begins with an underscore.
    return f"\N{ZERO WIDTH SPACE}{text}" if text[:1] in ("", "_") else text
