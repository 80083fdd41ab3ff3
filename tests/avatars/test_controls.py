from itertools import pairwise

import numpy as np
import pytest

from benchmarks.puppets import mistakes
from kinesync.body import Joint
from kinesync.formats import read_motion
from kinesync.messages import Drive, Pointer, Presence, SkeletonLost
from tests.avatars.people import elsewhere, person
from tests.avatars.room import Room

STANDING = person()
HANDS = {"left": (Joint.LEFT_HAND, 1), "right": (Joint.RIGHT_HAND, -1)}


def raised(side="right", out=0.27, up=0.05, joints=STANDING):
    """The hand is so many metres out from the midline, and above the shoulders."""
    (hand, outward), joints = HANDS[side], joints.copy()
    joints[hand] = outward * out, joints[Joint.LEFT_SHOULDER, 1] + up, 0.25
    return joints


def steering(drive):
    return drive.forward, drive.left, drive.turn_left


@pytest.fixture
def room():
    room = Room()
    room.enter("ann", steers_by_body=True)
    return room


@pytest.mark.parametrize("legs", [True, False])
@pytest.mark.parametrize(
    ("channels", "expected"),
    [
        ({"hips__lean": 30}, (1, 0, 0)),
        ({"hips__lean": -14}, (-1, 0, 0)),
        ({"hips__lean": 6, "hips__tilt": 18}, (0, 1, 0)),
        ({"hips__lean": 6, "chest__turn": -35}, (0, 0, -1)),
    ],
)
def test_leaning_and_turning_steer_from_the_persons_own_neutral(room, legs, channels, expected):
    def seen(**channels):
        return {"ann": elsewhere(person(legs, **channels), degrees=25, shift=(0.6, 0, -1))}

    room.show(1.5, seen(hips__lean=6))
    assert not room.published(Drive)
    room.show(1.2, seen(**channels))
    drive = np.array(steering(room.published(Drive)[-1]))
    assert tuple(np.sign(drive)) == expected
    assert np.abs(drive).max() > 0.4
    room.show(1, seen(hips__lean=6))
    assert [any(steering(each)) for each in room.published(Drive)][-2:] == [True, False]


@pytest.mark.parametrize("ending", ["unseen", "switched off"])
def test_one_halt_follows_the_end_of_steering(room, ending):
    room.show(1.2, {"ann": STANDING})
    room.show(1, {"ann": person(hips__lean=20)})
    if ending == "switched off":
        room.enter("ann")
    room.show(1, {} if ending == "unseen" else {"ann": person(hips__lean=20)})
    assert [any(steering(each)) for each in room.published(Drive)][-2:] == [True, False]


def test_the_neutral_is_not_learnt_while_somebody_sits_back_from_the_mouse(room):
    room.show(4, {"ann": lambda t: person(legs=False, hips__lean=max(25 - 15 * t, 0))})
    assert not room.published(Drive)


def test_somebody_who_moves_their_chair_gets_a_new_neutral(room):
    def at(z):
        return {"ann": elsewhere(person(legs=False), shift=(0, 0, z))}

    room.show(1.2, at(0))
    room.show(5, at(-0.5))
    assert not room.published(Drive)
    room.show(1, at(-0.35))
    assert room.published(Drive)[-1].forward > 0


def test_real_people_who_stand_and_move_their_arms_do_not_walk(data):
    paths = sorted((data / "gestures/ui-prmd").glob("s0[1-5]/shoulder_*/e03.csv"))
    assert len(paths) > 10
    assert mistakes([read_motion(path) for path in paths])[0] < 0.01


@pytest.mark.parametrize(("side", "outer"), [("left", 0), ("right", 1)])
def test_either_hand_reaches_every_corner_of_the_page(room, side, outer):
    room.show(1, {"ann": raised(side)})
    reached = []
    corners = np.array([(0.27, 0.05), (0.52, 0.25), (0.02, 0.25), (0.02, -0.14), (0.52, -0.14)])
    for start, end in pairwise(corners):
        room.show(1.5, {"ann": lambda t, a=start, b=end: raised(side, *(a + min(t / 0.7, 1) * (b - a)))})
        reached.append((room.published(Pointer)[-1].x, room.published(Pointer)[-1].y))
    assert reached == pytest.approx(
        np.array([(outer, 0), (1 - outer, 0), (1 - outer, 1), (outer, 1)]), abs=0.02
    )


def test_a_hand_high_up_points_at_the_top(room):
    room.show(1, {"ann": raised(up=0.5)})
    assert room.published(Pointer)[-1].y == 0


def test_the_pointer_is_steadier_than_the_hand(room):
    rng = np.random.default_rng(0)
    room.show(4, {"ann": lambda t: raised() + rng.normal(0, 0.005, STANDING.shape)})
    points = np.array([(each.x, each.y) for each in room.published(Pointer)])
    assert len(points) > 95
    assert points[30:].std(axis=0).max() < 0.008


@pytest.mark.parametrize(
    "joints",
    [
        STANDING,
        raised(out=0.04),
        raised("left", joints=raised()),
        lambda t: raised(out=0.3 + 0.2 * np.sin(10 * t)),
    ],
    ids=["no hand", "under the chin", "both hands", "a wave"],
)
def test_only_one_calm_hand_points(room, joints):
    room.show(2, {"ann": joints})
    assert not room.published(Pointer)


@pytest.mark.parametrize("take", ["cmu_jumping_jacks.bvh", "cmu_139_run.bvh"])
def test_real_exercise_does_not_point(data, take):
    assert mistakes([read_motion(data / "exercise" / take)])[1] == 0


def test_simulated_visitors_do_not_point():
    room = Room()
    room.enter("ann", Presence.KIND_SIMULATED)
    room.show(1, {"ann": raised()})
    assert not room.published(Pointer)


def test_the_first_of_a_trackers_people_has_control_until_they_are_lost():
    room = Room()
    for body in ("second", "first"):
        room.enter(body, unclaimed=True)
    room.show(0.2, {"first": STANDING}, "trackers")
    room.show(1, {"second": raised(), "first": raised()}, "trackers")
    assert {each.body for each in room.published(Pointer)} == {"first"}
    room.send("trackers", SkeletonLost(body="first"))
    count = len(room.published(Pointer))
    room.show(0.2, {"second": raised()}, "trackers")
    room.show(1, {"first": raised(), "second": raised()}, "trackers")
    assert {each.body for each in room.published(Pointer)[count:]} == {"second"}


def test_a_trackers_body_becomes_a_visitor_and_leaves_a_while_after_it_is_lost():
    room = Room(linger=3, steer_by_body=True)
    for _ in range(2):
        room.show(1, {"partner": STANDING}, "trackers")
        room.send("trackers", SkeletonLost(body="partner"))
        room.advance(2.5)
    (came,) = room.published(Presence)
    assert (came.body, came.kind, came.status) == ("partner", Presence.KIND_PERSON, Presence.STATUS_HERE)
    assert came.unclaimed
    assert came.steers_by_body
    room.advance(1)
    assert room.published(Presence)[-1].status == Presence.STATUS_GONE


def test_a_body_whose_source_speaks_for_it_is_left_alone():
    room = Room()
    room.show(0.2, {"simulated-1": STANDING}, "trackers")
    room.send("trackers", Presence(body="simulated-1", kind=Presence.KIND_SIMULATED))
    room.show(1, {"simulated-1": STANDING}, "trackers")
    room.advance(10)
    assert not room.published(Presence)


def test_after_a_restart_it_sees_out_those_that_it_had_let_in():
    room = Room(linger=1)
    room.enter("partner", unclaimed=True)
    room.advance(2)
    assert [(each.body, each.status) for each in room.published(Presence)] == [
        ("partner", Presence.STATUS_GONE)
    ]
