"""A data frame as a CSV file that R, pandas and spreadsheets read alike."""

from __future__ import annotations

import csv
import math
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..formats.files import replacing, spreadsheet_text
from .text import printable

if TYPE_CHECKING:
    from pandas import DataFrame


def write_table(frame: DataFrame, path: Path, *, overwrite: bool) -> None:
    """The index is left out, what is unknown stays empty, and no text can run as a formula."""
    cells = frame.astype(object).where(frame.notna(), "")
    with (
        replacing(path, overwrite=overwrite) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
    ):
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(_cell, frame.columns))
        writer.writerows(map(_cell, row) for row in cells.itertuples(index=False, name=None))


def _cell(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, Integral):
        return str(value)
    if isinstance(value, Real):
        return str(value).replace("inf", "Inf") if math.isinf(value) else str(value)
    return spreadsheet_text(printable(str(value)))
