import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync.osc import pack, parse
from tests.support import damaged

pytest.importorskip("pythonosc", reason="needs the osc extra")
from pythonosc.osc_bundle import OscBundle
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import build_msg

HEAD = b"#bundle\0" + bytes(8)


def bundle(*contents):
    builder = OscBundleBuilder(IMMEDIATELY)
    for content in contents:
        builder.add_content(content)
    return builder.build()


NESTED = bundle(
    build_msg("/a", [1, 0.5, "é"]), bundle(build_msg("/b", [[2, 3], b"xyz"])), build_msg("/c", [True, None])
).dgram


def test_bundles_and_arrays_are_flattened_in_order():
    assert parse(NESTED) == [("/a", (1, 0.5, "é")), ("/b", (2, 3, b"xyz")), ("/c", (True, None))]


def test_a_bang_missing_types_and_a_missing_slash_are_read():
    datagrams = (b"/go\0,I\0\0", b"/go\0", b"go\0\0,\0\0\0")
    assert [parse(each)[0] for each in datagrams] == [("/go", (None,)), ("/go", ()), ("go", ())]


def test_the_deepest_nesting_that_fits_a_datagram_is_read():
    datagram = b"/a\0\0"
    for _ in range(3200):
        datagram = HEAD + struct.pack(">i", len(datagram)) + datagram
    assert parse(datagram) == [("/a", ())]


@pytest.mark.parametrize(
    "datagram",
    [
        b"",
        bytes(64),
        HEAD[:12],
        HEAD + struct.pack(">i", -4),
        HEAD + bytes(4),
        HEAD + struct.pack(">i", 8) + b"/a\0\0",
        b"/a\0\0,f\0\0\x3f",
        b"/a\0\0,b\0\0" + struct.pack(">i", -4),
        b"/a\0\0,?\0\0",
        b"/\xff\0\0",
    ],
)
def test_a_malformed_datagram_is_refused_in_silence(datagram, caplog):
    with pytest.raises(ValueError):
        parse(datagram)
    assert not caplog.text


@given(st.binary() | damaged(NESTED))
def test_any_bytes_give_messages_or_a_value_error(datagram):
    try:
        messages = parse(datagram)
    except ValueError:
        return
    assert all(isinstance(address, str) and isinstance(values, tuple) for address, values in messages)


def test_packed_bundles_are_small_and_python_osc_reads_them():
    messages = [(f"/joint/{index}", ("left", index, np.float64(0.1), 1e300)) for index in range(100)]
    datagrams = pack(messages, limit=300)
    assert 250 < max(map(len, datagrams)) <= 300
    read = [(each.address, each.params) for datagram in datagrams for each in OscBundle(datagram)]
    floats = [float(np.float32(0.1)), float(np.finfo(np.float32).max)]
    assert read == [(f"/joint/{index}", ["left", index, *floats]) for index in range(100)]
