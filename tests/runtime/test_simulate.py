from itertools import groupby

from kinesync.messages import Generic
from tests.support import kinesync, recorded, write_wiring


def test_the_first_live_source_takes_over_and_hands_back(tmp_path):
    write_wiring(
        tmp_path,
        """
        modules:
          camera:  {use: "PROBES:Talker", with: {begin: 1, end: 2}}
          standin: {use: "PROBES:Talker"}
          watcher: {use: "PROBES:Relay", inputs: {heard: camera, seen: {first_live: [camera, standin]}}}
        """,
    )
    kinesync("simulate", "--duration", 3, "--record", "run.mcap", cwd=tmp_path)
    seen = [m for m in recorded(tmp_path / "run.mcap", "watcher", Generic) if m.topic == "Skeleton"]
    spells = [(body, round(next(group).envelope.sent, 1)) for body, group in groupby(seen, lambda m: m.body)]
    assert spells == [("standin", 0), ("camera", 1), ("standin", 2)]


def test_the_last_messages_reach_the_recording(tmp_path):
    write_wiring(tmp_path, 'modules: {talker: {use: "PROBES:Talker", with: {rate: 10}}}')
    kinesync("simulate", "--duration", 2, "--record", "run.mcap", cwd=tmp_path)
    assert len(recorded(tmp_path / "run.mcap", kind=Generic)) == 21
