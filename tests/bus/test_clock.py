"""Estimating another machine's clock."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync.bus.clock import Offset


def exchanges(offset, ahead, rng, *, start=0.0, count=200):
    """Each way takes 0.2 ms, and often far longer. Yields the true offset after each."""
    for asked in start + 0.25 * np.arange(count):
        out, back = 0.0002 + rng.exponential(0.002, 2) * rng.choice([0.05, 1, 20], 2)
        offset.add(asked, asked + out + ahead(asked + out), asked + out + back)
        yield ahead(asked + out + back)


@given(st.floats(-1e5, 1e5), st.floats(-5e-5, 5e-5), st.integers(0, 1000))
def test_a_drifting_clock_is_followed_within_the_stated_error(ahead, drift, seed):
    offset = Offset()
    for truth in exchanges(offset, lambda now: ahead + drift * now, np.random.default_rng(seed)):
        assert abs(offset.seconds - truth) <= offset.error + 2e-5
    assert offset.error < 0.001


def test_a_clock_that_jumps_is_found_again():
    offset, rng = Offset(), np.random.default_rng(0)
    list(exchanges(offset, lambda _: 3.0, rng))
    list(exchanges(offset, lambda _: -40.0, rng, start=50, count=20))
    assert offset.seconds == pytest.approx(-40, abs=0.001)
