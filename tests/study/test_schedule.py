"""Counterbalancing, blind labels, and the steps of a visit."""

import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync.study.file import read_study
from kinesync.study.model import Trial
from kinesync.study.schedule import draw_schedule
from kinesync.study.steps import steps_of
from tests.study.support import write_study

SEEDS = st.integers(0, 2**40)
COUNTS = st.integers(2, 7)
DESIGNS = st.sampled_from(["within", "between"])


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    practice = {"wiring": "wiring.yaml", "blocks": [{"duration": 1}]}
    blocks = [{"duration": 2}, {"duration": 3}]
    return read_study(write_study(tmp_path_factory.mktemp("study"), practice=practice, blocks=blocks))


def schedule(study, names, **changes):
    conditions = dict.fromkeys(names, study.conditions["leads"])
    return draw_schedule(study.model_copy(update={"conditions": conditions} | changes))


@given(SEEDS, DESIGNS)
def test_thirty_participants_split_15_and_15(study, seed, design):
    orders = schedule(study, "ab", participants=30, seed=seed, design=design).orders
    expected = [("a", "b"), ("b", "a")] if design == "within" else [("a",), ("b",)]
    assert Counter(orders) == dict.fromkeys(expected, 15)


@given(SEEDS, COUNTS)
def test_positions_and_carry_over_are_balanced_after_every_round(study, seed, count):
    names, size = "abcdefg"[:count], count * (1 + count % 2)
    orders = schedule(study, names, participants=3 * size, seed=seed).orders
    assert all(sorted(order) == list(names) for order in orders)
    for done in (size, 2 * size, 3 * size):
        positions = Counter(pair for order in orders[:done] for pair in enumerate(order))
        neighbours = Counter(pair for order in orders[:done] for pair in itertools.pairwise(order))
        assert positions == dict.fromkeys(itertools.product(range(count), names), done // count)
        assert neighbours == dict.fromkeys(itertools.permutations(names, 2), done // count)


@given(SEEDS, COUNTS, st.integers(1, 50))
def test_groups_never_differ_by_more_than_one(study, seed, count, participants):
    names = "abcdefg"[:count]
    orders = schedule(study, names, participants=participants, seed=seed, design="between").orders
    sizes = [orders.count((name,)) for name in names]
    assert sum(sizes) == participants
    assert max(sizes) - min(sizes) <= 1


@given(SEEDS, COUNTS, DESIGNS, st.integers(1, 30))
def test_more_places_and_a_reordered_file_leave_what_was_drawn(study, seed, count, design, participants):
    names = "abcdefg"[:count]
    before = schedule(study, names, participants=participants, seed=seed, design=design)
    after = schedule(study, names[::-1], participants=participants + 11, seed=seed, design=design)
    assert after.orders[:participants] == before.orders
    assert list(after.labels.items()) == list(before.labels.items())


def test_labels_tell_nothing_of_the_file_or_the_first_place(study):
    drawn = [schedule(study, "ab", seed=seed) for seed in range(400)]
    assert all(list(each.labels.values()) == sorted(set(each.labels.values())) for each in drawn)
    assert 160 < sum(each.labels["a"] < each.labels["b"] for each in drawn) < 240
    assert 160 < sum(each.orders[0] == tuple(each.labels) for each in drawn) < 240
    assert 160 < sum(each.orders[0] == each.orders[2] for each in drawn) < 240


def test_a_visit_has_its_steps_in_order_under_keys_that_name_no_condition(study):
    steps = steps_of(study, ["leads", "follows"])
    assert [(step.key, getattr(step, "condition", None)) for step in steps] == [
        ("instructions", None),
        ("practice-block-1", None),
        ("part-1-block-1", "leads"),
        ("part-1-block-2", "leads"),
        ("part-1-questions-experience", "leads"),
        ("part-2-block-1", "follows"),
        ("part-2-block-2", "follows"),
        ("part-2-questions-experience", "follows"),
        ("closing-questions-preference", None),
        ("farewell", None),
    ]
    assert [step.duration for step in steps if isinstance(step, Trial)] == [1, 2, 3, 2, 3]
