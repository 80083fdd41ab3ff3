import numpy as np
import pytest

from kinesync.messages import Listener
from kinesync_modules.decision.audience.settings import AudienceSettings
from kinesync_modules.decision.audience.view import View
from tests.audience.hall import DT, SPEAKER, Room, ray_to

CONTACT, GENERAL, PERIPHERY, OUT = range(1, 5)
SETTINGS = AudienceSettings()
ORIGIN = (0.0, 0.0, 0.0)


def zones(eyes, aims, origin=ORIGIN, settings=SETTINGS):
    view = View(len(eyes))
    return [view.zones(aim and ray_to(aim, origin), np.array(eyes), settings, DT) for aim in aims]


def at_angle(degrees):
    return 5 * np.sin(np.radians(degrees)), 0.0, 5 * np.cos(np.radians(degrees))


def test_each_listener_is_in_one_of_four_zones_whose_cones_are_adjustable():
    eyes, aims = [at_angle(each) for each in (0, 15, -40, 70, 180)], [(0, 0, 1)] * 10
    assert zones(eyes, aims)[-1] == [CONTACT, GENERAL, PERIPHERY, OUT, OUT]
    narrow = AudienceSettings(general_view=10, periphery=90)
    assert zones(eyes, aims, settings=narrow)[-1] == [CONTACT, PERIPHERY, PERIPHERY, PERIPHERY, OUT]


def test_only_the_first_hit_is_in_eye_contact():
    assert zones([(0.1, 0, 6), (0.15, 0, 3)], [(0, 0, 1)] * 10)[-1] == [GENERAL, CONTACT]


def test_the_capsule_has_its_radius():
    eyes, aims = [(0.4, 0, 5)], [(0, 0, 1)] * 10
    assert zones(eyes, aims)[-1] == [GENERAL]
    assert zones(eyes, aims, settings=AudienceSettings(contact_radius=0.5))[-1] == [CONTACT]


@pytest.mark.parametrize("origin", [SPEAKER.eyes, (0.2, 1.45, -4.3), (3.0, 1.8, -3.0)])
def test_anybody_of_sixty_can_be_singled_out(origin):
    eyes = Room(60).audience.eyes
    for index, aim in enumerate(eyes):
        last = zones(eyes, [tuple(aim)] * 5, origin)[-1]
        assert [each for each, zone in enumerate(last) if zone == CONTACT] == [index]


def test_a_ray_that_flickers_between_two_keeps_to_one():
    eyes = [(0, 0, 4), (0.8, 0, 4)]
    assert {tuple(each) for each in zones(eyes, eyes * 40)[15:]} == {(CONTACT, GENERAL)}


def test_a_ray_that_trembles_at_a_cones_edge_changes_no_zone():
    aims = [at_angle(each) for each in np.random.default_rng(0).normal(20, 2, 200)]
    assert len({each[0] for each in zones([at_angle(0)], aims)[50:]}) == 1


def test_a_sweep_past_somebody_is_no_eye_contact():
    assert [CONTACT] not in zones([at_angle(0)], [at_angle(each) for each in range(-40, 40, 5)])


def test_without_a_ray_the_zones_are_unknown():
    assert zones([(0, 0, 4)], [(0, 0, 1)] * 10 + [None])[-1] == [Listener.ZONE_UNSPECIFIED]
