"""Cues and outside signals in a workout."""

import math

import pytest

from kinesync import KinesyncError
from kinesync.messages import Coupling, Cue, Decision, Mode, SettingChange, Signals
from kinesync.testing import Harness
from kinesync_modules.decision.fitness.module import FitnessDecision
from tests.decision.test_fitness import COPY, EXERCISES, Scene, changes_of_manner, gestures

START, FREEZE = Cue(kind=Cue.KIND_START), Cue(kind=Cue.KIND_FREEZE)
MODES = (Mode.MODE_CO_REGULATION, Mode.MODE_VARIABILITY, Mode.MODE_INNOVATION)


class Show(Scene):
    def cue(self, *messages):
        for message in messages:
            self.harness.send("controls", message)

    def force(self, mode):
        self.cue(Cue(kind=Cue.KIND_MODE, mode=mode))

    def hear(self, seconds, **signals):
        for _ in range(seconds):
            self.cue(Signals(names=list(signals), values=list(signals.values())))
            self.play(1, "squat")

    def couplings(self, seconds, gesture):
        before = len(self.harness.published(Coupling))
        self.play(seconds, gesture)
        return self.harness.published(Coupling)[before:]

    def restart(self):
        old = self.harness
        self.harness = Harness(FitnessDecision, dict(old.module.settings))
        self.harness._host.surroundings.memory = old._host.surroundings.memory

    @property
    def coupling(self):
        return self.harness.published(Coupling)[-1].coupling

    @property
    def told(self):
        return [(cue.body, cue.kind) for cue in self.harness.published(Cue)]


def test_a_freeze_stops_decisions_coupling_and_the_workouts_clock(tmp_path):
    show = Show(tmp_path, "coach", workout_length=40)
    show.play(10, COPY)
    coupling = show.coupling
    show.cue(FREEZE, FREEZE)
    assert not show.play(60, "unknown")
    assert show.coupling == coupling
    show.cue(START)
    assert show.told == [("agent", Cue.KIND_FREEZE), ("agent", Cue.KIND_START)]
    show.force(Mode.MODE_INNOVATION)
    show.play_until(lambda: show.decision.gesture == "bow")
    assert 100 < show.harness.now < 115


def test_an_agent_can_wait_for_its_first_start_and_waits_no_more_after_a_restart(tmp_path):
    show = Show(tmp_path, "student", wait=True)
    assert not show.play(5, "squat")
    assert not show.told, "its body idles"
    show.cue(START)
    assert gestures(show.play(1, "squat")) == ["squat"]
    show.restart()
    assert gestures(show.play(1, "squat"))[-1] == "squat"


def test_a_freeze_and_a_mode_outlast_a_restart_and_a_change_of_role(tmp_path):
    show = Show(tmp_path, "coach")
    show.cue(FREEZE)
    show.force(Mode.MODE_INNOVATION)
    show.restart()
    show.cue(SettingChange(name="role", value='"student"'))
    assert not show.play(2, "squat")
    assert (show.told, show.state[0]) == ([("agent", Cue.KIND_FREEZE)], Mode.MODE_INNOVATION)


def test_a_cue_for_one_agent_overrides_one_for_all_and_a_wrong_name_is_reported(tmp_path, caplog):
    show = Show(tmp_path, "student")
    show.cue(FREEZE, Cue(kind=Cue.KIND_START, body="Agent"), Cue(kind=Cue.KIND_FREEZE, body="agnet"))
    assert show.play(3, "squat")
    assert caplog.text.count("Did you mean 'agent'?") == 1
    show.cue(FREEZE)
    assert not show.play(3, "lunge")


@pytest.mark.parametrize("role", ["coach", "student"])
@pytest.mark.parametrize("mode", MODES)
def test_a_forced_mode_is_held_until_released_and_the_workout_still_begins(tmp_path, role, mode):
    show = Show(tmp_path, role, bowing_out=False)
    show.force(mode)
    couplings = show.couplings(15, "squat") + show.couplings(15, "lunge")
    assert {each.mode for each in couplings} == {mode}
    assert EXERCISES.intersection(gestures(show.harness.published(Decision)))
    show.force(Mode.MODE_UNSPECIFIED)
    assert {each.mode for each in show.couplings(15, "squat")} != {mode}


def test_forced_variability_goes_on_varying(tmp_path):
    show = Show(tmp_path, "student", quiet=True)
    show.settle()
    assert not changes_of_manner(show)
    show.force(Mode.MODE_VARIABILITY)
    assert len({(each.speed, each.amplitude) for each in show.play(30, "squat")}) >= 3


def test_a_signal_makes_up_its_share_of_coupling_until_it_goes_stale(tmp_path):
    show = Show(tmp_path, "student", quiet=True, signals={"Applause": {"share": 0.4, "range": [-60, 0]}})
    for level, coupling in ((-45, 0.7), (20, 1), (-99, 0.6), (math.nan, 1)):
        show.hear(10, applause=level)
        assert show.coupling == pytest.approx(coupling, abs=0.01)


def test_a_matched_signal_counts_by_its_likeness_to_an_aspect(tmp_path):
    tempo = {"share": 0.5, "range": [0, 120], "matches": "own.speed"}
    show = Show(tmp_path, "student", quiet=True, signals={"tempo": tempo})
    for beats, score in ((120, 1), (240, 1 / 8), (60, 1 / 8)):
        show.hear(8, tempo=beats)
        assert show.coupling == pytest.approx(0.5 + score / 2, abs=0.01)


def test_rules_read_a_signal_only_while_it_is_fresh_and_name_one_that_never_comes(tmp_path, caplog):
    rules = tmp_path / "loud.xml"
    rules.write_text(
        '<rules every="0.1"><rule><when variable="Signal.Loudness" above="0.5"/>'
        '<approach parameter="amplitude" variable="signal.loudness" value="1"/></rule>'
        '<rule><when variable="signal.pich" below="1"/><set parameter="speed" value="2"/></rule></rules>'
    )
    show = Show(tmp_path, "student", rules=rules)
    show.hear(7, loudness=0.6, pitch=0)
    assert show.decision.amplitude == pytest.approx(0.6, abs=0.05)
    show.play(8, "squat")
    assert show.decision.amplitude > 0.85
    assert caplog.text.count("What arrives is 'pitch'") == 1


@pytest.mark.parametrize(
    ("signals", "mend"),
    [
        ({"tempo": {"share": 0.5, "matches": "own.sped"}}, "Did you mean 'own.speed'"),
        ({"a": {"share": 0.6}, "b": {"share": 0.6}}, "add up to 1.2"),
    ],
)
def test_wrong_shares_are_refused_before_the_run(signals, mend):
    with pytest.raises(KinesyncError, match=mend):
        Harness(FitnessDecision, {"signals": signals})
