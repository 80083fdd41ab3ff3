"""A recording with the recorder's notes of what links dropped, as version 1 wrote them."""

from pathlib import Path

from kinesync.formats.recording import Recording
from kinesync.measures.observer import measure_recording
from tests.measures.made import needs_results, rows

RECORDING = Path(__file__).parent / "format-1" / "losses.mcap"


def test_its_messages_open_as_those_of_any_recording(caplog):
    assert [message.body for message in Recording(RECORDING)] == ["partner"] * 31
    assert not caplog.records


@needs_results
def test_its_drops_are_counted():
    drops = measure_recording(RECORDING).tables["drops"]
    assert rows(drops, "module", "source", "skipped", "lost", "malformed") == [
        ("decision", "partner", 12, 1, 0),
        ("partner", "", 0, 0, 3),
    ]
