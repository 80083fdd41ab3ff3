"""Matches, talks and headsets, as the server's sockets show them."""

import math

import pytest

from kinesync.formats.recording import RecordingWriter
from kinesync.formats.timeline import Timeline
from kinesync.messages import Ball, Envelope, Gaze, Headset, Input, Lecture, Listener, Slide, SlideImage
from kinesync_modules.stage.playback.player import Player
from tests.stage.clients import JPEG, ask, live
from tests.stage.made_world import gallery, inhabitant, match, published, scene_of

HEAD = [1, 1.6, -2, 0, 1.05, 0, 0]
POSES = {"time": 100, "head": HEAD, "left": None, "right": [0, 1, 0, 0, 0, 0, 1], "triggers": [0, 0.5]}


@pytest.fixture
def page(stage):
    stage.show(scene_of("volleyball"))
    with live(stage) as link:
        yield link


def control(name, value=""):
    return {"control": name, "value": value}


def test_a_page_gets_the_court_the_ball_the_teams_and_their_jerseys(stage, page):
    stage.show(*inhabitant("a"), *inhabitant("c"), *inhabitant("d", anonymous=True), match())
    stage.show(Ball(envelope=Envelope(time=2), y=3, velocity_z=-4))
    world = ask(page)["world"]
    assert world["layout"]["court"]["netHeight"] == 2.24
    assert world["ball"] == {"time": 2, "at": [0, 3, 0], "velocity": [0, 0, -4], "holder": None}
    assert (world["match"]["server"], world["match"]["far"]["points"]) == ("a", 12)
    dress = [(each.get("jersey"), each["anonymous"]) for each in world["inhabitants"]]
    assert dress == [("#2f6fd0", False), ("#d2433a", False), (None, True)]

    stage.show(gallery(), Ball(envelope=Envelope(time=3), x=math.nan))
    world = ask(page)["world"]
    assert "court" not in world["layout"] and "ball" not in world


def test_of_the_states_of_several_servers_the_newest_counts(stage, page):
    stage.show(match("b", envelope=Envelope(time=9)), match("a", envelope=Envelope(time=4)))
    assert ask(page)["world"]["match"]["server"] == "b"


def test_a_slides_picture_and_a_listener_are_sent_only_when_they_are_news(stage, page):
    stage.show(Slide(number=1, count=2))
    assert ask(page)["world"]["slide"]["image"] is None
    stage.show(SlideImage(image=JPEG), Listener(body="a"), Listener(body="b"))
    assert ask(page)["world"]["slide"]["image"].startswith("data:image/jpeg")
    stage.show(Listener(body="b", looks=2))
    world = ask(page)["world"]
    assert "image" not in world["slide"]
    assert [(each["body"], each["looks"]) for each in world["listeners"]] == [("b", 2)]
    with live(stage) as latecomer:
        world = ask(latecomer)["world"]
    assert world["slide"]["image"] and len(world["listeners"]) == 2


def test_a_talk_keeps_all_that_measured_it_until_the_next(stage, page):
    def bases_after(seconds, basis, phase=Lecture.PHASE_RUNNING):
        stage.show(Lecture(phase=phase, seconds=seconds, basis=basis))
        return ask(page)["world"]["lecture"]["bases"]

    assert bases_after(1, Gaze.BASIS_VIEW) == ["view"]
    assert bases_after(2, Gaze.BASIS_HEAD) == ["head", "view"]
    assert bases_after(3, Gaze.BASIS_EYES, Lecture.PHASE_ENDED) == ["head", "view"]
    assert bases_after(0, Gaze.BASIS_EYES) == ["eyes"]


def test_a_jump_in_a_recording_brings_back_the_match_and_the_talk_of_that_moment(tmp_path):
    states = [match("b"), match("a"), Slide(number=3), Lecture(seconds=9), Listener(body="c", looks=4)]
    with (tmp_path / "run.mcap").open("wb") as file:
        writer = RecordingWriter(file, wiring="", seed=0, start=0)
        for time, message in (*enumerate(states, 1), (99, Ball(y=2)), (101, match("c"))):
            message.envelope.CopyFrom(Envelope(source="world", time=time, sent=time))
            writer.write(message)
        writer.finish()
    player = Player(Timeline(tmp_path / "run.mcap"))
    player.obey({"seek": 100})
    player.advance()
    world, _ = player.scene.world.describe("")
    assert (world["match"]["server"], world["ball"]["at"], world["slide"]["number"]) == ("a", [0, 2, 0], 3)
    assert (world["lecture"]["seconds"], world["listeners"][0]["looks"]) == (9, 4)


def test_anybody_may_run_a_talk_but_only_a_visitor_plays_the_ball(stage, page):
    stage.show(Lecture(distractions=["door"]))
    good = [("slide.next", ""), ("lecture.mood", "-0.5"), ("lecture.distract", "door")]
    bad = [("ball.play", ""), ("team.swap", ""), ("lecture.distract", "fire"), ("lecture.pause", "")]
    bad += [("lecture.mood", value) for value in ("1.1", "nan", "", "0\n", 0.5, None)]
    ask(page, *(control(*each) for each in good + bad))
    assert published(stage) == [Input(control=name, value=value) for name, value in good]
    assert stage.losses.malformed == len(bad)

    ask(page, {"join": ""}, control("ball.play") | {"body": "other"}, control("lecture.end"))
    sent = [(each.body, each.control) for each in published(stage, Input)]
    assert sent == [("visitor-1", "ball.play"), ("visitor-1", "lecture.end")]


def test_a_talk_can_be_stopped_by_a_page_that_has_used_up_its_requests(stage, page):
    ask(page, *[control("slide.next")] * 50, control("lecture.stop"))
    assert published(stage)[-1].control == "lecture.stop"
    assert stage.losses.malformed > 0


def test_only_a_visitors_newest_headset_pose_waits_and_it_is_on_the_runs_clock(stage, page):
    ask(page, {"headset": POSES})
    assert published(stage) == []
    stage.now = 5
    ask(page, {"join": ""}, *[{"headset": POSES}] * 200, control("ball.play"))
    stage.now = 6.25
    ask(page, {"headset": POSES | {"time": 101}})
    [headset] = published(stage, Headset)
    assert (headset.body, headset.envelope.time, headset.in_world) == ("visitor-1", 6, True)
    assert (headset.head.position.z, headset.head.rotation.y, headset.right_trigger) == (-2, 1, 0.5)
    assert headset.HasField("right_controller") and not headset.HasField("left_controller")
    assert stage.losses.malformed == 1

    ask(page, *[{"headset": POSES}] * 400)
    assert stage.losses.malformed > 1


def test_a_malformed_headset_pose_is_counted_and_dropped(stage, page):
    faults = [
        *({"head": pose} for pose in (None, HEAD[:6], [0] * 7, [math.nan, *HEAD[1:]], [10**400, *HEAD[1:]])),
        *({"left": pose} for pose in ([], "abcdefg", [*HEAD[:6], "1"])),
        *({"triggers": pair} for pair in ([0], [-1, 0], [0, 2], [True, 0])),
        *({"time": time} for time in (None, math.inf, math.nan, 10**400)),
    ]
    ask(page, {"join": ""}, {"headset": []}, *({"headset": POSES | fault} for fault in faults))
    assert (published(stage, Headset), stage.losses.malformed) == ([], len(faults) + 1)
