import math

import numpy as np
import pytest

from kinesync.formats.gaze_log import read_gaze_log
from kinesync.messages import (
    Drive,
    Engagement,
    Face,
    Gaze,
    HeadPose,
    Input,
    Position,
    Presence,
    Scene,
    Whereabouts,
)
from kinesync.testing import Harness
from kinesync_modules.analysis.engagement.module import EngagementAnalysis
from tests.support import SHARED

EYES, HEAD, VIEW = Engagement.BASIS_EYES, Engagement.BASIS_HEAD, Engagement.BASIS_VIEW


def towards(degrees):
    return Position(x=math.sin(math.radians(degrees)), z=math.cos(math.radians(degrees)))


def view(degrees, **more):
    return Drive(body="ann", view=towards(degrees), **more)


def face(yaw, engagement):
    return Face(body="ann", head=HeadPose(yaw=yaw), engagement=engagement)


def eyes(degrees, **more):
    return Gaze(body="ann", basis=Gaze.BASIS_EYES, valid=True, gaze=towards(degrees), **more)


@pytest.fixture
def room():
    """Ann stands at the origin, with the guide at +Z, a picture at +X and a plant at -X."""
    room, scene = Harness(EngagementAnalysis), Scene()
    scene.pictures.add(name="harbour", at=Position(x=3, y=1.6), width=1)
    scene.obstacles.add(name="fern", height=1.8).at.x = -2
    scene.places.add(name="foyer", sight=Position(y=1.6, z=-2)).at.z = -2
    room.send("world", scene)
    for body, kind, z in (("ann", Presence.KIND_PERSON, 0), ("guide", Presence.KIND_AGENT, 3)):
        room.send("world", Presence(body=body, kind=kind, status=Presence.STATUS_HERE))
        room.send("world", Whereabouts(body=body, z=z))
    return room


def judged(room, *signs, seconds=4):
    for _ in range(round(5 * seconds)):
        for sign in signs:
            room.send("people", sign)
        room.advance(0.2)
    last = room.published(Engagement)[-1]
    return last.basis, last.level > 0.4


@pytest.mark.parametrize(
    ("signs", "expected"),
    [
        ([], (Engagement.BASIS_UNSPECIFIED, True)),
        ([view(20)], (VIEW, True)),
        ([view(100)], (VIEW, True)),
        ([view(-90)], (VIEW, False)),
        ([view(180)], (VIEW, False)),
        ([view(0, hidden=True), face(0, 1)], (VIEW, False)),
        ([view(180), face(0, 0.9)], (HEAD, True)),
        ([view(0), face(45, 0.1)], (HEAD, False)),
        ([face(0, 1), eyes(35)], (EYES, False)),
        ([face(40, 0), eyes(-30)], (EYES, True)),
        ([eyes(35, direction=towards(5))], (EYES, True)),
        ([eyes(0, direction=towards(45))], (EYES, False)),
        ([face(0, 1), Gaze(body="ann", basis=Gaze.BASIS_HEAD, valid=True, gaze=towards(60))], (HEAD, True)),
        ([view(0), face(math.nan, math.nan), eyes(math.nan)], (VIEW, True)),
    ],
)
def test_the_best_sign_decides(room, signs, expected):
    assert judged(room, *signs) == expected


def test_a_headsets_ray_turns_with_the_avatar(room):
    room.send("world", Whereabouts(body="ann", facing=45))
    assert judged(room, eyes(0, direction=towards(45))) == (EYES, True)
    assert judged(room, eyes(0, direction=towards(0))) == (EYES, False)


def test_blinks_do_not_count_against_anybody(room):
    for _ in range(5):
        judged(room, eyes(0), seconds=0.6)
        judged(room, Gaze(body="ann", basis=Gaze.BASIS_EYES), seconds=0.4)
    assert {each.basis for each in room.published(Engagement)} == {EYES}
    assert (np.diff([each.level for each in room.published(Engagement)]) > 0).all()


def test_a_face_that_turned_out_of_sight_drifts_for_a_while(room):
    judged(room, face(45, 0.8), seconds=0.4)
    assert judged(room, view(0), seconds=15) == (HEAD, False)
    assert judged(room, view(0), seconds=10) == (VIEW, True)


@pytest.mark.parametrize(("yaw", "signs"), [(0, []), (45, [Input(body="ann", control="camera.leave")])])
def test_a_camera_that_is_switched_off_is_no_drifting(room, yaw, signs):
    judged(room, face(yaw, 0.8), seconds=0.4)
    assert judged(room, view(0), *signs) == (VIEW, True)


def test_walking_is_no_drifting_unless_the_group_carries_one_along(room):
    room.send("world", Whereabouts(body="ann", velocity_x=-1))
    assert judged(room, view(-90)) == (VIEW, True)
    assert judged(room, face(45, 0)) == (HEAD, True)
    room.send("world", Whereabouts(body="ann", velocity_x=-1, following=True))
    assert judged(room, face(45, 0)) == (HEAD, False)


def test_only_visitors_who_are_in_are_judged(room):
    room.advance(1.1)
    room.send("world", Presence(body="ann", status=Presence.STATUS_GONE))
    room.advance(1)
    assert [each.body for each in room.published(Engagement) if each.envelope.time > 0] == ["ann"] * 5


def test_real_eyes_with_their_blinks_and_gaps_keep_attending(room):
    path = SHARED / "devices/captures/varjo/varjo_base_2021.csv"
    if not path.exists():
        pytest.skip("needs the Varjo logs in ../shared/devices")
    track = read_gaze_log(path)
    for time, (x, y, z), valid in zip(
        track.times - track.times[0], track.directions, track.valid, strict=True
    ):
        room.advance(time - room.now)
        room.send(
            "people", Gaze(body="ann", basis=Gaze.BASIS_EYES, valid=valid, gaze=Position(x=x, y=y, z=z))
        )
    later = room.published(Engagement)[5:]
    assert {each.basis for each in later} == {EYES}
    assert min(each.level for each in later) > 0.4


def test_a_pages_headset_is_judged_by_its_ray_in_the_world_and_by_tracked_eyes_on_it(room):
    def headset(degrees):
        ray = {"origin": Position(y=1.4), "direction": towards(degrees)}
        return Gaze(body="ann", basis=Gaze.BASIS_HEAD, valid=True, in_world=True, **ray)

    room.send("world", Whereabouts(body="ann", facing=180))
    for signs, basis, level in [
        ([headset(-10), view(180)], HEAD, 1),
        ([headset(-60), view(0)], HEAD, 0),
        ([headset(-40), eyes(40)], EYES, 1),
    ]:
        judged(room, *signs, seconds=6)
        last = room.published(Engagement)[-1]
        assert (last.basis, last.level) == (basis, pytest.approx(level, abs=0.05))
