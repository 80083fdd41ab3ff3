from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from benchmarks.audience import Figures
from kinesync.messages import Listener
from kinesync.personality import TRAITS
from kinesync_modules.decision.audience.casting import apart, cast
from kinesync_modules.decision.audience.markers import Focus
from tests.audience.hall import CEILING, DT, SCENE, SCREEN, SPEAKER, Room, seating

EYES, BODY, FEET, BESIDE, DISTRACTION, SLIDE = range(1, 7)
MIDDLE = (0.0, 1.6, 1.0)
EVEN = dict.fromkeys(TRAITS, 1.0)


def ten_minutes(**settings):
    """The speaker looks at one listener after another, for two seconds each."""
    room, figures, rng = Room(24, **settings), Figures(), np.random.default_rng(1)
    for _ in range(300):
        room.run(2, at=int(rng.integers(24)))
        listeners = {
            each.part.body: Listener(
                trait=f"TRAIT_{each.part.trait.upper()}",
                zone=each.zone,
                leader=each.part.leader,
                **each.focus._asdict(),
            )
            for each in room.listeners
        }
        figures.sample(listeners, dict.fromkeys(listeners, False))
    return figures


@pytest.mark.parametrize("is_joint", [True, False])
def test_over_ten_minutes_traits_show_and_followers_follow_only_with_joint_attention(is_joint):
    figures = ten_minutes(joint_attention=is_joint)
    for when in ("overall", "looked at"):
        assert figures.share("extravert", "marker", when) > 2 * figures.share("neurotic", "marker", when) > 0
    excess = np.mean(figures.with_leader) - np.mean(figures.with_strangers)
    assert excess > 0.25 if is_joint else abs(excess) < 0.06


def looked_at(trait, seconds, seed=0):
    room = Room(1, seed, traits={trait: 1})
    room.run(5, at=CEILING)
    return [room.listeners[0].focus.marker for _ in room.steps(seconds, at=0)]


@pytest.mark.parametrize("seed", range(5))
def test_an_extravert_meets_a_look_after_a_reaction_time_and_holds_it(seed):
    markers = looked_at("extravert", 20, seed)
    assert set(markers[round(0.9 / DT) :]) == {EYES}
    assert len(set(markers[round(0.2 / DT) : round(0.4 / DT)])) == 1


def test_a_neurotic_listener_who_is_looked_at_only_glances_back():
    markers = looked_at("neurotic", 120)[round(0.9 / DT) :]
    assert markers[0] in (FEET, BESIDE)
    assert set(markers) == {FEET, BESIDE, EYES}
    glances = "".join("e" if marker == EYES else " " for marker in markers).split()
    assert max(map(len, glances)) * DT <= 1.1


def test_dwell_is_the_traits_mean_give_or_take_five_seconds():
    room, dwells = Room(1, traits={"stable": 1}), []
    (listener,) = room.listeners
    for _ in range(400):
        listener.choose(0.0, None, has_speaker=True)
        dwells.append(listener.due)
    mean = TRAITS["stable"].dwell
    assert (min(dwells), np.mean(dwells), max(dwells)) == pytest.approx((mean - 5, mean, mean + 5), abs=0.4)


@pytest.mark.parametrize(("x", "side"), [(-4.5, "right"), (4.5, "left")])
def test_the_marker_beside_the_head_is_on_the_side_that_needs_less_turning(x, side):
    markers, seat = Room().audience.markers, SCENE.seats[4]
    markers.speaker = SPEAKER._replace(eyes=(x, 1.6, -4.3))
    assert markers.free_side(seat) == side
    assert abs(markers.look(Focus(BESIDE, side), seat, 0).point[0]) < abs(x) - 0.2


def test_the_slides_marker_reads_along_the_screen():
    markers = Room().audience.markers
    points = np.array([markers.look(Focus(SLIDE), SCENE.seats[0], t).point for t in np.arange(0, 10, 0.5)])
    assert points[0, 0] < points[1, 0] and points[0, 1] > points[-1, 1]
    assert (np.abs(points - SCREEN) < (2, 1.1, 0.01)).all()


@pytest.mark.parametrize("target", ["lap", "phone"])
def test_ones_own_lap_stays_ahead_of_a_head_that_leans_forward(target):
    room = Room(1)
    room.audience.distract("phone", 0.0)
    seat = SCENE.seats[0]
    x, y, z = room.audience.markers.look(Focus(DISTRACTION, target), seat, 0).point
    assert x == pytest.approx(seat.at.x) and y < seat.height and z < seat.at.z - 0.8


def test_without_a_speaker_they_look_about():
    room = Room()
    seen = {each.focus for _ in room.steps(30, speaker=None) for each in room.listeners}
    assert {marker for marker, _ in seen} == {Listener.MARKER_UNSPECIFIED, DISTRACTION, SLIDE}
    assert {"lap", "front window", "plant"} <= {target for _, target in seen}
    assert any(target.startswith("listener-") for _, target in seen)


@pytest.mark.parametrize("event", ["slide", "plant", "phone"])
def test_an_event_draws_most_looks_for_a_while_and_one_head_at_a_time(event):
    room = Room(60)
    room.run(10, at=MIDDLE)
    if event == "slide":
        room.audience.show_slide(room.now)
    else:
        room.audience.distract(event, room.now)
    drawn = Focus(SLIDE) if event == "slide" else Focus(DISTRACTION, event)
    foci = [[each.focus for each in room.listeners] for _ in room.steps(25, at=MIDDLE)]
    assert max(each.count(drawn) for each in foci) > 35 > 20 > foci[-1].count(drawn)
    assert max(sum(a != b for a, b in zip(*pair, strict=True)) for pair in pairwise(foci)) == 1


def test_the_neglected_drift_and_a_look_wins_them_back():
    room = Room(10, traits={"extravert": 1}, joint_attention=False)
    early = room.share(DISTRACTION, 15, at=SCREEN)
    room.run(100, at=SCREEN)
    assert room.share(DISTRACTION, 30, at=SCREEN) > max(2 * early, 0.5)
    room.run(2, at=3)
    assert room.listeners[3].focus.marker == EYES
    assert [each.temper.interest > 0.8 for each in room.listeners] == [index == 3 for index in range(10)]


def test_with_neglect_off_interest_stays():
    room = Room(4, neglect=False)
    room.run(30, at=SCREEN)
    assert {each.temper.interest for each in room.listeners} == {1}


def test_a_bored_room_is_distracted_and_a_critical_one_stares():
    room, eyes, distracted = Room(neglect=False), {}, {}
    for mood in (1, 0, -1):
        room.change(mood=mood)
        room.run(20)
        eyes[mood], distracted[mood] = room.share(EYES, 15), room.share(DISTRACTION, 15)
    assert eyes[-1] > eyes[1] > 1.5 * eyes[0]
    assert distracted[0] > 3 * max(distracted[1], distracted[-1])


def test_each_listener_comes_round_to_a_mood_in_its_own_time():
    room, turned = Room(), {}
    room.change(mood=-1)
    for now in room.steps(25):
        turned |= {each: now for each in room.listeners if each not in turned and each.temper.mood < -0.5}
    assert len(turned) == 30
    assert max(turned.values()) > 2 * min(turned.values())


@pytest.mark.parametrize("seed", range(3))
def test_traits_are_spread_over_the_rows_and_followers_sit_near_their_leader(seed):
    parts = cast(SCENE.seats, seating(60), EVEN, {}, seed)
    assert set(Counter(part.trait for part in parts).values()) == {15}
    assert all({part.trait for part in parts[row : row + 10]} == set(TRAITS) for row in range(0, 60, 10))
    by_body = {part.body: part for part in parts}
    pairs = [(part, by_body[part.leader]) for part in parts if part.leader]
    assert len(pairs) > 15
    assert all(apart(part, leader) < 1.8 and not leader.leader for part, leader in pairs)


def test_a_mix_and_a_named_listener_set_the_traits():
    room = Room(20, traits={"Extravert": 3, "neurotic": 1, "listener-20": "stable"})
    traits = [each.part.trait for each in room.listeners]
    assert traits[-1] == "stable"
    assert Counter(traits[:16]) == {"extravert": 12, "neurotic": 4}
