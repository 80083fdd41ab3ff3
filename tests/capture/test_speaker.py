import numpy as np
import pytest

from kinesync.messages import Drive, Errand, Input, Occupancy, Presence, Scene, Whereabouts
from kinesync.testing import Harness
from kinesync_modules.capture.visitors.speaker import SimulatedSpeaker

PERSON = Presence(body="ada", kind=Presence.KIND_PERSON, status=Presence.STATUS_HERE)


def speaking(*earlier):
    """At the origin, before three rows of five, of which the last is empty."""
    scene = Scene(entrance={"x": 0, "z": 0})
    scene.pictures.add(style="screen", at={"x": 2, "y": 2, "z": -2})
    harness = Harness(SimulatedSpeaker)
    for z in (2, 5, 8):
        for x in range(-2, 3):
            scene.seats.add(name=f"{x} {z}", at={"x": x, "z": z}, height=0.45)
            state = Occupancy.STATE_OCCUPIED if z < 8 else Occupancy.STATE_FREE
            harness.send("world", Occupancy(body=f"{x} {z}", state=state))
    for message in (scene, *earlier):
        harness.send("world", message)
    harness.advance(1)
    harness.send("world", Whereabouts(body="simulated-speaker"))
    return harness


def statuses(harness):
    return [presence.status for presence in harness.published(Presence)]


def test_it_favours_the_front_and_one_side_and_glances_at_slide_and_floor():
    harness = speaking()
    harness.advance(600)
    views = np.array([(each.view.x, each.view.y, each.view.z) for each in harness.published(Drive)])
    assert np.linalg.norm(views, axis=1) == pytest.approx(1, abs=1e-5)
    at_slide, at_floor = views[:, 2] < 0, views[:, 1] < -0.6
    assert 0.03 < at_slide.mean() < 0.25
    assert 0.02 < at_floor.mean() < 0.2
    at_faces = views[~at_slide & ~at_floor]
    x, _, z = (at_faces * (1.21 - 1.63) / at_faces[:, 1:2]).round().T
    assert set(z) == {2, 5}
    assert (z == 2).mean() > 0.6
    fewer, more = sorted([(x < 0).sum(), (x > 0).sum()])
    assert more > 2 * fewer > 0


def test_it_turns_the_slides_and_strolls_near_its_spot():
    harness = speaking()
    harness.advance(120)
    assert [each.control for each in harness.published(Input)][:4] == ["slide.next"] * 4
    out, back, *_ = harness.published(Errand)
    assert 0.4 < abs(out.spot.x) < 1.3
    assert (back.spot.x, back.spot.z) == (0, 0)


def test_it_gives_its_spot_to_a_person_and_returns_after_them():
    harness = speaking()
    harness.send("world", PERSON)
    harness.advance(60)
    assert statuses(harness) == [Presence.STATUS_HERE, Presence.STATUS_GONE]
    (errand,) = harness.published(Errand)
    assert (errand.body, errand.kind, errand.HasField("spot")) == ("ada", Errand.KIND_GO, True)
    assert not harness.published(Input) + harness.published(Drive)

    harness.send("world", Presence(body="ada", status=Presence.STATUS_GONE))
    harness.advance(4)
    assert statuses(harness)[-1] == Presence.STATUS_GONE
    harness.advance(2)
    assert statuses(harness)[-1] == Presence.STATUS_HERE


def test_started_during_a_persons_talk_it_leaves_them_alone():
    harness = speaking(PERSON)
    assert statuses(harness) == [Presence.STATUS_GONE]
    assert not harness.published(Errand)
