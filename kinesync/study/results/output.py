"""A data folder's results, as files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from ...errors import KinesyncError
from ...formats.files import is_same_file, require_writable
from ...pages.csv import write_table
from ..store import Store
from .analysis import Analysis, Comparison, analyse
from .codebook import codebook
from .measuring import CACHE, measure_visits
from .report import cautions, write_report
from .statistics.intervals import Estimate
from .table import Row, Table, tidy_table
from .wording import counted, verdict

DATA, CODEBOOK, TESTS, REPORT = FILES = ("data.csv", "codebook.csv", "tests.csv", "report.html")

_TEST_COLUMNS = (
    *("outcome", "simulated", "named_in_advance", "role", "first", "second", "test", "participants"),
    *("left_out", "statistic_name", "statistic", "df1", "df2", "p", "p_holm"),
    *("difference", "difference_low", "difference_high"),
    *("effect_name", "effect", "effect_low", "effect_high", "remark"),
)


def write_results(
    store: Store, folder: Path | None = None, *, blind: bool = False, force: bool = False
) -> list[str]:
    """Gives a summary, line by line. The data folder's own results are replaced without `force`."""
    folder = folder or store.results
    overwrite = force or folder.absolute() == store.results or is_same_file(folder, store.results)
    if not (visits := store.visits()):
        raise KinesyncError("nobody has taken part yet, so there are no results.", store.folder)
    if folder.is_file():
        raise KinesyncError("this is a file. Name a folder with -o.", folder)
    for name in FILES:
        require_writable(folder / name, overwrite=overwrite)
    data = tidy_table(store.study, store.schedule, visits, measure_visits(store, visits), blind=blind)
    analyses = analyse(data)
    tests = [_test_row(data, each, comparison) for each in analyses for comparison in each.comparisons]
    frames = {
        DATA: pd.DataFrame(data.rows, columns=[column.name for column in data.columns], dtype=object),
        CODEBOOK: pd.DataFrame(codebook(data), dtype=object),
        TESTS: pd.DataFrame(tests, columns=list(_TEST_COLUMNS), dtype=object),
    }
    for name, frame in frames.items():
        write_table(frame, folder / name, overwrite=overwrite)
    write_report(folder / REPORT, store, data, analyses, overwrite=overwrite)
    if not {visit.number for visit in visits} <= {visit.number for visit in store.visits()}:
        for path in (store.results / CACHE, *(folder / name for name in FILES)):
            path.unlink(missing_ok=True)
        raise KinesyncError("a participant was deleted while the results were made. Make them again.", folder)
    return [*cautions(store, data), *_summary(data, analyses), f"Wrote {', '.join(FILES)} in {folder}."]


def _test_row(data: Table, analysis: Analysis, comparison: Comparison) -> Row:
    row: Row = {
        "outcome": analysis.column.name,
        "simulated": data.simulated,
        "named_in_advance": analysis.is_planned,
        "role": comparison.role,
        "left_out": analysis.left_out,
        "p_holm": comparison.adjusted,
        "remark": comparison.obstacle,
    }
    if len(comparison.conditions) == 2:
        row["first"], row["second"] = comparison.conditions
    if result := comparison.result:
        row |= {"test": result.test, "participants": result.participants, "p": result.p}
        row |= {"statistic_name": result.symbol, "statistic": result.statistic}
        row |= dict(zip(("df1", "df2"), result.df, strict=False)) | {"effect_name": result.effect_name}
        row |= _cells("difference", result.difference) | _cells("effect", result.effect)
    return row


def _cells(name: str, estimate: Estimate) -> Row:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def _summary(data: Table, analyses: Sequence[Analysis]) -> Iterator[str]:
    participants = data.participants
    included = sum(all(row["included"] for row in rows) for rows in participants)
    noun = "simulated participant" if data.simulated else "participant"
    yield f"Included {included} of {counted(len(participants), noun)}."
    if troubled := sum(row["included"] and not row["complete"] for row in data.rows):
        yield f"Incomplete but included: {counted(troubled, 'row')}. The report lists what is missing."
    for analysis in analyses:
        if analysis.is_planned and analysis.comparisons:
            yield f"  {analysis.column.name}: {verdict(analysis)}"
