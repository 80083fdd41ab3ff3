"""Of two people in view, the first has control. The scenes are pasted together from two real videos."""

import re

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the 'webcam' extra")
pytest.importorskip("ai_edge_litert", reason="needs the 'webcam' extra")

from benchmarks.second_person import ENCOUNTERS, Encounter, followed
from benchmarks.tracking import BARBELL, FRONT, tracker

pytestmark = pytest.mark.usefixtures("models", "data")


def test_somebody_who_passes_in_front_does_not_take_over():
    assert re.fullmatch(r"1+[-?]+1{8,}", followed(ENCOUNTERS["passes close in front"], FRONT, BARBELL))


def test_somebody_who_stays_in_front_takes_over_in_the_end():
    story = followed(Encounter(((0, 0.8), (0.5, 0), (3.4, 0), (3.9, 0.6)), 1.15), FRONT, BARBELL)
    assert re.fullmatch(r"1+-{25,}\?*2+", story)


def test_a_sudden_coloured_light_is_no_other_person(squats):
    tracker().forget()
    lit = (squats[0] * (0.3, 1, 1)).astype(np.uint8)
    assert all(tracker().track(picture, n / 10) for n, picture in enumerate([*squats[:1] * 3, lit, lit]))
