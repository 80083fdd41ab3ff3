"""Where a visitor looks in the world, and what an avatar does for somebody in a headset."""

import math

import pytest

from kinesync.animation.spatial import from_angles
from kinesync.messages import (
    Drive,
    Errand,
    Face,
    Gaze,
    HeadPose,
    Headset,
    Placed,
    Position,
    Rotation,
    Whereabouts,
)
from tests.avatars.room import STEP, Room, bearing, head_bearing


def towards(degrees):
    return Position(x=math.sin(math.radians(degrees)), z=math.cos(math.radians(degrees)))


def headset(left=0, up=0, x=2.0, in_world=True):
    i, j, k, w = from_angles(math.radians(-up), 0, math.radians(left))
    head = Placed(position=Position(x=x, y=1.3, z=1.1), rotation=Rotation(x=i, y=j, z=k, w=w))
    return Headset(body="ann", head=head, in_world=in_world)


VIEW, HIDDEN = Drive(body="ann", view=towards(30)), Drive(body="ann", view=towards(30), hidden=True)
FACE = Face(body="ann", head=HeadPose(yaw=-20, pitch=10))
EYES = Gaze(body="ann", basis=Gaze.BASIS_EYES, valid=True, gaze=towards(5))


@pytest.fixture
def room():
    room = Room()
    room.enter("ann", at=(2, 1))
    return room


def last_gaze(room, *signs, facing=0):
    room.send("world", Whereabouts(body="ann", x=2, z=1, facing=facing))
    room.live(0.2, *signs)
    return room.published(Gaze)[-1]


@pytest.mark.parametrize(
    ("signs", "basis", "angles"),
    [
        ([VIEW], Gaze.BASIS_VIEW, (30, 0)),
        ([VIEW, FACE], Gaze.BASIS_HEAD, (10, 10)),
        ([FACE], Gaze.BASIS_HEAD, (70, 10)),
        ([VIEW, FACE, headset(-60, 20)], Gaze.BASIS_HEAD, (-60, 20)),
        ([VIEW, headset(-60, 20, in_world=False)], Gaze.BASIS_HEAD, (30, 20)),
        ([VIEW, headset(-60), EYES], Gaze.BASIS_EYES, (-55, 0)),
        ([VIEW, EYES], Gaze.BASIS_EYES, (35, 0)),
        ([VIEW, headset(-60, x=math.nan)], Gaze.BASIS_VIEW, (30, 0)),
    ],
)
def test_the_gaze_comes_from_the_best_sign_and_says_which(room, signs, basis, angles):
    gaze = last_gaze(room, *signs, facing=90)
    assert (gaze.body, gaze.basis, gaze.valid) == ("ann", basis, True)
    assert bearing((gaze.direction.x, gaze.direction.y, gaze.direction.z)) == pytest.approx(angles, abs=0.1)
    assert math.dist((gaze.origin.x, gaze.origin.z), (2, 1)) < 0.25


def test_only_a_pages_headset_moves_the_origin_from_the_avatars_eyes(room):
    assert last_gaze(room, headset(in_world=False)).origin.y > 1.5
    assert last_gaze(room, headset()).origin.y == pytest.approx(1.3)


def test_with_no_sign_the_gaze_is_the_avatars_own_and_claims_no_basis(room):
    gaze = last_gaze(room)
    assert (gaze.basis, gaze.valid) == (Gaze.BASIS_UNSPECIFIED, True)
    assert gaze.direction.z > 0.8


def test_a_hidden_page_has_no_valid_gaze_until_it_is_back(room):
    last_gaze(room, HIDDEN, FACE)
    room.live(3)
    assert not room.published(Gaze)[-1].valid
    assert last_gaze(room, VIEW).valid


def test_the_avatars_head_turns_as_the_headset_does_whatever_the_view(room):
    assert head_bearing(room.live(1.5, VIEW, headset(-50, 25))[-1]) == pytest.approx((-50, 25), abs=3)


def errands(room, seconds, pose, **where):
    """While the avatar stays put, and `pose` gives the headset at each time."""
    before = len(room.published(Errand))
    for step in range(round(seconds / STEP)):
        room.send("world", Whereabouts(body="ann", x=2, z=1, **where))
        room.send("visitors", pose(step * STEP))
        room.advance(STEP)
    return room.published(Errand)[before:]


def test_a_head_may_sway_and_glance_without_moving_the_avatar(room):
    assert not errands(room, 3, lambda time: headset(30 * math.sin(5 * time), x=2 + 0.15 * math.sin(time)))


def test_the_avatar_is_sent_under_the_head_once_and_again_if_it_does_not_get_there(room):
    (errand,) = errands(room, 1.5, lambda _: headset(90, 85, x=3))
    assert (errand.body, errand.kind) == ("ann", Errand.KIND_DASH)
    assert (errand.spot.x, errand.spot.z, errand.facing) == pytest.approx((2.9, 1.1, 90), abs=0.01)
    assert len(errands(room, 1.5, lambda _: headset(90, x=3))) == 1


def test_a_running_head_costs_five_errands_a_second(room):
    assert 8 <= len(errands(room, 2, lambda time: headset(x=2 + 3 * time))) <= 10


@pytest.mark.parametrize(
    "where",
    [
        {"following": True},
        {"seat": Position(y=0.45)},
        {"errand": 3, "progress": Whereabouts.PROGRESS_UNDER_WAY},
    ],
)
def test_an_avatar_that_follows_sits_or_has_an_errand_is_left_to_the_world(room, where):
    assert not errands(room, 1, lambda _: headset(90, x=4), **where)


def test_a_trackers_headset_does_not_walk_the_avatar(room):
    assert not errands(room, 1, lambda _: headset(90, x=4, in_world=False))
