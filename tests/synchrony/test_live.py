import numpy as np
import pytest

from kinesync.body import Motion
from kinesync.synchrony import LiveSynchrony
from tests.synchrony.dancers import dancer, shifted, without


def follow(a, b, late=0.0, every=0.5, **settings):
    """The answers as the poses arrive, B's `late` seconds after their capture."""
    live, answers = LiveSynchrony(**settings), []
    poses = [(time, time, live.see_a, pose) for time, pose in zip(a.times, a.positions, strict=True)]
    poses += [(time + late, time, live.see_b, pose) for time, pose in zip(b.times, b.positions, strict=True)]
    for arrival, time, see, pose in sorted(poses, key=lambda each: each[0]):
        see(time, pose)
        if arrival >= a.times[0] + every * (len(answers) + 1):
            answers.append(live.measure())
    return answers


@pytest.mark.parametrize(
    ("lag", "rate", "late"), [(0.03, 30, 0), (-0.03, 30, 0.5), (0.5, 90, 0.12), (-0.2, 15, 0)]
)
def test_the_lag_is_finer_than_a_frame_however_poses_arrive(lag, rate, late):
    answers = follow(dancer(10), dancer(10, lag=lag, rate=rate, mirrored=True), late)[8:]
    assert [each.lag for each in answers] == pytest.approx([lag] * len(answers), abs=0.004)
    assert all(each.correlation > 0.99 > 0.6 > each.chance for each in answers)


def test_p_falls_as_the_past_grows_but_not_for_a_stranger():
    partner = follow(dancer(40), dancer(40, mirrored=True))
    assert partner[7].p == 0.5
    assert partner[-1].p < 0.05
    stranger = follow(dancer(200), dancer(200, seed=1), every=3)[8:]
    assert np.mean([each.p < 0.05 for each in stranger]) <= 0.1
    assert np.mean([each.correlation - each.chance for each in stranger]) == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize("start", [-100, 1.8e9])
def test_neither_the_clocks_origin_nor_how_often_it_is_asked_matters(start):
    a, b = dancer(9), dancer(9, seed=1)
    often, once = follow(a, b)[15], follow(shifted(a, start), shifted(b, start), every=8)[0]
    assert (once.correlation, once.chance) == pytest.approx((often.correlation, often.chance), abs=1e-4)


def test_there_is_no_answer_while_either_is_still_or_missing():
    assert LiveSynchrony().measure() is None
    assert not any(follow(dancer(6), dancer(6, moving=())))
    b = dancer(20, mirrored=True)
    kept = (b.times < 6) | (b.times > 12)
    answers = follow(dancer(20), Motion(b.times[kept], b.positions[kept]))
    assert all(answers[8:12])
    assert not any(answers[15:28])
    assert all(answers[32:])


def test_an_upper_body_on_the_same_side_is_found():
    answer = follow(dancer(8), without(dancer(8, lag=0.1), "hip", "knee", "foot"), side="auto")[-1]
    assert answer.side == "same"
    assert answer.lag == pytest.approx(0.1, abs=0.004)
