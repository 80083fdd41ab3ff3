"""A scene in format 1 must keep its meaning. Never regenerate it."""

from pathlib import Path

import numpy as np
import pytest

from kinesync.world import load_scene
from kinesync.world.geometry import point, sights, solids


def test_a_scene_has_its_things_where_they_were(world):
    scene = load_scene(Path(__file__).parent / "format-1/scene.yaml")
    bounds = [(*np.min(outline, axis=0), *np.max(outline, axis=0)) for outline in solids(scene)]
    walls, table, stool = (
        [(-0.1, -0.1, 0.1, 4.1), (-0.1, -0.1, 6.1, 0.1)],
        (2.75, 1.25, 3.25, 2.75),
        (4.78, 0.78, 5.22, 1.22),
    )
    assert np.array(bounds) == pytest.approx(np.array([*walls, table, stool]), abs=1e-6)
    assert sights(scene)["view"] == pytest.approx((2, 1.5, 0.1))
    assert sights(scene)["corner"] == (6, 2, 4)
    assert (point(scene.entrance), point(scene.seats[0].access)) == ((1, 3), (5, 1.75))
    assert (scene.walls[1].colour, scene.walls[1].height, scene.places[0].facing) == ("#102030", 2.5, 45)
