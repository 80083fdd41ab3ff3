"""`bridges.delay`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync import KinesyncError
from kinesync.messages import Image, SkeletonLost, Utterance
from kinesync.testing import Harness
from kinesync.wiring.plan import load_plan
from kinesync_modules.bridges.delay import Delay
from tests.support import write_wiring


@given(st.floats(0, 3), st.lists(st.tuples(st.sampled_from([0, 0.01, 0.7]), st.booleans()), max_size=30))
def test_everything_arrives_in_order_and_late_by_the_setting(seconds, plan):
    harness, expected = Harness(Delay, {"seconds": seconds}), []
    for number, (pause, is_speech) in enumerate(plan):
        harness.advance(pause)
        message = (Utterance if is_speech else SkeletonLost)(body=str(number))
        message.envelope.time, message.envelope.cause = harness.now - 0.1, harness.now - 0.2
        harness.send("messages", message)
        due = harness.now + seconds
        expected.append((type(message), message.body, pytest.approx([due, due - 0.1, due - 0.2])))
    harness.advance(seconds)
    assert [
        (type(each), each.body, [each.envelope.sent, each.envelope.time, each.envelope.cause])
        for each in harness.published(object)
    ] == expected


def test_a_flood_is_dropped_and_counted_while_events_still_pass():
    harness = Harness(Delay, {"seconds": 1, "types": ["image", "Utterance"]})
    for _ in range(20):
        harness.send("messages", Image(jpeg=bytes(5_000_000)))
    harness.send("messages", Utterance(text="x" * 3_000_000))
    assert "More is coming than it can hold" in harness.module.problem
    harness.advance(2)
    assert (len(harness.published(Image)), harness.module.losses.lost) == (11, 9)
    assert len(harness.published(Utterance)) == 1
    assert not harness.module.problem


def test_it_is_unheard_once_its_source_is_and_the_last_message_has_left():
    harness = Harness(Delay, {"seconds": 1})
    harness.send("messages", Utterance())
    harness.unheard.add("messages")
    harness.advance(0.9)
    assert harness.module.available
    harness.advance(0.5)
    assert not harness.module.available
    harness.unheard.clear()
    harness.advance(0.5)
    assert harness.module.available


def test_a_wrong_type_gets_the_nearest_right_one(tmp_path):
    path = write_wiring(
        tmp_path, "modules:\n  late: {use: bridges.delay, with: {seconds: 1, types: [Skelton]}}"
    )
    with pytest.raises(KinesyncError, match=r"line 2: .* Did you mean 'Skeleton'"):
        load_plan(str(path))
