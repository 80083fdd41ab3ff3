"""A wiring as text: its links, and a picture of them."""

from ..module import input_types
from .plan import Plan


def list_links(plan: Plan) -> list[str]:
    """A line per link, with the messages that it carries."""
    links = []
    for reader, spec in plan.specs.items():
        readable = input_types(spec.module_class())
        for input_name, wired in spec.inputs.items():
            for source in wired.sources:
                is_known = source in plan.specs
                published = plan.specs[source].module_class().publishes if is_known else readable[input_name]
                carried = ", ".join(kind.__name__ for kind in published if kind in readable[input_name])
                links.append((f"{source} -> {reader}.{input_name}", carried))
    width = max((len(link) for link, _ in links), default=0)
    return [f"{link:{width}}  {carried}" for link, carried in links]


def draw_graph(plan: Plan) -> list[str]:
    """A row per module and a wire per source, which leaves it at ● and reaches each reader at ◀."""
    names = list(plan.specs)
    readers = {
        source: [row for row, spec in enumerate(plan.specs.values()) if source in spec.subscriptions()]
        for source in names
    }
    wires = [(names.index(source), rows) for source, rows in readers.items() if rows]
    width = max(map(len, names))
    lines = []
    for row, name in enumerate(names):
        touched = [index for index, (source, rows) in enumerate(wires) if row == source or row in rows]
        reach = max(touched, default=-1)
        line = f"{name:>{width}} {'─' if touched else ' '}"
        for index, (source, rows) in enumerate(wires):
            passing = min(source, *rows) < row < max(source, *rows)
            fill = "─" if index <= reach else " "
            line += 2 * fill + ("●" if row == source else "◀" if row in rows else "│" if passing else fill)
        lines.append(line.rstrip())
    return [*lines, "", "● publishes   ◀ reads"]
