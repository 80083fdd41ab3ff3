"""Crashes, hangs, stalls and kills, with real processes."""

import re

from kinesync.messages import Generic
from tests.live import are_gone, posix_only
from tests.support import kinesync, recorded, wait_until, write_wiring


@posix_only
def test_a_stalled_reader_resumes_and_a_crashed_or_hung_one_is_restarted(tmp_path, launch):
    write_wiring(
        tmp_path,
        """
        modules:
          talker:  {use: "PROBES:Talker"}
          stalled: {use: "PROBES:Fragile", with: {mishap: stall}, inputs: {heard: talker}, hang_timeout: 100}
          crashed: {use: "PROBES:Fragile", with: {mishap: raise}, inputs: {heard: talker}}
          hung:    {use: "PROBES:Fragile", with: {mishap: hang}, inputs: {heard: talker}, hang_timeout: 5}
        """,
    )
    run = launch("--record", "run.mcap").says("'crashed' is back").says("'hung' is back")
    wait_until(
        lambda: (link := run.status("stalled").links[0]).skipped > 100 and link.rate > 30 and link.delay < 0.5
    )
    log = run.stop()
    for line in (
        "stalled: here it comes",
        "crashed: RuntimeError: as planned",
        "'crashed' ended with status 1. Restarting it.",
        "'hung' has not answered for 5 s. Restarting it.",
        "'hung' has lost 1 event.",
        "'hung' was restarted 1 time",
    ):
        assert line in log
    assert re.search(r"hung: +File .*probes.py.* in pass_on", log)
    assert re.search(r"'stalled' skipped \d{3} stream messages to stay fresh\.", log)

    messages = recorded(tmp_path / "run.mcap", kind=Generic)

    def values(source, topic):
        return [m.values[0] for m in messages if (m.envelope.source, m.topic) == (source, topic)]

    assert values("stalled", "relayed")[:400] == list(range(1, 401))
    ages = values("stalled", "age")
    assert len(ages) > 40
    assert max(ages) < 3
    assert values("hung", "relayed")[:300] == [*range(1, 30), *range(31, 302)]
    # What it published in its last instant may have died with it.
    assert [count for count in values("crashed", "relayed") if count >= 30][:300] == list(range(31, 331))


def test_a_module_that_keeps_crashing_is_restarted_ever_more_slowly(tmp_path, launch):
    write_wiring(tmp_path, 'modules: {talker: {use: "PROBES:Talker", with: {crash_after: 10}}}')
    log = launch().says("Restarting it", times=3).stop()
    assert re.findall(r"Restarting it(.*)\.", log)[:3] == ["", " in 0.5 s", " in 1 s"]


def test_a_module_that_cannot_start_ends_the_run(tmp_path, launch):
    (tmp_path / "bad.py").write_text(
        "import kinesync\nclass Bad(kinesync.Module):\n    def start(self): 1 / 0\n"
    )
    write_wiring(tmp_path, 'modules: {bad: {use: "bad.py:Bad"}}')
    run = launch()
    assert run.finish() == 1
    assert "bad: ZeroDivisionError" in run.log
    assert "'bad' ended with status 1 as the run began" in run.log


def test_nothing_outlives_a_killed_launcher_not_even_the_stuck_or_their_children(tmp_path, launch):
    write_wiring(
        tmp_path,
        """
        modules:
          talker:   {use: "PROBES:Talker"}
          frozen:   {use: "PROBES:Talker"}
          stubborn: {use: "PROBES:Stubborn"}
        """,
    )
    run = launch().running()
    family = run.family()
    assert len(family) == 5
    run.module("frozen").suspend()
    run.process.kill()
    wait_until(lambda: are_gone(family))
    assert "is not running" in kinesync("status", tmp_path, status=2).stderr
