"""The parts of a study's report that compare the conditions."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ...pages.html import Content, Html, aside, folded, join, paragraph, percent, table, tag
from ...pages.page import Section
from .analysis import Analysis, Comparison
from .figures import plot_of
from .statistics.intervals import LEVEL, mean_of, share_of, varies
from .statistics.result import FEWEST
from .wording import compared, counted, effect, interval, p_value, statistic, verdict


def planned_section(analyses: Sequence[Analysis], *, simulated: bool) -> Section:
    heading = "Outcomes named in advance"
    if not analyses:
        said = "The study file names none under 'outcomes', so every test here is exploratory."
        return Section(heading, [paragraph(said)])
    content: list[Content] = [
        paragraph(
            f"Holm's correction is over {counted(len(analyses), 'outcome')}, so the chance of any false "
            "finding here is at most 5 %. Where no difference was shown, there may still be one: "
            "the interval says how large."
        ),
        table(["Outcome", "Finding", "Effect size [95 % interval]"], map(_summary, analyses)),
    ]
    for analysis in analyses:
        content += [tag("h3", analysis.column.name), *_details(analysis, simulated)]
    return Section(heading, content)


def exploratory_section(analyses: Sequence[Analysis], *, simulated: bool) -> Section:
    tested = [analysis for analysis in analyses if analysis.comparisons[0].result]
    shown = [analysis for analysis in analyses if analysis.comparisons[0].result or _has_contrast(analysis)]
    content: list[Content] = []
    if tested:
        content += [
            paragraph(
                f"{counted(len(tested), 'test')}, not named in advance and not corrected. With no effect at "
                f"all, about {len(tested) * LEVEL:.1f} of them would have p below {LEVEL}. "
                "Take them as ideas for the next study."
            ),
            table(["Outcome", "Exploratory finding", "Effect size [95 % interval]"], map(_summary, tested)),
        ]
    content += [folded(analysis.column.name, *_details(analysis, simulated)) for analysis in shown]
    by_obstacle: dict[str, list[str]] = {}
    for analysis in analyses:
        if obstacle := analysis.comparisons[0].obstacle:
            by_obstacle.setdefault(obstacle, []).append(analysis.column.name)
    content += [
        aside(f"{obstacle} That goes for {', '.join(names)}.") for obstacle, names in by_obstacle.items()
    ]
    return Section("Exploratory outcomes", content or [paragraph("There are none.")])


def _has_contrast(analysis: Analysis) -> bool:
    """A difference that is the same for everyone allows no test, and is still worth seeing."""
    groups = analysis.groups.values()
    return min(map(len, groups)) >= FEWEST and varies(np.array([group.mean() for group in groups]))


def description(analysis: Analysis) -> Html:
    """A table of what each group holds."""
    if analysis.is_choice:
        columns = [
            [_chosen(count, name, analysis) for count in analysis.tally(name)] for name in analysis.groups
        ]
        return table(
            ["Chosen [95 % interval]", *analysis.groups], zip(analysis.column.options, *columns, strict=True)
        )
    rows = [
        (
            name,
            len(values),
            interval(mean_of(values)),
            float(values.std(ddof=1)) if len(values) > 1 else math.nan,
            float(np.median(values)) if len(values) else math.nan,
        )
        for name, values in analysis.groups.items()
    ]
    return table(["", "n", "Mean [95 % interval]", "SD", "Median"], rows)


def _chosen(count: int, group: str, analysis: Analysis) -> str:
    if not (total := len(analysis.groups[group])):
        return "0"
    return f"{count} of {total}: {interval(share_of(count, total), percent)}"


def _summary(analysis: Analysis) -> tuple[str, str, Content]:
    primary = analysis.comparisons[0]
    size = effect(primary.result) if primary.result else ""
    is_signed = size and len(primary.conditions) == 2 and not analysis.is_choice
    direction = f"positive if {primary.conditions[0]} is higher" if is_signed else ""
    return analysis.column.name, verdict(analysis), _lines(size, direction)


def _details(analysis: Analysis, simulated: bool) -> Iterator[Content]:
    column = analysis.column
    yield aside(column.meaning, f" ({column.unit})" if column.unit else "")
    yield paragraph(tag("strong", "Exploratory. " * (not analysis.is_planned), verdict(analysis)))
    if any(map(len, analysis.groups.values())):
        yield plot_of(analysis, simulated=simulated)
        yield description(analysis)
    if analysis.left_out:
        yield aside(f"Left out: {counted(analysis.left_out, 'participant')}, by the rule under Method.")
    if any(comparison.result for comparison in analysis.comparisons):
        header = ["Comparison", "Test", "p", "Holm p", "Size [95 % interval]"]
        yield table(header, map(_comparison_row, analysis.comparisons))


def _comparison_row(comparison: Comparison) -> list[Content]:
    name = "As a check" if comparison.role == "check" else compared(comparison)
    if (result := comparison.result) is None:
        return [name, comparison.obstacle, "", "", ""]
    has_difference = not math.isnan(result.difference.value)
    difference = f"difference = {interval(result.difference)}" if has_difference else ""
    return [
        name,
        _lines(result.test, statistic(result)),
        p_value(result.p),
        p_value(comparison.adjusted),
        _lines(effect(result), difference),
    ]


def _lines(*lines: str) -> Html:
    return join(tag("div", line) for line in lines if line)
