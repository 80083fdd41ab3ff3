"""A study's report, as one page."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ... import __version__
from ...pages.html import Content, aside, notice, paragraph, table, tag
from ...pages.page import Section, write_page
from ..dry_run.recipe import read_recipe
from ..store import Store
from .analysis import Analysis
from .outcome_sections import exploratory_section, planned_section
from .sample_sections import answers_section, participants_section
from .table import Table
from .wording import counted

_METHOD = (
    "The unit is the participant, with one value for each condition. A measure is the mean over the "
    "condition's blocks, weighted by their time, without the practice. A subscale is the mean of its items "
    "with the reversed ones turned, if at least half were answered.",
    "A participant is included if the visit was finished and each condition's blocks ran for at least half "
    "of their time. An outcome leaves out whoever lacks a value for it in any of their conditions. "
    "Nothing is filled in, and no outlier is removed.",
    "The test follows from the design and the kind of outcome, and never from the data. Measures and "
    "subscales take a t-test or an ANOVA, and a single Likert item takes a rank test. The other kind is "
    "shown as a check, and decides nothing. Tests are two-sided at 5 %. With more than two conditions "
    "each pair is tested too, with Holm's correction among that outcome's pairs: read them only if "
    "the conditions differ at all.",
    "Intervals are not corrected. A mean's interval shows how people differ, so within participants two of "
    "them can overlap although the conditions clearly differ. In 'A vs B', a positive size means that A "
    "is higher.",
)


def write_report(
    path: Path, store: Store, data: Table, analyses: Sequence[Analysis], *, overwrite: bool
) -> None:
    tested = [analysis for analysis in analyses if analysis.comparisons]
    opening = [analysis for analysis in analyses if analysis.column.moment == "opening"]
    closing = [each for each in analyses if each.column.moment == "closing" and not each.comparisons]
    sections = [
        participants_section(data, store.schedule, store.deletions(), opening),
        planned_section([each for each in tested if each.is_planned], simulated=data.simulated),
        exploratory_section([each for each in tested if not each.is_planned], simulated=data.simulated),
        answers_section(data, closing),
        Section("Method", list(_method(store, data))),
    ]
    title = "SIMULATED: " * data.simulated + store.study.title
    design = f"{len(data.conditions)} conditions, {store.study.design} participants"
    lead = [*map(notice, cautions(store, data)), paragraph(f"{design}: {', '.join(data.conditions)}.")]
    write_page(path, title, lead, sections, overwrite=overwrite)


def cautions(store: Store, data: Table) -> Iterator[str]:
    """What must be known before any figure is read."""
    if data.simulated:
        yield "SIMULATED: no real person took part. These results try the study, and say nothing of people."
        if recipe := read_recipe(store.folder):
            yield recipe.described(blind=data.blind)
    if data.blind:
        yield "These results are blind: each condition goes by its label."
    if any(change.what.startswith("'outcomes'") for change in store.changes):
        yield "The list of outcomes was changed after the first visit, so not all of it was named in advance."
    finished = sum(rows[0]["progress"] == "finished" for rows in data.participants)
    if finished < (places := len(store.schedule.orders)):
        yield (
            f"{finished} of {counted(places, 'planned visit')} are finished. "
            "The p-values hold only if they play no part in when the study stops."
        )


def _method(store: Store, data: Table) -> Iterator[Content]:
    yield from map(paragraph, _METHOD)
    if any(condition.replay for condition in store.study.conditions.values()):
        yield paragraph(
            "A replayed agent ties a participant to its donor. The tests take them as independent."
        )
    if store.changes:
        yield tag("h3", "Changes to the study after its first visit")
        rows = [
            (change.after_visit, f"{change.time:%Y-%m-%d}", "Not shown blind" if data.blind else change.what)
            for change in store.changes
        ]
        yield table(["After visit", "Date", "Change"], rows)
    yield aside(f"Made by Kinesync {__version__}, with SciPy and statsmodels.")
