"""What the commands that reach into a running platform share."""

from argparse import ArgumentParser
from typing import Any

from google.protobuf.json_format import MessageToDict

from ..bus.directory import directory_of, running
from ..bus.layout import Layout
from ..errors import KinesyncError
from ..messages import Message
from ..v1.control_pb2 import Status
from ..wiring.draft import Draft, find_wiring
from ..wiring.placement import lay_out


def add_running_wiring(parser: ArgumentParser) -> None:
    about = "a file or a scenario; by default, the one that is running"
    parser.add_argument("wiring", nargs="?", metavar="WIRING", help=about)


def find_running(wiring: str | None) -> Layout:
    """As a launcher here laid it out, flags and all. Or as the file says, if it runs elsewhere."""
    layouts = running()
    path = layouts[0].wiring if wiring is None and len(layouts) == 1 else find_wiring(wiring)
    if here := next((layout for layout in layouts if layout.wiring == path.resolve()), None):
        directory_of(here).require_run_keys()
        return here
    names = ", ".join(str(layout.wiring) for layout in layouts)
    if wiring is None and layouts:
        raise KinesyncError(f"several platforms are running. Name one: {names}")
    if (layout := lay_out(Draft(path))).spans_machines:
        return layout
    subject = f"{wiring} is not running" if wiring else "nothing is running"
    raise KinesyncError(f"{subject}. {f'These are: {names}' if names else 'Start it with `kinesync run`.'}")


def as_dict(message: Message | Status) -> dict[str, Any]:
    fields = MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
    _restore_counts(fields, message.DESCRIPTOR)
    return fields


def _restore_counts(fields: dict[str, Any], shape: Any) -> None:
    """Protobuf's JSON writes 64-bit integers as text."""
    for name, value in fields.items():
        field = shape.fields_by_name[name]
        if field.cpp_type == field.CPPTYPE_UINT64:
            fields[name] = int(value)
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for part in value if field.is_repeated else [value]:
                _restore_counts(part, field.message_type)
