"""What the modules of a live run had dropped, as its recorder notes it between the messages."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mcap import records

from ..v1.control_pb2 import Status

METADATA = "kinesync.losses"
COUNTS = ("skipped", "lost", "malformed")


class LinkLosses(NamedTuple):
    """Counts run from the start of the module's process."""

    module: str
    process: int
    source: str
    """Empty for what the module dropped by itself, such as a device's malformed packets."""
    skipped: int
    lost: int
    malformed: int


def losses_of(statuses: Iterable[Status]) -> Iterator[LinkLosses]:
    for status in statuses:
        if status.answering:
            links = {link.source: [getattr(link, count) for count in COUNTS] for link in status.links}
            own = [
                max(0, getattr(status, count) - sum(each[place] for each in links.values()))
                for place, count in enumerate(COUNTS)
            ]
            for source, counts in (links | {"": own}).items():
                yield LinkLosses(status.module, status.process_id, source, *counts)


def to_metadata(time: float, losses: Iterable[LinkLosses]) -> records.Metadata:
    return records.Metadata(METADATA, {"time": repr(time), "links": json.dumps(list(losses))})


def from_metadata(record: records.Metadata) -> tuple[float, list[LinkLosses]] | None:
    """None for a record of another kind, or one that is damaged."""
    try:
        time, links = float(record.metadata["time"]), json.loads(record.metadata["links"])
        losses = [
            LinkLosses(str(module), int(process), str(source), *map(int, counts))
            for module, process, source, *counts in links
        ]
    except (KeyError, ValueError, TypeError, OverflowError, RecursionError):
        return None
    return (time, losses) if record.name == METADATA and math.isfinite(time) else None
