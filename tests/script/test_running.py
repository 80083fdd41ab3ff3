import json
from itertools import pairwise

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from kinesync import KinesyncError
from kinesync.animation import load_repertoire, social_movements
from kinesync.scenarios import scenarios
from kinesync_modules.decision.script import Run, load_script
from kinesync_modules.decision.script.actions import Call, Go, Speak
from kinesync_modules.decision.script.variables import LONGEST_TEXT
from tests.script.support import EXERCISES, performed, run_of, said, scene_of, script_of


@pytest.mark.parametrize(("answer", "reply"), [("yes", "Good"), ("no", "Oh: no"), ("", "Hello?")])
def test_the_answer_chooses_the_branch(tmp_path, answer, reply):
    steps = """
    - ask: Tea?
      when:
        Yes: [say: Good]
        unanswered: [say: 'Hello?']
        otherwise:
          - say: Oh: {answer}
    - say: Bye
    """
    assert said(run_of(tmp_path, steps), answers=[answer]) == [reply, "Bye"]


def test_a_vote_can_name_the_place_and_has_a_default(tmp_path):
    steps = "- ask: Where?\n  choices: [Knot, Blocks]\n  default: knot\n- lead: {answer}"
    assert performed(run_of(tmp_path, steps), answers=["Blocks"])[-1] == Go("guide", "blocks", leads=True)
    assert performed(run_of(tmp_path, steps))[-1] == Go("guide", "knot", leads=True)


def test_loops_nest_and_variables_count(tmp_path):
    steps = """
    - label: again
    - for each: letter
      in: [a, b]
      steps:
        - repeat: 2 times
          steps: [add: {n: 1}]
        - say: {letter}{n}
    - branch: n
      when: {under 5: [go to: again]}
    """
    run = run_of(tmp_path, steps)
    assert said(run) == ["a2", "b4", "a6", "b8"]
    assert run.finished


@pytest.mark.parametrize("step", ["say: [A, B, C]", "versions: [[say: A], [say: B], [say: C]]"])
def test_no_version_comes_twice_running(tmp_path, step):
    lines = said(run_of(tmp_path, f"- repeat: forever\n  steps:\n    - {step}"))
    assert set(lines) == {"A", "B", "C"}
    assert all(first != second for first, second in pairwise(lines))


def test_a_call_has_its_phrase_by_the_chance(tmp_path):
    steps = "- repeat: forever\n  steps:\n    - call: any\n      chance: 70%\n      phrase: Jacques a dit"
    calls = performed(run_of(tmp_path, steps, "words: {arm raise: levez les bras}"), 500)
    assert {call.gesture for call in calls} == set(EXERCISES)
    assert np.mean([call.genuine for call in calls]) == pytest.approx(0.7, abs=0.06)
    assert {(call.text, call.genuine) for call in calls if call.gesture == "arm_raise"} == {
        ("Jacques a dit: levez les bras!", True),
        ("Levez les bras!", False),
    }


@pytest.mark.parametrize(
    ("points", "line"), [((1, 3, 2), "1, 3: B"), ((2, 2, 2), "3, 2: A, B und C"), ((0, 0, 0), "0, 0:")]
)
def test_the_winners_are_all_with_the_most_points_if_any(tmp_path, points, line):
    run = run_of(tmp_path, "- say: {winners}, {points}: {winner}", "words: {and: und}")
    run.scored(list(zip("ABC", points, strict=True)))
    assert said(run) == [line]


def test_a_visitor_s_name_is_only_text(tmp_path):
    run = run_of(tmp_path, "- say: Hi {names}", "remarks:\n  raised hand: {name}: bitte?")
    run.see_visitors(["{points}"])
    assert said(run) == ["Hi {points}"]
    assert run.line("raised_hand", "{visitors}") == "{visitors}: bitte?"


@pytest.mark.parametrize("step", ["look: knot", "wait: 0", "set: {text: 'a{text}{text}'}", "go: knot"])
def test_a_loop_that_turns_out_never_to_wait_gives_way_and_names_its_line(tmp_path, step):
    steps = f"- say: Hi\n- label: a\n- {step}\n- add: {{n: 1}}\n- branch: n\n  when: {{over 0: [go to: a]}}"
    run = run_of(tmp_path, steps)
    for _ in range(3):
        assert len(performed(run, 1000)) < 100
    assert not run.finished
    assert any(f"script.yaml, line {line}: " in run.problem for line in (4, 5, 6, 7))


def test_a_long_count_goes_on_over_ticks_and_its_problem_passes(tmp_path):
    run = run_of(tmp_path, "- repeat: 1000\n  steps: [add: {n: 1}]\n- say: {n}")
    assert next(filter(None, (run.next() for _ in range(20)))) == Speak("guide", "1000")
    assert not run.problem


def test_a_restart_takes_up_the_action_under_way_unless_the_script_has_changed(tmp_path):
    steps, rng = "- for each: x\n  in: [a, b, c]\n  steps:\n    - say: {x}", np.random.default_rng(0)
    run = run_of(tmp_path, steps)
    assert said(run, 2) == ["a", "b"]
    place = json.loads(json.dumps(run.place()))
    assert said(Run(script_of(tmp_path, steps), rng, place)) == ["b", "c"]
    assert said(Run(script_of(tmp_path, f"- say: New\n{steps}"), rng, place)) == ["New", "a", "b", "c"]


def shipped(scenario):
    exercises = load_repertoire("built-in", "built-in")
    path = scenarios()[scenario].with_name("script.yaml")
    script = load_script(path, scene_of(scenario), [*exercises, *social_movements()], exercises)
    return Run(script, np.random.default_rng(0))


def test_the_tour_follows_the_vote():
    actions = performed(shipped("tour"), answers=["yes", "Orbits"])
    goals = [action.target for action in actions if isinstance(action, Go)]
    assert goals[:7] == ["harbour", "knot", "orbits", "blocks", "lounge", "foyer", "harbour"]


def test_simon_begins_with_a_genuine_call_and_goes_on_to_tricks():
    calls = [action for action in performed(shipped("simon-says")) if isinstance(action, Call)]
    assert calls[0].genuine
    assert not all(call.genuine for call in calls)


_PLAIN = st.sampled_from(
    [
        *({"say": text} for text in ("Hi", "{x}", ["{n}", "{answer}"])),
        *({"go to": label} for label in ("top", "middle")),
        *({"set": {"x": text}} for text in ("knot", "a{x}{x}", "{answer}", "{n}", "1e308")),
        *({"add": {"n": text}} for text in (1, "{x}", "{n}")),
        *({"wait": seconds} for seconds in (0, 1)),
        {"look": "{x}"},
        {"go": "knot"},
        {"ask": "Well?"},
        {"call": "any"},
    ]
)


def _nested(blocks):
    cases = st.dictionaries(st.sampled_from(["yes", "over 2", "0", "otherwise"]), blocks)
    return st.lists(
        _PLAIN
        | st.fixed_dictionaries({"repeat": st.sampled_from([2, 999999, "forever"]), "steps": blocks})
        | st.fixed_dictionaries({"for each": st.just("x"), "in": st.just(["knot", "{x}"]), "steps": blocks})
        | st.fixed_dictionaries({"versions": st.lists(blocks, min_size=1, max_size=2)})
        | st.fixed_dictionaries({"branch": st.sampled_from(["n", "answer", "visitors"]), "when": cases}),
        max_size=3,
    )


_BLOCKS = st.recursive(st.lists(_PLAIN, max_size=3), _nested, max_leaves=6)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(_BLOCKS, _BLOCKS)
def test_any_script_is_refused_or_runs_within_bounds(tmp_path_factory, first, second):
    steps = [{"set": {"x": "knot", "n": 0}}, {"label": "top"}, *first, {"label": "middle"}, *second]
    try:
        run = run_of(tmp_path_factory.getbasetemp(), yaml.safe_dump(steps))
    except KinesyncError as refusal:
        assert refusal.line > 1
        return
    for _ in range(3):
        actions = performed(run, 100, ["yes", "no"])
        assert run.finished or run.problem or len(actions) == 100
        assert len(actions) < 100 or any(type(each).__name__ != "Look" for each in actions)
    assert all(len(value) <= LONGEST_TEXT for value in run.place()["values"].values())
