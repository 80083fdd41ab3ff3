from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from kinesync.animation.seated import BEHAVIOURS, sitting_behaviour
from kinesync.personality import TRAITS
from kinesync_modules.decision.audience.demeanour import Demeanour

DT = 0.5
FRIENDLY = {"mood": 1.0, "interest": 1.0, "is_looked_at": False}


def listener(trait="stable", seed=0):
    return Demeanour("ada", trait, np.random.default_rng(seed))


def live(demeanour, seconds, dt=DT, **state):
    """When each behaviour began, and its name."""
    steps = (demeanour.step(dt, **FRIENDLY | state) for _ in range(round(seconds / dt)))
    return [(index * dt, each.gesture) for index, each in enumerate(steps) if each]


def tally(trait="stable", **state):
    """Of an hour's behaviours and gestures of the head."""
    return Counter(part for _, name in live(listener(trait), 3600, **state) for part in name.split(".")[2:])


@pytest.mark.parametrize("trait", TRAITS)
def test_every_trait_shows_every_behaviour_by_a_name_that_synthesis_knows(trait):
    names = {name for _, name in live(listener(trait), 3600, mood=0.5, interest=0.5)}
    assert {name.split(".")[2] for name in names} == set(BEHAVIOURS)
    assert all(map(sitting_behaviour, names))


@pytest.mark.parametrize("rate", [1, 3])
def test_shifts_gestures_and_touches_come_at_their_rates(monkeypatch, rate):
    def count(parameter, mood):
        rates = {"shifts": 0, "gesture_rate": 0, "self_touch": 0, parameter: rate}
        monkeypatch.setitem(TRAITS, "stable", replace(TRAITS["stable"], **rates))
        return tally(mood=mood)

    shifts = count("shifts", 1)
    assert shifts["left"] + shifts["right"] - shifts["stretch"] == pytest.approx(60 * rate, rel=0.25)
    assert count("gesture_rate", 1)["nod"] == pytest.approx(60 * rate, rel=0.25)
    assert count("self_touch", 1)["touch"] == pytest.approx(60 * rate, rel=0.25)


def test_the_mood_and_neglect_choose_the_behaviours():
    friendly, critical = tally(), tally(mood=-1)
    assert friendly["nod"] > 100 > 0 == friendly["shake"] + friendly["slump"] + friendly["phone"]
    assert critical["shake"] > 50 > 0 == critical["nod"] + critical["lean"]
    assert critical["fold"] > 5 * friendly["fold"]
    for bored in (tally(mood=0), tally(interest=0)):
        assert bored["slump"] + bored["chin"] + bored["phone"] > 4 * (bored["ease"] + bored["fold"])
        assert bored["nod"] == 0


def test_the_face_shows_trait_and_feeling():
    def face(trait="stable", **state):
        live(demeanour := listener(trait), 5, **state)
        return demeanour.face(1.0)

    assert face("extravert").smile > face("introvert").smile + 0.4
    assert face("neurotic").left_brow < face("stable").left_brow - 0.4
    assert face().smile > 0.5 > -0.4 > max(face(mood=-1).smile, face(mood=-1).right_brow)
    assert face(interest=0).left_eye_open < 0.8 < face().left_eye_open
    assert listener().face(0.0).right_eye_open == 0
    assert not face().HasField("head")


def test_being_looked_at_makes_only_the_neurotic_fidget():
    assert tally("neurotic", is_looked_at=True)["touch"] > 5 * tally("neurotic")["touch"]
    assert tally("extravert", is_looked_at=True)["touch"] < 1.5 * tally("extravert")["touch"]


def test_a_phone_is_put_away_under_a_look():
    demeanour = listener()
    while not demeanour.is_on_phone:
        live(demeanour, DT, interest=0)
    live(demeanour, 2, interest=0, is_looked_at=True)
    assert not demeanour.is_on_phone


def test_nobody_moves_in_unison_at_the_start_or_when_the_mood_turns():
    room = [listener("extravert", seed) for seed in range(60)]
    for mood in (1, -1):
        starts = sorted(live(each, 12, dt=0.1, mood=mood)[0][0] for each in room)
        assert max(Counter(starts).values()) <= 7
        assert starts[-1] - starts[0] > 2.5
    firsts = [listener(seed=seed).step(5, **FRIENDLY) for seed in range(20)]
    assert all(a.speed != b.speed and a.amplitude != b.amplitude for a, b in pairwise(firsts))
    assert {each.gesture.split(".")[3] for each in firsts} == {"left", "right"}


def test_a_rest_is_plain_and_ends_soon_after_the_steps_go_on():
    live(demeanour := listener(), 10)
    assert (demeanour.rest().body, demeanour.rest().gesture) == ("ada", "")
    assert live(demeanour, 3.5)


def test_sudden_boredom_sets_off_no_wave_of_stretching(monkeypatch):
    monkeypatch.setitem(TRAITS, "stable", replace(TRAITS["stable"], shifts=0))
    room = [listener(seed=seed) for seed in range(60)]
    names = [name for mood in (1, 0) for each in room for _, name in live(each, 12, mood=mood)]
    assert sum("slump" in name for name in names) > 10
    assert not any("stretch" in name for name in names)
