"""What passes between a study's pages and a block's stage."""

import json
import struct
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kinesync.body import to_skeleton
from kinesync.messages import (
    Audio,
    Coupling,
    Decision,
    Drive,
    Envelope,
    GestureRecognition,
    Image,
    Input,
    Lecture,
    Listener,
    LiveSettings,
    Presence,
    Readiness,
    Score,
    Teaching,
)
from kinesync.speech.sound import to_audio
from kinesync_modules.stage.access import access_for
from tests.stage.clients import JPEG, ask, get, live, trusting
from tests.stage.made_world import gallery, inhabitant, match, published
from tests.stage.studies import Relayed
from tests.support import performance

STAMP = struct.pack("<d", 0)
FORWARD = {"drive": [1, 0, 0], "looking": [0, 0, 1], "hidden": False}
SETTING = LiveSettings.Setting(name="role", value='"secret"', schema='{"enum": ["secret"]}')


@pytest.fixture
def start_study():
    with ExitStack() as links:
        yield lambda **options: Relayed(links, **options)


@pytest.fixture
def study(start_study, stage):
    study = start_study()
    study.run(stage)
    return study


def body_of(page, *requests):
    """A request to enter follows one update, and shows in the next."""
    ask(page)
    ask(page, *requests)
    return (ask(page)["visit"]["you"] or {}).get("body")


@pytest.mark.parametrize("path", ["/live", "/assistant/live"])
def test_a_page_gets_bodies_but_no_measure_role_or_setting_and_changes_none(study, stage, path):
    stage.show(
        to_skeleton(performance("squat").positions[0], "agent"),
        Coupling(body="agent", coupling=0.5, initiator="secret"),
        Decision(body="agent", role="secret", reason="secret"),
        GestureRecognition(body="agent", gesture="secret", count=3),
        Readiness(envelope=Envelope(source="secret"), preparing="secret"),
    )
    stage.console.add(LiveSettings(envelope=Envelope(source="decision"), settings=[SETTING]))
    stage.console.add(Teaching(gesture="secret"))
    with live(stage) as direct:
        assert json.dumps(ask(direct)).count("secret") >= 8
    page, change = study.open(path), {"module": "decision", "name": "role", "value": "secret"}
    first = ask(page)
    smuggled = change | {"handRaised": True}
    later = ask(
        page, change, smuggled, {"control": "teach.start", "value": "x"}, {"view": "plots", "plots": []}, 7
    )
    assert first["bodies"][0].keys() == {"name", "tracked", "pose", "camera", "face", "avatar"}
    assert first["bodies"][0]["pose"]
    assert "secret" not in json.dumps([first, later])
    assert not {"features", "traces", "problems"} & later.keys()
    assert published(stage) == []


def test_a_world_shows_its_match_but_nobodys_points_and_obeys_no_trainer(study, stage):
    talk = Lecture(body="visitor-1", mood=-0.5, at_floor=3, distractions=["phone"])
    stage.show(gallery(), *inhabitant("visitor-1"), match(), talk, Listener(body="a", interest=1))
    stage.show(Score(body="visitor-1", points=9, gesture="squat"))
    page, watcher = study.open("/live"), study.open("/assistant/live")
    assert body_of(page) == "visitor-1"
    controls = {"lecture.mood": "1", "lecture.distract": "phone", "ball.play": ""}
    for each in (watcher, page):
        ask(each)
        update = ask(
            each, *({"control": name, "value": value} for name, value in controls.items()), {"leave": True}
        )
        world = update["world"]
        assert world["match"]["near"]["points"] == 7
        assert (world["inhabitants"][0]["points"], world["verdict"]) == (None, None)
        assert world["lecture"].keys() == {"speaker", "phase", "seconds"}
        assert "listeners" not in world
    assert update["visit"]["you"]["name"] == "Guest"
    assert "secret" not in update["visit"]["you"]
    assert [each.control for each in published(stage, Input)] == ["ball.play"]


def test_the_participant_enters_each_world_once_and_steers_from_the_page_in_use(study, stage, start_stage):
    stage.show(gallery())
    screen, tablet = study.open("/live"), study.open("/live")
    assert (body_of(screen), body_of(tablet)) == ("visitor-1", None)
    assert (body_of(tablet, {"join": "Somebody else"}), body_of(screen)) == ("visitor-1", None)
    ask(tablet, FORWARD)
    arrivals = published(stage)
    assert {each.body for each in arrivals if isinstance(each, Presence)} == {"visitor-1"}
    assert [each.forward for each in arrivals if isinstance(each, Drive)] == [1]

    following = start_stage()
    following.show(gallery())
    study.run(following)
    stage.server.close()
    with pytest.raises(ConnectionClosed):
        ask(tablet)
    assert body_of(study.open("/live")) == "visitor-1"


def test_a_tracked_participant_enters_as_the_body_that_the_tracker_brings(start_study, stage):
    study = start_study(has_tracker=True)
    study.run(stage)
    stage.show(gallery())
    page = study.open("/live")
    assert body_of(page) is None
    stage.show(*inhabitant("kinect-1", unclaimed=True))
    assert body_of(page) == "kinect-1"


def test_devices_outlast_blocks_and_reach_each_as_the_participants(start_study, start_stage, eventually):
    study = start_study()
    camera, microphone = study.open("/camera"), study.open("/microphone")
    assert microphone.recv(timeout=30) == ""
    for is_world in (False, True):
        stage, kinds = start_stage(), set()
        if is_world:
            stage.show(gallery())
        study.run(stage)
        if is_world:
            assert body_of(study.open("/live"))

        def is_seen_and_heard(stage=stage, kinds=kinds):
            microphone.send(STAMP + bytes(640))
            camera.send(STAMP + JPEG)
            camera.recv(timeout=30)
            kinds.update(type(each) for each in published(stage) if each.body == "visitor-1")
            return {Image, Audio} <= kinds

        eventually(is_seen_and_heard)
        study.run(None)
        stage.server.close()


def test_voices_and_avatars_come_from_the_block(start_study, start_stage):
    study, stage = start_study(), start_stage(files={"avatars/0": b"glTF"})
    assert get(study, "/avatars/0").status == 404
    study.run(stage)
    stage.show(to_audio(performance("squat").positions[:, 0, 0], 16_000, "agent"))
    assert [cue["body"] for cue in json.loads(study.open("/sound").recv(timeout=30))["cues"]] == ["agent"]
    assert [get(study, f"{folder}avatars/0").text for folder in ("/", "/assistant/")] == ["glTF", "glTF"]
    assert get(study, "/avatars/1").status == 404


def test_the_participants_page_cannot_ask_for_what_is_the_assistants(study):
    page = study.open("/study")
    page.recv(timeout=30)
    for asked in ({"do": "delete", "participant": "P01"}, {"do": "skip", "token": "1.0.0"}, [], "{"):
        page.send(asked if isinstance(asked, str) else json.dumps(asked))
        assert "cannot ask" in json.loads(page.recv(timeout=30))["reply"]["problem"]


def test_the_participants_token_does_not_open_the_assistants_page(start_study, own_certificate):
    files = own_certificate.certificate, own_certificate.private_key
    accesses = {role: access_for("127.0.0.1", *files, purpose=role) for role in ("participant", "assistant")}
    study, tls = start_study(**accesses), trusting(own_certificate.certificate)
    theirs, ours = (f"?token={access.token}" for access in accesses.values())
    cookie = get(study, f"/{theirs}", tls).getheader("Set-Cookie").partition(";")[0]
    assert get(study, "/stage.js", tls, Cookie=cookie).status == 200
    assert get(study, f"/assistant/{theirs}", tls, Cookie=cookie).status == 403
    assert get(study, "/", tls).status == 403
    with pytest.raises(InvalidStatus), live(study, f"/assistant/study{theirs}", tls):
        pass
    with live(study, f"/assistant/study{ours}", tls) as page:
        assert json.loads(page.recv(timeout=30))["view"]["link"].endswith(theirs)
