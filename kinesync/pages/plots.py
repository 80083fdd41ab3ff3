"""Matplotlib figures as parts of a page."""

import base64
import io
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from .html import Html, tag

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
"""After Okabe and Ito: colour-blind readers can tell them apart."""
_WIDTH = 9.5
_STYLE: Any = {
    "axes.prop_cycle": mpl.rcsetup.cycler("color", COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 10,
    "legend.frameon": False,
    "svg.fonttype": "none",  # The browser draws the text, and has more alphabets than Matplotlib.
    "svg.hashsalt": "kinesync",  # The same data gives the same file.
    "text.parse_math": False,  # A name with dollar signs stays text.
}


def plot(draw: Callable[[Figure], object], caption: str, *, height: float = 2.6) -> Html:
    """What `draw` puts on a figure of the page's width. `height` is in inches."""
    drawing = io.BytesIO()
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(figsize=(_WIDTH, height), layout="constrained")
        draw(figure)
        figure.savefig(drawing, format="svg", dpi=150, metadata={"Date": None, "Creator": None})
    source = f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"
    image = Html(tag("img", src=source, alt=caption).markup.removesuffix("</img>"))
    return tag("figure", image, tag("figcaption", caption))
