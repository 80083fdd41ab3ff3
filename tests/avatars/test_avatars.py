import math

import numpy as np
import pytest

from kinesync.messages import (
    Decision,
    Drive,
    Engagement,
    Face,
    Gaze,
    HeadGesture,
    HeadPose,
    Input,
    Position,
    Presence,
    RaisedHand,
    Targets,
    Utterance,
    Whereabouts,
)
from tests.avatars.room import Room, bearing, head_bearing

AHEAD = Drive(body="ann", view=Position(z=1))


@pytest.fixture
def room():
    room = Room()
    room.enter("ann", at=(0, 0))
    return room


def test_gaze_follows_the_pages_camera(room):
    view = Position(x=0.7, y=0.2, z=0.68)
    last = room.live(1.5, Drive(body="ann", view=view))[-1]
    assert bearing(last.direction) == pytest.approx(bearing((view.x, view.y, view.z)), abs=2)
    assert head_bearing(last)[0] > 40


def test_without_a_view_it_watches_the_nearest_agent_in_front_and_glances_away(room):
    for name, at in {"near": (-1, 2), "far": (3, 3), "behind": (0, -1)}.items():
        room.enter(name, Presence.KIND_AGENT, at=at)
    misses = np.abs([bearing(each.direction)[0] + 27 for each in room.live(11)[20:]])
    assert 0.6 < np.mean(misses < 4) < 0.98
    assert {targets.body for targets in room.published(Targets)} == {"ann"}


def test_it_looks_where_it_walks(room):
    turns = []
    for _ in range(6):
        room.send("world", Whereabouts(body="ann", velocity_x=0.7, velocity_z=0.7))
        turns += [bearing(each.direction)[0] for each in room.live(0.5)]
    assert np.median(turns) == pytest.approx(45, abs=3)


def test_a_drifter_looks_over_the_shoulder_until_they_attend_again(room):
    turned_right = Face(body="ann", head=HeadPose(yaw=-40))
    assert head_bearing(room.live(2, AHEAD, turned_right, Engagement(body="ann", level=0.2))[-1])[0] < -80
    assert head_bearing(room.live(1, AHEAD, Engagement(body="ann", level=0.45))[-1])[0] < -80
    assert abs(head_bearing(room.live(2, AHEAD, Engagement(body="ann", level=0.8))[-1])[0]) < 5


def test_a_tracked_face_turns_the_head_and_shows_its_expression(room):
    face = Face(body="ann", head=HeadPose(yaw=25, pitch=-15), smile=0.75, left_eye_open=0.25)
    assert head_bearing(room.live(1.5, AHEAD, face)[-1]) == pytest.approx((25, -15), abs=2)
    shown = room.published(Face)[-1]
    assert (shown.body, shown.smile, shown.left_eye_open, shown.HasField("head")) == (
        "ann",
        0.75,
        0.25,
        False,
    )
    assert head_bearing(room.live(2, AHEAD)[-1]) == pytest.approx((0, 0), abs=2)


def test_tracked_eyes_move_the_eyes_and_the_lids(room):
    gaze = Gaze(
        body="ann", basis=Gaze.BASIS_EYES, valid=True, gaze=Position(x=-0.34, z=0.94), left_eye_open=0.5
    )
    last = room.live(1, AHEAD, gaze)[-1]
    assert bearing(last.gaze)[0] == pytest.approx(-20, abs=1)
    assert abs(head_bearing(last)[0]) < 1
    assert room.published(Face)[-1].right_eye_open == 0.5


def test_numbers_that_are_none_are_ignored(room):
    face = Face(body="ann", head=HeadPose(yaw=math.nan), smile=math.inf)
    gaze = Gaze(
        body="ann", basis=Gaze.BASIS_EYES, valid=True, gaze=Position(x=math.nan), left_eye_open=math.nan
    )
    assert head_bearing(room.live(0.5, AHEAD, face, gaze)[-1]) == pytest.approx((0, 0), abs=2)
    assert all(math.isfinite(face.smile + face.left_eye_open) for face in room.published(Face))


@pytest.mark.parametrize(("kind", "axis"), [(HeadGesture.KIND_SHAKE, 0), (HeadGesture.KIND_NOD, 1)])
def test_a_head_gesture_shows_unless_the_tracked_head_already_made_it(room, kind, axis):
    def swings(*signs):
        room.live(0.3, AHEAD, *signs)
        room.send("visitors", HeadGesture(body="ann", kind=kind))
        return np.ptp([head_bearing(each) for each in room.live(1.8, AHEAD, *signs)], axis=0)

    untracked = swings()
    assert untracked[axis] > 15 > 3 > untracked[1 - axis]
    assert swings(Face(body="ann", head=HeadPose())).max() < 3


def test_simulated_visitors_blink_and_not_in_unison():
    room, bodies = Room(), ("ann", "bob")
    for body in bodies:
        room.enter(body, Presence.KIND_SIMULATED, at=(0, 0))
    room.live(8, *(Face(body=body, left_eye_open=1, right_eye_open=1) for body in bodies))
    faces = room.published(Face)
    ann, bob = (
        {f.envelope.time for f in faces if f.body == body and f.left_eye_open < 0.3} for body in bodies
    )
    assert ann - bob
    assert bob - ann
    assert len(faces) < len(room.published(Targets)) / 2


@pytest.mark.parametrize("ending", ["time", "lowering", "speaking", "leaving"])
def test_a_request_to_speak_raises_the_hand_for_a_while(ending):
    room = Room(hand_seconds=3)
    room.enter("ann")
    room.send("visitors", Input(body="ann", control="hand.raise"))
    room.advance(2.8)
    assert room.published(RaisedHand)[-1].raised
    assert room.published(Decision)[-1].gesture == "raise_hand"
    if ending == "time":
        room.advance(0.3)
    elif ending == "lowering":
        room.send("visitors", Input(body="ann", control="hand.lower"))
    elif ending == "speaking":
        room.send("visitors", Utterance(body="ann", text="Who made it?"))
    else:
        room.send("world", Presence(body="ann", status=Presence.STATUS_GONE))
    assert not room.published(RaisedHand)[-1].raised
    assert room.published(Decision)[-1].gesture == "idle"


def test_nobody_raises_the_hand_of_an_agent_or_a_stranger():
    room = Room()
    room.enter("guide", Presence.KIND_AGENT)
    for body in ("guide", "stranger"):
        room.send("visitors", Input(body=body, control="hand.raise"))
    assert not room.published(Decision)
