"""Programs on real gateways, in a real run."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.body import to_skeleton
from kinesync.messages import MESSAGE_TYPES, Coupling, Decision, Generic, Image, Skeleton
from tests.gateway.conftest import WIRING
from tests.gateway.support import Platform, calling, next_of, unpacked
from tests.support import wait_until

POSE = to_skeleton(np.ones((15, 3)), "person")


def count(client, numbers):
    for number in numbers:
        client.publish(Generic(values=[number]))


def counted(client, how_many):
    return [next_of(client, Generic).values[0] for _ in range(how_many)]


def test_a_program_is_told_its_name_settings_and_the_clock(platform, driver):
    with platform.client("subject") as client:
        assert client.name == "subject"
        assert client.settings == {"aside": 1.5, "words": ["a", "b"], "nested": {"deep": True}}
        assert client.seed == np.random.default_rng([0, *b"subject"]).integers(2**31)
        driver.publish(Generic())
        assert 0 <= client.now - next_of(client, Generic).envelope.sent + 0.5 < 60


def test_every_type_of_message_gets_through(platform, driver):
    with platform.client("subject") as client:
        for kind in MESSAGE_TYPES.values():
            driver.publish(message := POSE if kind is Skeleton else kind(body="every type"))
            while (received := client.receive(60)).message.body != message.body:
                pass
            assert (received.input, received.message.envelope.source) == ("forth", "driver")
            received.message.ClearField("envelope")
            assert received.message == message


def test_times_are_inherited_in_a_loop_or_given(platform, driver):
    with platform.client("subject") as client:
        time, cause = driver.now - 3, driver.now - 5
        driver.publish(Generic(), time=time, cause=cause)
        for _, message in client:
            if isinstance(message, Generic):
                client.publish(Generic())
                break
        client.publish(message)
        inherited, own = (next_of(driver, Generic).envelope for _ in range(2))
        assert (inherited.source, inherited.time, inherited.cause) == ("subject", time, cause)
        assert own.time == own.cause > time + 2


def test_a_reading_can_give_its_age(driver, caller):
    before = caller("Report").now
    after = caller("Publish", message=Generic(), age=100).now
    envelope = next_of(driver, Generic).envelope
    assert before <= envelope.time + 100 <= after + 0.5
    assert envelope.cause == envelope.time


def test_a_late_program_gets_every_event_and_no_stale_stream(platform, driver):
    before = platform.status("subject")
    for number in range(200):
        count(driver, [number])
        driver.publish(POSE)
    wait_until(lambda: platform.status("subject").skipped - before.skipped == 200)
    with platform.client("subject") as client:
        assert counted(client, 200) == list(range(200))
        assert client.receive(0) is None
    assert platform.status("subject").lost == before.lost


def test_a_slow_program_gets_each_bodys_newest_and_the_rest_are_counted(platform, driver, caller):
    before, began, sent = platform.status("subject").skipped, driver.now, 0
    while driver.now < began + 0.5:
        sent += 1
        driver.publish(Coupling(body="quick", coupling=sent))
    driver.publish(Generic())
    got, receipt = [], ""
    while not got or not isinstance(got[-1], Generic):
        reply = caller.next_reply(receipt, most=10_000)
        got, receipt = got + unpacked(reply), reply.receipt
    assert caller("Receive", receipt=receipt, wait=0).arrivals == []
    assert 0 < platform.status("subject").skipped - before == sent - len(got[:-1])


def test_a_lost_reply_is_sent_again_over_a_new_connection(platform, driver, caller):
    count(driver, [1, 2])
    lost = caller.next_reply()
    with calling(platform.address("subject")) as again:
        again.session = caller.session
        repeated = again.next_reply()
        assert repeated.arrivals == lost.arrivals
        second = again.next_reply(repeated.receipt)
        assert [unpacked(reply)[0].values for reply in (repeated, second)] == [[1], [2]]
        again("Leave", receipt=repeated.receipt)
    with platform.client("subject") as next_program:
        assert counted(next_program, 1) == [2]


def test_a_repeated_publish_is_sent_once(driver, caller):
    numbers = [1, 1, 2, 2, 2, 5, 0, 0]
    replies = [caller("Publish", number=number, message=Generic(values=[number])) for number in numbers]
    assert [reply.duplicate for reply in replies] == [False, True, False, True, True, False, False, False]
    assert counted(driver, 5) == [1, 2, 5, 0, 0]


def test_a_crash_costs_the_event_in_hand_and_the_next_program_gets_the_state(platform, driver):
    lost = platform.status("subject").lost
    driver.publish(Decision(body="crash", gesture="squat"))
    count(driver, range(6))
    script = f"""
import os
from kinesync.client import Client
for _, message in Client("{platform.address("subject")}"):
    if list(getattr(message, "values", ())) == [2]:
        os._exit(7)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60, check=False).returncode == 7
    with platform.client("subject") as client:
        while (decision := next_of(client, Decision)).body != "crash":
            pass
        assert (decision.gesture, counted(client, 3)) == ("squat", [3, 4, 5])
    assert platform.status("subject").lost == lost + 1


def test_the_newest_program_takes_over_and_the_other_is_told(platform, driver):
    with platform.client("subject") as first, platform.client("subject") as second:
        for attempt in first.receive, lambda: first.publish(Generic()):
            with pytest.raises(KinesyncError, match="Another program has joined as 'subject'"):
                attempt()
        first.close()
        count(driver, [1])
        assert counted(second, 1) == [1]


def test_readers_hear_the_module_only_while_its_program_is_there(platform, driver, caller):
    def is_heard():
        driver.receive(0)
        return driver.hears("subject")

    wait_until(lambda: caller("Report", problem="No\x1b[0m camera.\n") and is_heard())
    assert platform.status("subject").problem == "No [0m camera."
    wait_until(lambda: not is_heard())  # It has fallen silent, with its connection still open.
    assert f"waiting for its program to connect to {platform.address('subject')}" in (
        platform.status("subject").problem
    )
    with platform.client("subject") as idle:
        wait_until(is_heard)
        joined = idle.now
        while idle.now < joined + 2.5:
            assert platform.status("subject").problem == ""
            driver.receive(0.2)


def test_nearly_8_mb_gets_through_both_ways(platform, driver):
    with platform.client("subject") as client:
        driver.publish(Generic(text="x" * 7_999_000))
        client.publish(next_of(client, Generic))
        assert len(next_of(driver, Generic).text) == 7_999_000
        with pytest.raises(KinesyncError, match="publishes Generic, Skeleton, Decision, Image, not"):
            client.publish(Coupling())
        client.publish(Image())


def test_a_program_notices_neither_a_killed_gateway_nor_a_new_run(tmp_path):
    platform = Platform(tmp_path, WIRING, "driver", "subject")
    with platform, platform.client("driver") as driver, calling(platform.address("subject")) as caller:
        caller("Join")
        caller("Publish", number=1, message=Decision(gesture="wave"))
        assert next_of(driver, Decision).gesture == "wave"
        caller("Publish", number=2, message=Generic(values=[2]))
        assert counted(driver, 1) == [2]
        driver.publish(Decision(gesture="squat"))
        count(driver, range(50))
        in_hand = caller.next_reply(caller.next_reply().receipt)
        wait_until(lambda: platform.status("subject").links[0].rate)

        platform.kill("subject")
        count(driver, range(50, 60))
        assert caller("Publish", number=2, message=Generic(values=[2])).duplicate
        caller("Publish", number=3, message=Generic(values=[3]))
        assert (next_of(driver, Decision).gesture, counted(driver, 1)) == ("wave", [3])
        got, receipt = unpacked(in_hand), in_hand.receipt
        while len(got) < 60:
            reply = caller.next_reply(receipt, most=7)
            got, receipt = got + unpacked(reply), reply.receipt
        assert [event.values[0] for event in got] == list(range(60))
        assert platform.status("subject").lost == 0
        journal = Path(json.loads(platform.directory.file("subject", "memory").read_text())["journal"])
        assert journal.is_dir()
        client = platform.client("subject")
    assert not journal.exists()
    with client, platform, platform.client("driver") as driver:
        count(client, [1])
        count(driver, [2])
        assert counted(driver, 1) + counted(client, 1) == [1, 2]
