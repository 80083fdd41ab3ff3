"""What each column of the tidy table holds."""

from .columns import Column
from .table import Row, Table

_BELONGS_TO = {
    "visit": "the visit",
    "opening": "the visit, asked at its opening",
    "condition": "the condition",
    "closing": "the visit, asked at its close",
}


def codebook(table: Table) -> list[Row]:
    return [_entry(column, table) for column in table.columns]


def _entry(column: Column, table: Table) -> Row:
    item = column.items[0] if column.kind == "likert" else None
    return {
        "column": column.name,
        "simulated": table.simulated,
        "kind": column.kind,
        "belongs_to": _BELONGS_TO[column.moment],
        "meaning": column.meaning,
        "unit": column.unit,
        "values": _values(column),
        "subscale": item and item.subscale,
        "reversed": item and item.reversed,
        "named_in_advance": column.name in table.study.outcomes,
        "empty_when": column.missing,
    }


def _values(column: Column) -> str:
    match column.kind:
        case "measure":
            return "Mean over the condition's blocks, weighted by their seconds. Practice is left out"
        case "likert":
            anchors = [f"{point} = {label}" for point, label in enumerate(column.options, 1) if label]
            return " | ".join([*anchors, *["As answered, not yet turned"] * column.items[0].reversed])
        case "preference":
            return f"The condition that was chosen by its position: {' | '.join(column.options)}"
    return " | ".join(column.options)
