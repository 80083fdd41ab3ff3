"""The roles, cell by cell. The agent's body is ideal here: it is seen doing whatever was last decided."""

from itertools import groupby, pairwise

import pytest

from kinesync.messages import Beat, Coupling, Decision, GestureRecognition, Mode
from kinesync.testing import Harness
from kinesync_modules.decision.fitness.module import FitnessDecision
from tests.support import built_in_movements

MOVEMENTS = built_in_movements()
EXERCISES = {name for name, movement in MOVEMENTS.items() if movement.kind == "exercise"}
ROLES = ("coach", "student", "companion")
COPY = object()


class Scene:
    def __init__(self, tmp_path, role, *, quiet=False, seed=0, **settings):
        """A `quiet` agent has rules that stop it from starting variations and innovations by chance."""
        if quiet:
            chances = ("variability_growth", "innovation_growth", "innovation_per_cycle")
            actions = "".join(f'<set parameter="{name}" value="0"/>' for name in chances)
            settings["rules"] = tmp_path / "quiet.xml"
            settings["rules"].write_text(f"<rules><rule>{actions}</rule></rules>")
        self.harness = Harness(FitnessDecision, {"role": role, **settings}, seed=seed)
        self.decision = Decision(gesture="idle", speed=1, amplitude=1)

    def play(self, seconds, gesture, speed=1.0, amplitude=1.0):
        """The decisions made while the partner does this. COPY copies the agent, and None is nobody."""
        harness, before = self.harness, len(self.harness.published(Decision))
        for _ in range(round(seconds * 5)):
            own = (self.decision.gesture, self.decision.speed, self.decision.amplitude)
            self.show("own", "agent", *own)
            if gesture is not None:
                self.show("partner", "person", *(own if gesture is COPY else (gesture, speed, amplitude)))
            harness.advance(0.2)
            decisions = (each for each in reversed(harness._published) if isinstance(each, Decision))
            self.decision = next(decisions, self.decision)
        return harness.published(Decision)[before:]

    def play_until(self, condition, gesture=COPY):
        while not condition():
            assert self.harness.now < 1000, "it never happened"
            self.play(1, gesture)

    def show(self, input_name, body, gesture, speed, amplitude):
        seen = GestureRecognition(body=body, gesture=gesture)
        if gesture in EXERCISES:
            seen.period, seen.amplitude = MOVEMENTS[gesture].duration / speed, amplitude
            seen.beat.CopyFrom(Beat(phase=(self.harness.now / seen.period + (body == "agent") / 2) % 1))
        self.harness.send(input_name, seen)

    def settle(self):
        """Get both into one exercise, and return it."""
        gesture = "squat" if self.harness.module.settings.role == "student" else COPY
        self.play(15, gesture)
        self.play_until(lambda: self.state[0] == Mode.MODE_CO_REGULATION, gesture)
        return self.decision.gesture

    @property
    def state(self):
        coupling = self.harness.published(Coupling)[-1]
        return coupling.mode, coupling.initiator

    def initiatives(self, mode):
        """The decisions just before and just after each time that the agent began this mode."""
        spells = groupby(self.harness.published(Coupling), lambda c: (c.mode, c.initiator))
        starts = [next(spell).envelope.sent for state, spell in spells if state == (mode, "agent")]
        decisions = self.harness.published(Decision)
        return [(before, after) for before, after in pairwise(decisions) if after.envelope.sent in starts]


def gestures(decisions):
    return [gesture for gesture, _ in groupby(decision.gesture for decision in decisions)]


def another(*taken):
    return min(EXERCISES.difference(taken))


@pytest.mark.parametrize("role", ROLES)
def test_every_role_adapts_to_a_change_of_manner(tmp_path, role):
    scene = Scene(tmp_path, role, quiet=True)
    exercise = scene.settle()
    scene.play(1, exercise, 1.4, 0.7)
    assert scene.state == (Mode.MODE_VARIABILITY, "person")
    scene.play(25, exercise, 1.4, 0.7)
    assert (scene.decision.speed, scene.decision.amplitude) == pytest.approx((1.4, 0.7), rel=0.06)
    assert scene.state[0] == Mode.MODE_CO_REGULATION
    assert scene.decision.HasField("beat"), "even a leader falls into step with someone who will not"


@pytest.mark.parametrize("role", ROLES)
def test_an_unknown_movement_is_an_innovation_that_only_a_coach_refuses(tmp_path, role):
    scene = Scene(tmp_path, role, quiet=True)
    exercise = scene.settle()
    offer = another(exercise)
    decided = gestures(scene.play(3.6, offer))
    assert scene.state == (Mode.MODE_INNOVATION, "person")
    assert decided == (["refuse", exercise] if role == "coach" else [offer])


@pytest.mark.parametrize("role", ["student", "companion"])
def test_a_known_movement_is_a_variation_that_is_followed(tmp_path, role):
    scene = Scene(tmp_path, role, quiet=True)
    known = scene.settle()
    scene.play(15, another(known))
    assert gestures(scene.play(2, known)) == [known]
    assert scene.state == (Mode.MODE_VARIABILITY, "person")


def test_a_coach_refuses_a_known_movement_too(tmp_path):
    scene = Scene(tmp_path, "coach")
    known = scene.settle()
    scene.play_until(lambda: scene.decision.gesture != known and scene.state[0] == Mode.MODE_CO_REGULATION)
    assert "refuse" in gestures(scene.play(1, known))
    assert scene.state == (Mode.MODE_VARIABILITY, "person")


@pytest.mark.parametrize("role", ["student", "companion"])
def test_a_movement_that_it_cannot_tell_gets_one_shake_of_the_head(tmp_path, role):
    scene = Scene(tmp_path, role, quiet=True)
    exercise = scene.settle()
    assert "head_shake" not in gestures(scene.play(1, "unknown") + scene.play(5, exercise))
    assert gestures(scene.play(20, "unknown")).count("head_shake") == 1
    assert scene.state[1] == "person"


def test_a_student_with_nothing_to_do_takes_what_it_cannot_tell_for_an_innovation(tmp_path):
    scene = Scene(tmp_path, "student", quiet=True)
    assert gestures(scene.play(2, "idle") + scene.play(2.4, "unknown")) == ["idle", "head_shake"]
    assert scene.state == (Mode.MODE_INNOVATION, "person")


@pytest.mark.parametrize("role", ROLES)
def test_every_role_returns_a_bow(tmp_path, role):
    scene = Scene(tmp_path, role, quiet=True, bowing_out=False)
    scene.settle()
    assert gestures(scene.play(3, "bow") + scene.play(3, "idle")) == ["bow", "idle"]
    assert scene.state == (Mode.MODE_INNOVATION, "person")


@pytest.mark.parametrize("role", ["coach", "companion"])
def test_a_leader_varies_with_known_movements_innovates_with_unknown_ones_and_bows_to_end(tmp_path, role):
    scene = Scene(tmp_path, role, workout_length=1e4)
    scene.play_until(lambda: scene.decision.gesture == "bow")
    offers = [after.gesture for _, after in scene.initiatives(Mode.MODE_INNOVATION)]
    assert (sorted(offers[:-1]), offers[-1]) == (sorted(EXERCISES), "bow")
    first_done = {d.gesture: d.envelope.sent for d in reversed(scene.harness.published(Decision))}
    returns = [new for old, new in scene.initiatives(Mode.MODE_VARIABILITY) if new.gesture != old.gesture]
    assert returns
    assert all(first_done[each.gesture] < each.envelope.sent for each in returns)
    assert gestures(scene.play(15, "idle"))[-1] in EXERCISES, "another workout begins"


def changes_of_manner(scene):
    pairs = scene.initiatives(Mode.MODE_VARIABILITY)
    return [
        new.speed * new.amplitude / (old.speed * old.amplitude)
        for old, new in pairs
        if old.gesture == new.gesture
    ]


def test_a_coach_mostly_pushes_upward_unless_told_not_to(tmp_path):
    for pushing in (True, False):
        scene = Scene(tmp_path, "coach", pushing=pushing)
        scene.play(500, COPY)
        upward = [change > 1 for change in changes_of_manner(scene)]
        assert len(upward) > 10
        assert sum(upward) > len(upward) / 2 if pushing else not any(upward)


def test_a_student_changes_only_its_manner_and_in_time_bows_out(tmp_path):
    scene = Scene(tmp_path, "student", workout_length=60, repeat=False)
    decisions = scene.play(500, "squat")
    assert gestures(decisions) == ["squat", "bow", "idle"]
    assert next(d for d in decisions if d.gesture == "bow").envelope.sent > 60
    assert all(abs(change - 1) > 0.03 for change in changes_of_manner(scene))
    assert changes_of_manner(scene)


def test_bowing_out_and_refusing_can_be_switched_off(tmp_path):
    scene = Scene(tmp_path, "coach", bowing_out=False, refusing=False, workout_length=1)
    assert "bow" not in gestures(scene.play(200, COPY))
    offer = another(scene.decision.gesture)
    assert gestures(scene.play(1, offer))[-1] == offer


def test_speed_and_amplitude_stay_under_their_caps(tmp_path):
    scene = Scene(tmp_path, "student", max_speed=0.75, max_amplitude=0.5)
    decisions = scene.play(60, "squat", 1.5, 1.2)
    assert max(d.speed for d in decisions) == 0.75
    assert max(d.amplitude for d in decisions) == 0.5
    assert not any(d.HasField("beat") for d in decisions), "keeping in step would break the cap"


def test_the_four_rules_widen_and_narrow_both_ranges(tmp_path):
    scene = Scene(tmp_path, "student", bowing_out=False)

    def ranges():
        parameters = scene.harness.module._agents["agent"].workout.parameters
        return parameters["speed_range"].value, parameters["amplitude_range"].value

    scene.play(1, "idle")
    at_first = ranges()
    scene.play(40, "squat")
    widened = ranges()
    scene.play(30, "unknown")
    assert all(first < wide > narrow for first, wide, narrow in zip(at_first, widened, ranges(), strict=True))


@pytest.mark.parametrize("role", ROLES)
def test_it_rests_when_its_partner_vanishes_and_goes_on_when_they_return(tmp_path, role):
    scene = Scene(tmp_path, role)
    scene.settle()
    scene.play(20, None)
    assert scene.decision.gesture == "idle"
    assert scene.harness.published(Coupling)[-1].partner == ""
    assert EXERCISES.intersection(gestures(scene.play(5, "squat" if role == "student" else "idle")))
