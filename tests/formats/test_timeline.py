import math
from contextlib import suppress
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mcap.writer import IndexType, Writer

from kinesync import KinesyncError
from kinesync.bus.contract import STATES
from kinesync.formats.mcap_reading import McapFile
from kinesync.formats.recording import Recording, RecordingWriter
from kinesync.formats.timeline import Timeline
from kinesync.messages import Decision, Generic, SkeletonDetected, SkeletonLost
from tests.support import damaged

START = 1.8e9
KINDS = [Generic, Decision, SkeletonDetected, SkeletonLost]
moments = st.integers(-8, 40).map(lambda quarters: quarters / 4)
arrivals = st.tuples(moments, st.sampled_from("ab"), st.sampled_from(KINDS), st.sampled_from("xy"))


class Sample(NamedTuple):
    content: bytes
    messages: list

    def __repr__(self):
        return "sample"


def write(path, chunks):
    """Each chunk lists the time, source, type and body of its messages. Returns the messages."""
    messages = []
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring="modules: {ü: {}}", seed=0, start=START)
        for chunk in chunks:
            for time, source, kind, body in chunk:
                envelope = {"source": source, "sent": START + time, "sequence": len(messages)}
                messages.append(kind(body=body, envelope=envelope))
                writer.write(messages[-1])
            writer.flush()
        writer.finish()
    return messages


def sent(message):
    return message.envelope.sent - START


def everything(path):
    return list(Timeline(path).between(-math.inf, math.inf))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("timeline")


@pytest.fixture(scope="module")
def sample(folder):
    """The bytes and messages of a recording with four chunks."""
    chunks = [[(n, "a", Generic, "x"), (n + 0.5, "abcd"[n], Generic, "y")] for n in range(4)]
    messages = write(folder / "sample.mcap", chunks)
    return Sample((folder / "sample.mcap").read_bytes(), messages)


@settings(max_examples=100)
@given(
    st.lists(st.lists(arrivals, max_size=6), max_size=8),
    st.lists(st.tuples(moments, moments, st.sampled_from([None, ["a"], []])), min_size=1, max_size=4),
)
def test_any_order_of_arrival_reads_in_the_order_of_sending(folder, chunks, questions):
    messages = sorted(write(folder / "run.mcap", chunks), key=sent)
    timeline = Timeline(folder / "run.mcap")
    assert timeline.duration == pytest.approx(max([0, *map(sent, messages)]), abs=1e-5)
    assert list(timeline.between(-2, timeline.duration)) == messages or sent(messages[-1]) < 0
    assert {(source, kind) for source, kinds in timeline.channels.items() for kind in kinds} == {
        (m.envelope.source, type(m)) for m in messages
    }
    for begin, end, sources in questions:
        theirs = [m for m in messages if sources is None or m.envelope.source in sources]
        within = [m for m in theirs if begin <= sent(m) < end]
        assert list(timeline.between(begin, end, sources)) == within
        assert list(timeline.between(begin, end, sources, [Generic])) == [
            m for m in within if type(m) is Generic
        ]
        last = {
            (m.envelope.source, type(m), m.body): m for m in theirs if type(m) in STATES and sent(m) < end
        }
        assert timeline.states_before(end, sources) == [m for m in theirs if m in last.values()]


def test_opening_and_seeking_unpack_only_a_few_chunks(tmp_path, monkeypatch):
    write(tmp_path / "run.mcap", [[(n, "a", Generic if n % 100 else Decision, "x")] for n in range(500)])
    unpacked, contents = [], McapFile.contents
    monkeypatch.setattr(
        McapFile, "contents", lambda file, span: unpacked.append(span) or contents(file, span)
    )
    timeline = Timeline(tmp_path / "run.mcap")
    assert list(map(sent, timeline.states_before(450))) == [400]
    assert sent(next(timeline.between(450, math.inf))) == 450
    assert len(unpacked) < 20


def test_a_cut_at_any_byte_keeps_every_whole_chunk(tmp_path, sample):
    whole, messages = sample
    path, counts = tmp_path / "cut.mcap", []
    path.write_bytes(whole)
    with path.open("rb") as file:
        spans = list(McapFile(file).spans())
    chunk_ends = [span.offset + span.length for span in spans if span.opcode == 6]
    # Within the schemas that make up most of the file, one byte is like the next.
    for size in (
        *range(spans[1].offset + spans[1].length, 300),
        *range(chunk_ends[0] - 20, chunk_ends[-1] + 150),
    ):
        path.write_bytes(whole[:size])
        counts.append(2 * sum(end <= size for end in chunk_ends))
        assert everything(path) == list(Recording(path)) == messages[: counts[-1]]
    assert set(counts) == {0, 2, 4, 6, 8}
    for size in range(spans[1].offset + spans[1].length):
        path.write_bytes(whole[:size])
        with pytest.raises(KinesyncError, match=r"cut off before|not a Kinesync recording"):
            Timeline(path)


@settings(max_examples=100)
@given(st.data())
def test_zeros_that_a_power_cut_left_are_a_cut(folder, sample, data):
    whole, messages = sample
    (folder / "cut.mcap").write_bytes(cut := whole[: data.draw(st.integers(200, len(whole) - 1))])
    kept = everything(folder / "cut.mcap")
    (folder / "cut.mcap").write_bytes(cut + bytes(8192))
    for found in (everything(folder / "cut.mcap"), list(Recording(folder / "cut.mcap"))):
        assert len(found) >= len(kept)
        assert found == messages[: len(found)]


@settings(max_examples=200)
@given(st.data())
def test_damage_gets_a_message_and_never_a_wrong_one(folder, sample, data):
    whole, messages = sample
    (folder / "bad.mcap").write_bytes(data.draw(damaged(whole)))
    for read in (everything, Recording):
        with suppress(KinesyncError):
            assert all(message in messages for message in read(folder / "bad.mcap"))


@pytest.mark.parametrize("indexes", [IndexType.ALL, IndexType.NONE])
def test_the_librarys_own_chunks_are_read_wherever_they_end(tmp_path, indexes):
    messages = [kind(envelope={"source": "a", "sent": n}) for n, kind in enumerate(KINDS * 2)]
    with (tmp_path / "run.mcap").open("wb") as file:
        writer = Writer(file, index_types=indexes)
        writer.start()
        writer.add_metadata("kinesync", dict.fromkeys(["format", "version", "wiring", "seed", "start"], "1"))
        for message in messages:
            schema = writer.register_schema(message.DESCRIPTOR.full_name, "protobuf", b"")
            channel = writer.register_channel("a/x", "protobuf", schema)
            writer.flush()
            time = int(message.envelope.sent * 1e9)
            writer.add_message(channel, time, message.SerializeToString(), time)
        writer.finish()
    assert everything(tmp_path / "run.mcap") == messages
