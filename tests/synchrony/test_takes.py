import numpy as np
import pytest

from benchmarks.synchrony import excerpt, salsa_couples, salsa_strangers, with_copy
from kinesync.body import Joint, Motion
from kinesync.errors import KinesyncError
from kinesync.synchrony import measure
from kinesync.synchrony.chance import p_by_fit
from kinesync.synchrony.correlation import Stretch, phase_locking
from tests.synchrony.dancers import STANDING, dancer, shifted, without


def test_sliding_correlation_is_pearsons_r_of_the_centred_axes():
    paths = np.random.default_rng(0).normal(size=(2, 2, 3, 50))
    window = paths[0, ..., :20]
    centred = [(each - each.mean(axis=-1, keepdims=True)).ravel() for each in (window, paths[1, ..., 7:27])]
    assert Stretch(paths[1], 20).correlations(window)[7] == pytest.approx(np.corrcoef(centred)[0, 1])


def test_phases_lock_at_one_tempo_whatever_the_offset_and_not_at_two():
    def wave(cycles, offset):
        return np.sin(2 * np.pi * cycles * np.arange(60) / 60 + offset) * np.ones((1, 3, 1))

    assert phase_locking(wave(2, 0), wave(2, 1.3)) == pytest.approx(1)
    assert phase_locking(wave(2, 0), wave(3, 0)) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("count", [5, 30])
def test_a_peak_like_its_surrogates_is_seldom_significant(count):
    peaks = np.tanh(np.random.default_rng(count).normal(0, 0.1, (1000, count + 1, 4)).max(axis=-1))
    assert 0.005 < np.mean([p_by_fit(each[0], each[1:], count) < 0.05 for each in peaks]) < 0.06


@pytest.mark.parametrize(("lag", "rate"), [(0.25, 30), (-0.61, 120), (0.02, 15), (0.98, 50)])
def test_a_known_lag_is_found_at_any_rate(lag, rate):
    result = measure(dancer(10), dancer(10, lag=lag, rate=rate))
    assert result.lag == pytest.approx(lag, abs=0.005)
    assert result.correlation > 0.99 > 0.4 > result.chance
    assert result.p < 0.05
    assert result.leader == ("a" if lag > 0 else "b")


def test_swapping_the_takes_only_turns_the_lag_round():
    a, b = dancer(), dancer(seed=1)
    there, back = measure(a, b), measure(b, a)
    assert (there.correlation, there.lag) == pytest.approx((back.correlation, -back.lag))
    assert there.chance == pytest.approx(back.chance, abs=0.01)


def test_where_a_body_stands_and_faces_does_not_matter():
    a = dancer()
    cos, sin = np.cos(a.times)[:, None], np.sin(a.times)[:, None]
    x, y, z = a.positions.transpose(2, 0, 1)
    turning = np.stack((x * cos + z * sin + a.times[:, None], y, z * cos - x * sin), axis=-1)
    assert measure(a, Motion(a.times, turning)).correlation == pytest.approx(1)


def test_the_side_that_fits_is_chosen_and_the_surrogates_get_the_same_choice():
    a, b = dancer(), dancer(mirrored=True)
    auto, mirror, same = (measure(a, b, side) for side in ("auto", "mirror", "same"))
    assert (auto.side, auto.correlation) == ("mirror", mirror.correlation)
    assert same.correlation < 0.3
    assert auto.chance > max(mirror.chance, same.chance)


def test_limbs_are_those_of_a():
    a, b = dancer(), dancer(mirrored=True, moving=["left_hand"])
    assert measure(a, b, "mirror", ["left_hand"]).correlation == pytest.approx(1)
    with pytest.raises(KinesyncError, match="B keeps its limbs still"):
        measure(a, b, "mirror", ["right_hand"])


def test_the_lead_is_shared_out_by_time():
    result = measure(dancer(40), dancer(40, lag=lambda times: np.where(times < 30, 0.2, -0.2)))
    assert (result.share_led_by("a"), result.share_led_by("b")) == pytest.approx((0.75, 0.25), abs=0.04)
    assert all((each.lag > 0) == (each.time < 30) for each in result.windows if abs(each.time - 30) > 1)


def test_somebody_at_a_desk_is_compared_from_the_shoulders():
    result = measure(dancer(), without(dancer(lag=0.3), "hip", "knee", "foot"))
    assert (result.correlation, result.lag) == pytest.approx((1, 0.3), abs=0.005)


def test_gaps_lost_joints_and_rests_are_left_out():
    a, b = dancer(40), dancer(40)
    a.positions[600:900] = b.positions[600:900] = a.positions[600]
    b.positions[::7, Joint.LEFT_HAND] = b.positions[1000:1100, Joint.RIGHT_HAND] = np.nan
    kept = (b.times < 8) | (b.times > 12)
    result = measure(a, Motion(b.times[kept] + 0.4, b.positions[kept]))
    assert (result.correlation, result.lag) == pytest.approx((1, 0.4), abs=0.01)
    assert not [each for each in result.windows if 8 < each.time < 13 or 22 < each.time < 29]


@pytest.mark.parametrize("seconds", [30, 70])
def test_a_steady_rhythm_gives_the_nearest_beat_and_proves_nothing(seconds):
    def waving(lag):
        motion = dancer(seconds, moving=())
        motion.positions[:, Joint.LEFT_HAND, 1] += 0.2 * np.sin(2 * np.pi * 1.3 * (motion.times - lag))
        return motion

    result = measure(waving(0), waving(0.15))
    assert result.lag == pytest.approx(0.15, abs=0.005)
    assert result.chance > 0.95
    assert result.p > 0.05


def test_two_seconds_give_a_lag_but_no_significance():
    result = measure(dancer(2), dancer(2, lag=0.2))
    assert result.lag == pytest.approx(0.2, abs=0.01)
    assert result.p >= 0.5


def test_a_long_take_is_measured_in_every_block():
    result = measure(dancer(250), dancer(250, lag=-0.3), "same")
    assert len(result.windows) == 249
    assert [each.lag for each in result.windows] == pytest.approx([-0.3] * 249, abs=0.01)
    assert result.p < 0.001


@pytest.mark.parametrize(
    ("b", "settings", "cause"),
    [
        (dancer(moving=()), {}, "B keeps its limbs still"),
        (without(dancer(), "hand", "foot"), {}, "B never shows"),
        (shifted(dancer(), 19.5), {}, "needs 1 s in common"),
        (Motion(np.zeros(1), STANDING[None]), {}, "needs 1 s in common"),
        (dancer(), {"limbs": ["left_had"]}, "left_hand"),
        (dancer(), {"limbs": []}, "no limbs"),
        (dancer(), {"side": "mirrored"}, "no side 'mirrored'"),
        (dancer(), {"window": np.nan}, "window cannot be nan"),
        (dancer(), {"max_lag": -1}, "largest lag cannot be -1"),
    ],
)
def test_what_cannot_be_measured_is_refused_with_its_cause(b, settings, cause):
    with pytest.raises(KinesyncError, match=cause):
        measure(dancer(), b, **settings)


def test_a_stray_time_is_refused_before_it_fills_the_memory():
    take = dancer()
    take.times[-1] = 1e9
    with pytest.raises(KinesyncError, match="nearly all of it gaps"):
        measure(take, take)


@pytest.fixture(scope="module")
def couples(data):
    return salsa_couples(5)


def test_dancers_from_different_takes_seldom_pass_for_a_couple(couples):
    assert np.mean([measure(a, b).p < 0.05 for a, b, _ in salsa_strangers(couples)]) <= 0.1


def test_most_couples_move_their_hands_together(couples):
    assert np.median([measure(a, b, limbs=["left_hand", "right_hand"]).p for a, b, _ in couples]) < 0.05


def test_ten_seconds_of_dance_and_a_noisy_copy_give_the_lag_within_a_frame(couples):
    rng = np.random.default_rng(0)
    for couple in couples:
        a, b, lag = with_copy(excerpt(couple.a, 10, rng), rng)
        result = measure(a, b)
        assert result.lag == pytest.approx(lag, abs=1 / 30)
        assert result.p < 0.05
