import numpy as np
import pytest

from kinesync.messages import Mode
from kinesync_modules.decision import AliveEngine, Aspect, Behaviour, same

CO_REGULATION, VARIABILITY, INNOVATION = Mode.MODE_CO_REGULATION, Mode.MODE_VARIABILITY, Mode.MODE_INNOVATION
WALK, FAST_WALK, JUMP = (
    {"step": "walk", "pace": 1.0},
    {"step": "walk", "pace": 1.5},
    {"step": "jump", "pace": 3.0},
)


class Noting(Behaviour):
    aspects = (Aspect("step", 3, same), Aspect("pace", 2))

    def __init__(self):
        self.entries = []

    def note(self, mode, situation):
        if situation.entered:
            self.entries.append((mode, situation.initiator, situation.now))

    def co_regulation(self, situation):
        self.note(CO_REGULATION, situation)

    def variability(self, situation):
        self.note(VARIABILITY, situation)

    def innovation(self, situation):
        self.note(INNOVATION, situation)

    def is_still(self, reading):
        return reading["step"] == "none"


class Reluctant:
    """Draws under which nothing ever happens by chance."""

    def random(self):
        return 1.0

    def uniform(self, low, _):
        return low


def play(*spells, rng=None, rate=10):
    behaviour = Noting()
    engine, steps = AliveEngine(behaviour, rng or Reluctant()), 0
    for seconds, own, partner in spells:
        for _ in range(round(seconds * rate)):
            engine.step(steps / rate, own, partner)
            steps += 1
    return engine, behaviour.entries


def test_coupling_is_the_weighted_likeness_smoothed_over_a_second():
    assert play((20, WALK, FAST_WALK))[0].coupling == pytest.approx((3 + 2 / 1.5**3) / 5)
    for rate in (10, 60):
        assert play((1 + 1 / rate, WALK, WALK), rate=rate)[0].coupling == pytest.approx(1 - 1 / np.e)


@pytest.mark.parametrize(
    ("own", "partner"), [(WALK, {}), ({"step": "none"}, {"step": "none"})], ids=["lost", "still"]
)
def test_coupling_is_held_while_there_is_nothing_to_compare(own, partner):
    assert play((2, WALK, WALK), (30, own, partner))[0].coupling == play((2, WALK, WALK))[0].coupling


@pytest.mark.parametrize("rate", [4, 30])
@pytest.mark.parametrize(
    ("partner", "mode", "growth", "onset"), [(WALK, VARIABILITY, 0.02, 1.2), (JUMP, INNOVATION, 0.01, 0)]
)
def test_a_lasting_coupling_brings_its_mode_at_the_closed_form_time(rate, partner, mode, growth, onset):
    firsts = [
        play((40, WALK, partner), rng=np.random.default_rng(seed), rate=rate)[1][1] for seed in range(100)
    ]
    # Coupling starts at 0, so even a perfect pair gathers a little chance of an innovation.
    assert [first[:2] for first in firsts].count((mode, "agent")) >= 90
    assert np.median([first[2] for first in firsts]) == pytest.approx(
        onset + np.sqrt(2 * np.log(2) / growth), rel=0.15
    )


def test_finished_cycles_bring_an_innovation_even_at_high_coupling():
    modes = [mode for mode, _, _ in play((600, WALK, WALK), rng=np.random.default_rng(0))[1]]
    assert modes[::2] == [CO_REGULATION] * len(modes[::2])
    assert 0 < modes.count(INNOVATION) < modes.count(VARIABILITY) / 2


def test_the_partners_change_is_noticed_once_and_recovery_ends_it():
    _, entries = play((10, WALK, WALK), (5, WALK, JUMP), (10, JUMP, JUMP))
    assert [entry[:2] for entry in entries[1:]] == [(VARIABILITY, "partner"), (CO_REGULATION, "partner")]
    assert entries[1][2] == 10
    assert 15 < entries[2][2] < 17


def test_neither_the_agents_change_nor_the_partners_following_is_the_partners_initiative():
    assert len(play((10, WALK, WALK), (5, JUMP, WALK), (10, JUMP, JUMP))[1]) == 1
