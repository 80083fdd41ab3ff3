"""Visitors and the world, as the server's sockets show them."""

import json
import re
import struct
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect as open_socket

from kinesync.body import to_skeleton
from kinesync.formats.recording import Recording
from kinesync.messages import (
    Answer,
    Audio,
    CameraStatus,
    Cutout,
    Drive,
    Envelope,
    Errand,
    Image,
    Input,
    Occupancy,
    Pointer,
    Presence,
    Question,
    Score,
    Whereabouts,
)
from kinesync_modules.stage.server import NOT_JOINED
from tests.stage.clients import JPEG, ask, live, serving
from tests.stage.made_world import GALLERY, gallery, inhabitant, published
from tests.stage.view import cycle

HERE, AWAY, GONE = Presence.STATUS_HERE, Presence.STATUS_AWAY, Presence.STATUS_GONE
FORWARD = {"drive": [1, 0, 0], "looking": [0, 0, 0.5], "hidden": False}
STAMP = struct.pack("<d", 0)


@pytest.fixture
def stage(start_stage):
    stage = start_stage(most=2)
    stage.show(gallery())
    return stage


@pytest.fixture
def connect(stage):
    with ExitStack() as links:
        yield lambda path="/live", to=stage: links.enter_context(live(to, path))


def join(link, name="", **more):
    return ask(link, {"join": name, **more})["visit"]["you"]


def statuses(stage):
    return [(each.body, each.status) for each in published(stage, Presence)]


def closing_code(link):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            link.recv(timeout=30)
    return closed.value.rcvd.code


def test_a_page_gets_the_room_once_and_then_those_whom_the_world_has(stage, connect):
    page, seat = connect(), gallery().seats[0].name
    assert ask(page)["world"]["layout"]["title"] == gallery().title
    stage.show(
        *inhabitant("guide", "Guide", Presence.KIND_AGENT, where={"x": 1, "z": -2}),
        *inhabitant("left", status=GONE),
        Presence(envelope=Envelope(source="avatars"), body="guide", name="Not the world's word"),
        Occupancy(body=seat, state=Occupancy.STATE_ASSIGNED),
        *(to_skeleton(cycle("idle")[0].positions, body) for body in ("guide", "left")),
        gallery(),
    )
    update = ask(page)
    assert "layout" not in update["world"]
    assert [(each["name"], each["at"]) for each in update["world"]["inhabitants"]] == [("Guide", [1, -2])]
    assert [body["name"] for body in update["bodies"]] == ["guide"]
    assert update["world"]["seats"] == {seat: "assigned"}


def test_a_live_picture_is_sent_once_and_only_of_those_who_chose_that(stage, connect):
    page = connect()
    stage.show(*inhabitant("a", replicant=True), *inhabitant("b"))
    stage.show(*(Cutout(body=body, image=b"RIFF", width=1) for body in "ab"))
    first, second = ([each["cutout"] for each in ask(page)["world"]["inhabitants"]] for _ in range(2))
    assert first[0]["image"].startswith("data:image/webp") and first[1] is None
    assert (second[0]["image"], second[0]["width"]) == (None, 1)


def test_each_page_moves_only_its_own_avatar(stage, connect):
    ada, bob = connect(), connect()
    assert [join(ada, "Ada")["body"], join(bob)["name"]] == ["visitor-1", "Visitor 2"]
    stage.show(Question(body="guide", number=3, choices=["yes", "no"], open=True))
    published(stage)
    requests = (
        {"errand": "go", "spot": [1, 2], "facing": 0},
        FORWARD,
        {"question": 3, "choice": "no"},
        {"handRaised": True},
        {"control": "talk.type", "value": "hello"},
        {"replicant": True, "steersByBody": False},
    )
    ask(bob, *(request | {"body": "visitor-1"} for request in requests))
    errand, drive, *rest = sent = published(stage)
    assert {message.body for message in sent} == {"visitor-2"}
    assert (errand.kind, errand.spot.z, errand.HasField("facing")) == (Errand.KIND_GO, 2, True)
    assert (drive.forward, drive.view.z) == (1, 1)
    assert [type(each) for each in rest] == [Answer, Input, Input, Presence]


def test_a_secret_reaches_neither_the_bus_nor_the_memory_nor_another_page(stage, connect):
    secret = join(connect(), "Ada")["secret"]
    other = connect()
    join(other)
    assert secret not in json.dumps([ask(other), stage.guests.memory, list(map(str, published(stage)))])


def test_a_visitor_is_away_until_they_are_back_or_their_time_is_up(stage, connect, eventually):
    page = connect()
    secret = join(page, "Ada")["secret"]
    published(stage)
    page.close()
    assert eventually(lambda: statuses(stage)) == [("visitor-1", AWAY)]

    stage.now, page = 59, connect()
    stage.guests.tick()
    assert ask(page, {"resume": secret})["visit"]["you"]["name"] == "Ada"
    assert statuses(stage) == [("visitor-1", HERE)]

    page.close()
    eventually(lambda: statuses(stage))
    stage.now, page = 120, connect()
    stage.guests.tick()
    assert statuses(stage) == [("visitor-1", GONE)]
    assert ask(page, {"resume": secret})["visit"]["refusal"] == "expired"
    assert join(page)["body"] == "visitor-2"


def test_a_restarted_stage_knows_its_visitors_and_reuses_no_name(stage, start_stage, connect):
    secret, leaver = join(connect(), "Ada")["secret"], connect()
    join(leaver)
    ask(leaver, {"leave": True})
    successor = start_stage(memory=json.loads(json.dumps(stage.guests.memory)))
    page = connect(to=successor)
    assert "world" not in ask(page, {"resume": secret})
    assert statuses(successor) == [("visitor-1", AWAY), ("visitor-1", HERE)]
    successor.show(gallery())
    assert ask(page)["visit"]["you"]["name"] == "Ada"
    assert join(connect(to=successor))["body"] == "visitor-3"


def test_a_duplicated_tab_takes_over_and_the_first_loses_its_controls_and_camera(stage, connect):
    first, second = connect(), connect()
    secret = join(first)["secret"]
    camera = connect(f"/camera?secret={secret}")
    camera.send(STAMP + JPEG)
    camera.recv(timeout=30)
    assert ask(second, {"resume": secret})["visit"]["you"]["body"] == "visitor-1"
    assert closing_code(camera) == NOT_JOINED
    assert published(stage, Input)[-1] == Input(body="visitor-1", control="camera.leave")

    visit = ask(first, FORWARD, {"errand": "sit"}, {"leave": True})["visit"]
    assert (visit["you"], visit["refusal"]) == (None, "taken")
    first.close()
    assert ask(second)["visit"]["you"] and published(stage) == []


def test_a_full_world_says_so_until_somebody_leaves(stage, connect):
    ada, bob, late = connect(), connect(), connect()
    join(ada), join(bob)
    visit = ask(late, {"join": ""})["visit"]
    assert (visit["you"], visit["refusal"], visit["full"]) == (None, "full", True)
    ask(ada, {"leave": True})
    assert statuses(stage)[-1] == ("visitor-1", GONE)
    assert join(late)["body"] == "visitor-3"


def test_one_page_at_a_time_joins_as_a_tracked_person_and_then_has_their_pointer(stage, connect):
    stage.show(*inhabitant("partner", unclaimed=True), *inhabitant("guide"), Pointer(body="partner", x=0.5))
    first, second = connect(), connect()
    assert ask(second)["visit"]["pointer"] == {"body": "partner", "x": 0.5, "y": 0}
    assert join(first, tracked="guide") is None
    assert join(first, tracked="partner")["body"] == "partner"
    visit = ask(second, {"join": "", "tracked": "partner"})["visit"]
    assert (visit["refusal"], visit["unclaimed"], visit["pointer"]) == ("claimed", [], None)
    assert ask(first)["visit"]["pointer"]["body"] == "partner"


def test_a_page_on_another_machine_gets_no_trackers_pointer(stage, connect, monkeypatch):
    monkeypatch.setattr("kinesync_modules.stage.server.is_this_machine", lambda host: False)
    stage.show(*inhabitant("partner", unclaimed=True), Pointer(body="partner", x=0.5))
    assert ask(connect())["visit"]["pointer"] is None


def test_a_silent_pages_drive_is_repeated_but_lets_go(stage, connect):
    page = connect()
    join(page)
    ask(page, FORWARD | {"hidden": True})
    for stage.now in (0.4, 30):
        stage.guests.tick()
    drives = published(stage, Drive)
    assert [(each.forward, each.hidden, each.view.z) for each in drives] == [(1, 1, 1), (1, 1, 1), (0, 1, 1)]


def test_visitors_film_and_talk_at_once_and_each_sees_their_own_camera(stage, connect, eventually):
    pages = connect(), connect()
    for secret in [join(page)["secret"] for page in pages]:
        camera, microphone = connect(f"/camera?secret={secret}"), connect(f"/microphone?secret={secret}")
        camera.send(STAMP + JPEG)
        camera.recv(timeout=30)
        microphone.send(STAMP + bytes(1024))
    sent = []
    eventually(lambda: sent.extend(published(stage, Image | Audio)) or len(sent) == 4)
    assert {(type(each), each.body) for each in sent} == {
        (kind, f"visitor-{number}") for kind in (Image, Audio) for number in (1, 2)
    }
    stage.console.add(CameraStatus(body="visitor-1", on=True, rate=20))
    stage.console.add(CameraStatus(body="visitor-2", problem="All places are taken."))
    seen = [ask(page)["camera"] for page in (*pages, connect())]
    assert [(each["rate"], each["problem"]) for each in seen] == [
        (20, ""),
        (0, "All places are taken."),
        (0, ""),
    ]


@pytest.mark.parametrize("path", ["/camera", "/microphone", "/camera?secret=stale"])
def test_a_spectator_has_no_camera_or_microphone(stage, connect, path):
    assert closing_code(connect(path)) == NOT_JOINED
    assert published(stage) == []


def test_a_page_is_told_its_own_vote_verdict_and_failed_errand(stage, connect):
    page, spectator = connect(), connect()
    join(page)
    ask(page, {"errand": "sit"})
    (errand,) = published(stage, Errand)
    voted = {"voters": ["visitor-1", "other"], "votes": ["no", "no"]}
    stage.show(
        *inhabitant("visitor-1", where={"errand": errand.number, "progress": Whereabouts.PROGRESS_FAILED}),
        Question(body="guide", choices=["yes", "no"], open=True, remaining=10, **voted),
        Score(body="visitor-1", points=3, gesture="squat", genuine=True, seen="squat", earned=1),
    )
    stage.now = 2
    update, watched = ask(page), ask(spectator)["world"]
    question = update["world"]["question"]
    assert (question["vote"], question["tally"], question["remaining"]) == ("no", [0, 2], 8)
    assert update["world"]["verdict"]["earned"] == 1 and update["visit"]["you"]["thwarted"]
    assert (watched["question"]["vote"], watched["verdict"]) == (None, None)
    stage.now = 60
    assert ask(page)["world"]["question"] is None


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("<b>Bob</b>", "<b>Bob</b>"),
        ("  Zoë\n\x00 \u202eLi ", "Zoë Li"),
        ("\ud800", "Visitor 1"),
        ("x" * 5000, "x" * 24),
    ],
    ids=["markup", "controls", "half a character", "long"],
)
def test_a_name_is_one_short_line_of_text(stage, connect, typed, name):
    join(connect(), typed)
    assert published(stage, Presence)[0].name == name


def test_bad_requests_are_counted_and_dropped(stage, connect):
    page = connect()
    of_a_spectator = [{"errand": "sit"}, FORWARD, {"control": "talk.type", "value": "hi"}, {"join": 3}]
    of_a_visitor = [
        [],
        {"join": "twice"},
        {"errand": "lead"},
        {"errand": ["go"]},
        {"errand": "go"},
        {"errand": "go", "spot": [float("nan"), 0]},
        {"errand": "go", "spot": [10**400, 0]},
        {"errand": "go", "spot": [0, 0], "facing": "north"},
        {"errand": "sit", "seat": "guide"},
        {"errand": "sit", "seat": {}},
        FORWARD | {"drive": [2, 0, 0]},
        FORWARD | {"looking": [0, None, 0]},
        {"question": 1, "choice": "never offered"},
        {"control": "camera.leave", "value": ""},
        {"replicant": "yes", "steersByBody": False},
    ]
    ask(page, *of_a_spectator, {"join": ""}, *of_a_visitor)
    assert stage.losses.malformed == len(of_a_spectator) + len(of_a_visitor)
    assert [type(each) for each in published(stage)] == [Presence]


def test_a_flood_is_cut_short_and_costs_nobody_else(stage, connect):
    flooder, other = connect(), connect()
    join(flooder), join(other)
    ask(flooder, *[{"errand": "halt"}, FORWARD] * 500)
    passed = len(published(stage, Errand | Drive))
    assert passed < 200 and stage.losses.malformed == 1000 - passed
    ask(other, {"errand": "stand"})
    stage.now = 1
    ask(flooder, {"errand": "stand"})
    assert [each.body for each in published(stage, Errand)] == ["visitor-2", "visitor-1"]


def test_a_visitor_outlasts_a_crash_of_a_real_stage_and_the_recording_plays(launch, tmp_path, eventually):
    pytest.importorskip("pyrvo", reason="needs the 'world' extra")
    modules = {
        "world": {"use": "world.navigation", "with": {"scene": str(GALLERY)}, "inputs": {"orders": "stage"}},
        "crowd": {"use": "synthesis.crowd", "inputs": {"world": "world"}},
        "stage": {"use": "stage.web", "with": {"port": 0}, "inputs": {"world": "world", "show": "crowd"}},
    }
    (tmp_path / "world.yaml").write_text(json.dumps({"version": 1, "modules": modules}))
    run = launch("world.yaml", "--record=run.mcap").says("Watch at")
    link = re.search(r"Watch at (\S+)", run.log)[1]

    def reach(link):
        with suppress(OSError, WebSocketException):
            return open_socket(f"ws{link.removeprefix('http')}live", proxy=None)

    with reach(link) as page:
        eventually(lambda: "world" in ask(page))
        secret = join(page, "Ada")["secret"]
        eventually(lambda: ask(page)["bodies"])
        run.module("stage").kill()
        with pytest.raises(ConnectionClosed):
            page.recv(timeout=30)
    with eventually(lambda: reach(link)) as page:
        ask(page, {"resume": secret})
        eventually(lambda: "world" in (update := ask(page)) and update["bodies"])
        assert ask(page)["visit"]["you"]["body"] == "visitor-1"
        run.stop()
    assert not any(secret in str(message) for message in Recording(tmp_path / "run.mcap"))

    with serving(tmp_path, "play", "run.mcap", "--port=0") as player, reach(player.link) as page:
        update = ask(page, {"seek": 1e6}, {"join": "Eve"})
    assert update["world"]["layout"]["title"] == gallery().title and update["visit"] is None
    assert [each["name"] for each in update["world"]["inhabitants"]] == ["Ada"]
    assert [body["name"] for body in update["bodies"]] == ["visitor-1"]
