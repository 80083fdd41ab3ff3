"""OSC datagrams, for trackers and bridges. Both functions need the `osc` extra.

python-osc reads and writes the values. The framing is done here, because its own loops for ever on a
negative size, recurses as deep as a bundle nests, logs unknown types and makes up a float that was cut off.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from numbers import Integral
from typing import Any

OscMessage = tuple[str, tuple[Any, ...]]
"""An address and its arguments."""

_BUNDLE = b"#bundle\0"
_BUNDLE_HEAD = _BUNDLE + (1).to_bytes(8)  # this time tag means "at once"
_LARGEST_FLOAT = 3.4028234e38
_CONSTANTS = {"T": True, "F": False, "N": None, "I": None}


def parse(datagram: bytes) -> list[OscMessage]:
    """The messages in order, whatever their time tags. A malformed datagram raises `ValueError`.

    Bundles and arrays are flattened. Nil and a bang become None. A float may be NaN or infinite, and an
    address may lack its slash, as Max allows.
    """
    from pythonosc.parsing.osc_types import ParseError

    messages, pending = [], [datagram]
    try:
        while pending:
            packet = pending.pop()
            if packet.startswith(_BUNDLE):
                pending += reversed(list(_elements(packet)))
            else:
                messages.append(_read(packet))
    except ParseError as error:
        raise ValueError(str(error)) from None
    return messages


def pack(
    messages: Iterable[tuple[str, Sequence[Any]]], limit: int = 1200, label: OscMessage | None = None
) -> list[bytes]:
    """Bundles of at most `limit` bytes, in order. A message too long for that has a bundle to itself.

    An argument is a string, bytes, an integer or bool (sent as int32) or another number (as float32).
    Each bundle begins with the `label`, if there is one.
    """
    bundles: list[bytes] = []
    head = _BUNDLE_HEAD + (_element(*label) if label else b"")
    for address, arguments in messages:
        element = _element(address, arguments)
        if not bundles or len(bundles[-1]) + len(element) > limit:
            bundles.append(head)
        bundles[-1] += element
    return bundles


def _element(address: str, arguments: Sequence[Any]) -> bytes:
    message = _write(address, arguments)
    return len(message).to_bytes(4) + message


def _elements(bundle: bytes) -> Iterator[bytes]:
    end = len(_BUNDLE_HEAD)
    while end < len(bundle):
        start = end + 4
        end = start + int.from_bytes(bundle[end:start])
        yield bundle[start:end]
    if end > len(bundle):
        raise ValueError("the bundle is cut short")


def _read(message: bytes) -> OscMessage:
    readers = _readers()
    address, position = readers["s"](message, 0)
    if position == len(message) and address.startswith("/"):
        return address, ()  # Early senders leave out the types.
    tags, position = readers["s"](message, position)
    if not tags.startswith(","):
        raise ValueError("the arguments have no types")
    arguments = []
    for tag in tags[1:]:
        if tag in readers:
            value, end = readers[tag](message, position)
            if not position + 4 <= end <= len(message):
                raise ValueError("an argument does not fit its message")
            arguments.append(value)
            position = end
        elif tag in _CONSTANTS:
            arguments.append(_CONSTANTS[tag])
        elif tag not in "[]":
            raise ValueError(f"{tag!r} is not a type")
    return address, tuple(arguments)


@cache
def _readers() -> dict[str, Callable[[bytes, int], tuple[Any, int]]]:
    from pythonosc.parsing import osc_types

    return {
        "f": osc_types.get_float,
        "d": osc_types.get_double,
        "i": osc_types.get_int,
        "h": osc_types.get_int64,
        "s": osc_types.get_string,
        "S": osc_types.get_string,
        "b": osc_types.get_blob,
        "c": osc_types.get_int,
        "r": osc_types.get_rgba,
        "m": osc_types.get_midi,
        "t": osc_types.get_uint64,
    }


def _write(address: str, arguments: Sequence[Any]) -> bytes:
    from pythonosc.parsing.osc_types import write_blob, write_float, write_int, write_string

    tags, data = ",", b""
    for argument in arguments:
        if isinstance(argument, str):
            tag, value = "s", write_string(argument.replace("\0", ""))
        elif isinstance(argument, bytes):
            tag, value = "b", write_blob(argument)
        elif isinstance(argument, Integral):
            tag, value = "i", write_int(int(argument))
        else:
            tag, value = "f", write_float(min(max(float(argument), -_LARGEST_FLOAT), _LARGEST_FLOAT))
        tags, data = tags + tag, data + value
    return write_string(address) + write_string(tags) + data
