"""The packets that Motive sends, for its stand-in. They hold no markers."""

import socket
import struct
from collections.abc import Sequence

from .decoder import DataFrame, Placed
from .descriptions import BodyDescription, Descriptions, Entry
from .wire import SIZED, Kind, ServerInfo, Version, introduction, packet


def encode_server_info(info: ServerInfo) -> bytes:
    payload = introduction(info.name, info.version)
    if info.version >= (3, 0):
        payload += struct.pack("<QH?", info.ticks_per_second, info.data_port, info.is_multicast)
        payload += socket.inet_aton(info.group)
    return packet(Kind.SERVER_INFO, payload)


def encode_descriptions(descriptions: Descriptions, version: Version) -> bytes:
    entries = [(Entry.RIGID_BODY, _body(body, version)) for body in descriptions.rigid_bodies]
    for name, number, bones in descriptions.skeletons:
        described = b"".join(_body(bone, version) for bone in bones)
        entries.append((Entry.SKELETON, _text(name) + _integers(number, len(bones)) + described))
    parts = (_integers(entry) + _part(content, version) for entry, content in entries)
    return packet(Kind.DESCRIPTIONS, _integers(len(entries)) + b"".join(parts))


def encode_frame(frame: DataFrame, version: Version) -> bytes:
    skeletons = [
        _integers(number, len(bones)) + b"".join(_placed(bone, version) for bone in bones)
        for number, bones in frame.skeletons.items()
    ]
    empty = _section([], version)
    payload = _integers(frame.number) + 2 * empty
    payload += _section([_placed(body, version) for body in frame.rigid_bodies], version)
    payload += _section(skeletons, version)
    # Assets, labelled markers, force plates and other devices.
    payload += empty * sum(version >= since for since in (SIZED, (2, 3), (2, 9), (2, 11)))
    if version < (3, 0):
        payload += struct.pack("<f", frame.timestamp)
    payload += bytes(8)  # Timecode.
    if version >= (2, 6):
        payload += struct.pack("<d" if version >= (2, 7) else "<f", frame.timestamp)
    if version >= (3, 0):
        payload += struct.pack("<3Q", *frame.ticks)
    if version >= (4, 1):
        payload += bytes(8)  # Precision time.
    if version >= (2, 6):
        payload += struct.pack("<H", frame.flags)
    return packet(Kind.FRAME, payload + bytes(4))


def _body(body: BodyDescription, version: Version) -> bytes:
    x, y, z = body.offset
    content = _text(body.name) + struct.pack(
        "<2i3f", body.id, body.parent, x if version >= (3, 0) else -x, y, z
    )
    if version >= (4, 2):
        content += struct.pack("<4f", 0, 0, 0, 1)
    return content + (_integers(0) if version >= (3, 0) else b"")


def _placed(placed: Placed, version: Version) -> bytes:
    markers = _integers(0) if version < (3, 0) else b""
    flags = struct.pack("<H", bool(placed.is_tracked)) if version >= (2, 6) else b""
    return struct.pack("<i7f", placed.id, *placed.position, *placed.rotation) + markers + bytes(4) + flags


def _section(items: Sequence[bytes], version: Version) -> bytes:
    return _integers(len(items)) + _part(b"".join(items), version)


def _part(content: bytes, version: Version) -> bytes:
    return _integers(len(content)) + content if version >= SIZED else content


def _integers(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _text(text: str) -> bytes:
    return text.encode() + b"\0"
