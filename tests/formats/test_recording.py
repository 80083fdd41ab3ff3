import csv
import io
import tracemalloc
import zlib

import numpy as np
import pytest
import yaml
from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.descriptor_pool import DescriptorPool
from mcap.reader import NonSeekingReader, make_reader

from kinesync import KinesyncError, __version__
from kinesync.body import to_skeleton
from kinesync.formats import ReadOptions, read_motion, recording
from kinesync.formats.recording import Recording, RecordingWriter
from kinesync.formats.tables import export_tables
from kinesync.messages import Coupling, Decision, Features, Generic, GestureRecognition, Mode
from tests.support import kinesync, write_wiring


def write(path, *messages, source="module"):
    """Message n describes the moment n, and is sent half a second later."""
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring="", seed=0, start=100)
        for number, message in enumerate(messages):
            envelope = message.envelope
            envelope.source, envelope.time, envelope.sent = source, 100 + number, 100.5 + number
            writer.write(message)
            writer.flush()
        writer.finish()
    return path


def export(tmp_path, *messages, **options):
    paths = export_tables(Recording(write(tmp_path / "run.mcap", *messages, **options)), tmp_path / "out")
    return {path.name: list(csv.DictReader(path.read_text("utf-8").splitlines())) for path in paths}


def test_another_tool_can_read_a_recording_from_its_own_schemas(tmp_path):
    write_wiring(tmp_path, 'modules: {talker: {use: "PROBES:Talker"}}')
    kinesync(
        "simulate",
        "--duration",
        1,
        "--seed",
        7,
        "--set",
        "talker.rate=5",
        "--record",
        "run.mcap",
        cwd=tmp_path,
    )
    with (tmp_path / "run.mcap").open("rb") as file:
        reader = make_reader(file)
        about = next(reader.iter_metadata()).metadata
        schema, _, record = next(reader.iter_messages(topics=["talker/Skeleton"]))
    pool = DescriptorPool()
    for described in descriptor_pb2.FileDescriptorSet.FromString(schema.data).file:
        pool.Add(described)
    skeleton = message_factory.GetMessageClass(pool.FindMessageTypeByName(schema.name)).FromString(
        record.data
    )
    assert (skeleton.body, len(skeleton.positions)) == ("talker", 45)
    assert (about["seed"], about["version"]) == ("7", __version__)
    assert yaml.safe_load(about["wiring"])["modules"]["talker"]["with"] == {"rate": 5}


def test_the_mcap_library_seeks_by_the_summary_and_streams_without_it(tmp_path):
    path = write(tmp_path / "run.mcap", *(Generic(values=[n]) for n in range(900)), Decision())
    with path.open("rb") as file:
        reader = make_reader(file, validate_crcs=True)
        summary = reader.get_summary()
        found = list(
            reader.iter_messages("module/Generic", starting_at=800 * 10**9, ending_before=803 * 10**9)
        )
    assert [Generic.FromString(record.data).values[0] for _, _, record in found] == [700, 701, 702]
    totals = summary.statistics
    assert (totals.channel_message_counts, len(summary.chunk_indexes)) == ({1: 900, 2: 1}, 901)
    assert (totals.message_start_time, totals.message_end_time) == (100.5e9, 1000.5e9)
    whole = path.read_bytes()
    assert len(list(NonSeekingReader(io.BytesIO(whole), validate_crcs=True).iter_messages())) == 901
    summary_start = int.from_bytes(whole[-28:-20], "little")
    assert zlib.crc32(whole[summary_start:-12]).to_bytes(4, "little") == whole[-12:-8]


def test_the_writer_holds_nothing_per_flush(tmp_path):
    with (tmp_path / "run.mcap").open("wb") as file:
        writer = RecordingWriter(file, wiring="", seed=0, start=0)

        def held_after(flushes):
            for _ in range(flushes):
                writer.write(Generic())
                writer.flush()
            return tracemalloc.get_traced_memory()[0]

        tracemalloc.start()
        try:
            before, after = held_after(1000), held_after(1000)
        finally:
            tracemalloc.stop()
        writer.finish()
    assert after - before < 20_000


def test_tables_have_the_promised_columns_and_times(tmp_path):
    tables = export(
        tmp_path,
        Coupling(coupling=0.5, mode=Mode.MODE_CO_REGULATION, initiator="agent"),
        Decision(gesture="squat", speed=1.25, amplitude=0.5),
        GestureRecognition(gesture="idle", confidence=1),
        Features(names=["a", "b"], values=[-1.5, np.nan]),
    )
    for name, expected in {
        "Coupling": {"time": "0.500000", "coupling": "0.5", "mode": "co_regulation", "initiator": "agent"},
        "Decision": {"time": "1.500000", "gesture": "squat", "speed": "1.25", "amplitude": "0.5"},
        "GestureRecognition": {"time": "2.000000", "gesture": "idle", "confidence": "1", "period": ""},
        "Features": {"time": "3.000000", "a": "-1.5", "b": ""},
    }.items():
        [row] = tables[f"module.{name}.csv"]
        assert next(iter(row)) == "time"
        assert row.items() >= expected.items()


def test_each_of_several_bodies_gets_a_motion_csv_inside_the_folder(tmp_path):
    poses = [to_skeleton(np.full((15, 3), n), body) for n, body in enumerate(["ann", "../x", "ann", "ANN"])]
    tables = export(tmp_path, *poses)
    assert sorted(tables) == [
        "module.Skeleton.ANN.2.csv",
        "module.Skeleton.___x.csv",
        "module.Skeleton.ann.csv",
    ]
    assert [float(row["head_y"]) for row in tables["module.Skeleton.ann.csv"]] == [0, 2]
    assert len(read_motion(tmp_path / "run.mcap", ReadOptions(body="ann"))) == 2
    with pytest.raises(KinesyncError, match="Did you mean"):
        read_motion(tmp_path / "run.mcap", ReadOptions(body="anne"))


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    [row] = export(tmp_path, Generic(topic="=1+1", text='say "a, b"', values=[-1, 2]))["module.Generic.csv"]
    assert (row["topic"], row["text"], row["values"]) == ("'=1+1", 'say "a, b"', "-1 2")


def test_an_export_that_would_overwrite_writes_nothing(tmp_path):
    path = write(tmp_path / "run.mcap", Generic(), Decision())
    (tmp_path / "out").mkdir()
    (tmp_path / "out/module.Decision.csv").write_text("precious")
    assert "--force" in kinesync("export", path, "-o", tmp_path / "out", status=2).stderr
    assert [(each.name, each.read_text()) for each in (tmp_path / "out").iterdir()] == [
        ("module.Decision.csv", "precious")
    ]


def test_a_recording_cut_anywhere_reads_up_to_the_cut(tmp_path, caplog):
    whole = write(tmp_path / "run.mcap", *(Generic(values=[n]) for n in range(20))).read_bytes()
    counts = []
    for size in range(300, len(whole), 97):
        (tmp_path / "cut.mcap").write_bytes(whole[:size])
        values = [message.values[0] for message in Recording(tmp_path / "cut.mcap")]
        assert values == list(range(len(values)))
        counts.append(len(values))
    assert counts == sorted(counts)
    assert (counts[0], counts[-1]) == (0, 20)
    assert "cut off" in caplog.text


@pytest.mark.parametrize("content", [b"", b"time,head_x\n0,1\n"])
def test_what_is_no_recording_is_refused(tmp_path, content):
    (tmp_path / "run.mcap").write_bytes(content)
    assert (
        "not a Kinesync recording"
        in kinesync("export", "run.mcap", "-o", "out", cwd=tmp_path, status=2).stderr
    )


def test_a_later_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(recording, "FORMAT_VERSION", 99)
        path = write(tmp_path / "run.mcap")
    with pytest.raises(KinesyncError, match="Upgrade"):
        Recording(path)
