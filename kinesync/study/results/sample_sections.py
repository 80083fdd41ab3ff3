"""The parts of a study's report that say who took part, and how they answered."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ...pages.html import Content, aside, folded, notice, paragraph, table, tag, tiles
from ...pages.page import Section
from ..model import Schedule
from .analysis import EVERYONE, Analysis
from .columns import Column
from .outcome_sections import description
from .scoring import turned
from .statistics.intervals import Estimate
from .statistics.reliability import cronbach_alpha
from .table import Row, Table, order_text
from .wording import hundredths, interval


def participants_section(
    data: Table, schedule: Schedule, deletions: int, opening: Sequence[Analysis]
) -> Section:
    participants = data.participants
    progress = Counter(rows[0]["progress"] for rows in participants)
    included = [rows[0] for rows in participants if all(row["included"] for row in rows)]
    figures = [
        ("Began", len(participants), f"of {len(schedule.orders)} planned"),
        ("Included", len(included), f"of {progress['finished']} who finished"),
        ("Not finished", len(participants) - progress["finished"], f"{progress['ended']} ended for good"),
        ("Deleted", deletions, "and in no other count"),
    ]
    planned = Counter(order_text(order, data.names) for order in schedule.orders)
    began = Counter(rows[0]["order"] for rows in participants)
    kept = Counter(row["order"] for row in included)
    orders, is_within = sorted(planned | began), data.study.design == "within"
    content: list[Content] = [
        tiles((name, str(count), note) for name, count, note in figures),
        table(
            ["Order" if is_within else "Group", "Planned", "Began", "Included"],
            [(order, planned[order], began[order], kept[order]) for order in orders],
        ),
    ]
    if is_within and len({kept[order] for order in orders}) > 1:
        content.append(
            notice("The orders are not evenly filled, so practice or tiredness may favour one condition.")
        )
    if flawed := [row for row in data.rows if not (row["included"] and row["complete"])]:
        header = ["Participant", "Condition", "Visit", "Included", "What is missing"]
        content += [tag("h3", "Rows that are incomplete"), table(header, map(_flaws, flawed))]
    if data.remarks:
        content += [
            tag("h3", "Remarks on the recordings"),
            table(["Remark", "Blocks"], data.remarks.most_common()),
        ]
    return Section("Participants", [*content, *_described(opening)])


def _described(analyses: Sequence[Analysis]) -> Iterator[Content]:
    for analysis in analyses:
        yield from (tag("h3", analysis.column.name), aside(analysis.column.meaning), description(analysis))


def _flaws(row: Row) -> list[str]:
    missing = row["problems"] or ("Other steps of the visit." if row["complete"] else "Answers.")
    return [
        row["participant"],
        row["condition"],
        row["progress"],
        "yes" if row["included"] else "no",
        missing,
    ]


def answers_section(data: Table, closing: Sequence[Analysis]) -> Section:
    content: list[Content] = []
    scales = [column for column in data.columns if column.kind == "subscale" and len(column.items) > 1]
    if scales:
        content += [
            tag("h3", "Reliability"),
            paragraph(
                "Cronbach's alpha, from included participants who answered each item. It is given for each "
                "condition, so that nobody counts twice. Below about 0.7 the items agree poorly, and "
                "below 0 one may need 'reversed'. A dash means too few answers, or equal scores."
            ),
            table(
                ["Subscale", "Items", "Condition", "n", "Alpha [95 % interval]"],
                (row for column in scales for row in _reliabilities(data, column)),
            ),
        ]
    content += _described(closing)
    texts = [column for column in data.columns if column.kind == "text" or column.name == "notes"]
    if written := [part for column in texts for part in _texts(data, column)]:
        content += [tag("h3", "Written answers and notes"), *written]
    return Section("Questionnaires", content or [paragraph("There is nothing more to show.")])


def _rows_by_group(data: Table, column: Column) -> dict[str, list[Row]]:
    if column.moment != "condition":
        return {EVERYONE: [rows[0] for rows in data.participants]}
    return {name: [row for row in data.rows if row["condition"] == name] for name in data.conditions}


def _reliabilities(data: Table, column: Column) -> Iterator[tuple[str, int, str, int, str]]:
    questionnaire = column.name.partition(".")[0]
    items = {f"{questionnaire}.{item.name}": item for item in column.items}
    for group, rows in _rows_by_group(data, column).items():
        points = [
            [turned(item, row[name]) for name, item in items.items()]
            for row in rows
            if row["included"] and all(row[name] is not None for name in items)
        ]
        alpha = cronbach_alpha(np.array(points, dtype=float)) if points else Estimate()
        yield column.name, len(items), group, len(points), interval(alpha, hundredths)


def _texts(data: Table, column: Column) -> Iterator[Content]:
    said = [
        (row["participant"], row["condition"] if column.moment == "condition" else "", row[column.name])
        for rows in _rows_by_group(data, column).values()
        for row in rows
        if row[column.name] is not None
    ]
    if said:
        summary = f"{column.name}: {column.meaning} ({len(said)})"
        yield folded(summary, table(["Participant", "Condition", "Text"], said))
