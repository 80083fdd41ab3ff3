import numpy as np
import pytest

from kinesync.messages import Answer, HeadGesture, Utterance
from kinesync_modules.decision.script import Poll
from kinesync_modules.decision.script.actions import Ask

RNG = np.random.default_rng(0)
PICTURES = ("The Knot", "Five Rooms", "The Orbits")


def poll_of(visitors, choices=("yes", "no")):
    return Poll("guide", 7, Ask("guide", "Well?", choices, 10), visitors, 0)


def press(poll, body, choice, question=7):
    return poll.hear(Answer(body=body, question=question, choice=choice))


def test_one_person_s_first_valid_answer_counts():
    poll = poll_of("a")
    assert not any([press(poll, "a", "maybe"), press(poll, "a", "no", question=6), press(poll, "z", "no")])
    assert press(poll, "a", "yes")
    assert not press(poll, "a", "no")
    assert poll.is_over(0)
    assert poll.result(RNG) == "yes"


def test_a_group_has_until_the_time_out_and_one_vote_each():
    poll = poll_of("abcd")
    for body, choice in [("a", "no"), ("a", "no"), ("a", "no"), ("b", "no"), ("b", "yes"), ("c", "yes")]:
        press(poll, body, choice)
    assert not poll.is_over(100)
    poll.start_clock(100)
    assert (poll.is_over(109), poll.message(109).remaining, poll.is_over(110)) == (False, 1, True)
    assert poll.result(RNG) == "yes"
    closed = poll.message(110)
    assert (closed.open, closed.result, closed.votes) == (False, "yes", ["no", "yes", "yes"])


def test_those_who_leave_neither_count_nor_are_waited_for():
    poll = poll_of("abcd")
    for body, choice in [("a", "no"), ("b", "no"), ("c", "yes")]:
        press(poll, body, choice)
    poll.attend("c")
    assert poll.is_over(0)
    assert poll.result(RNG) == "yes"


def test_a_tie_is_drawn_by_lot_once_and_silence_has_no_result():
    results = set()
    for _ in range(20):
        poll = poll_of("ab", PICTURES)
        press(poll, "a", "The Knot")
        press(poll, "b", "Five Rooms")
        results.add((poll.result(RNG), poll.result(RNG)))
    assert results == {("The Knot",) * 2, ("Five Rooms",) * 2}
    assert poll_of("ab").result(RNG) == ""


def test_a_nod_counts_only_after_the_question_and_never_undoes_a_vote():
    poll = poll_of("ab")
    assert not poll.hear(HeadGesture(body="a", kind=HeadGesture.KIND_NOD))
    poll.start_clock(1)
    assert poll.hear(HeadGesture(body="a", kind=HeadGesture.KIND_SHAKE))
    assert not poll.hear(HeadGesture(body="a", kind=HeadGesture.KIND_NOD))
    assert poll.result(RNG) == "no"


@pytest.mark.parametrize(
    ("choices", "text", "keyword", "result"),
    [
        (("yes", "no"), "Of course!", "yes", "yes"),
        (("yes", "no"), "No.", "", "no"),
        (("yes", "no"), "I have no idea", "", ""),
        (PICTURES, "two", "2", "Five Rooms"),
        (PICTURES, "3", "", "The Orbits"),
        (PICTURES, "4", "4", ""),
        (PICTURES, "I'd like the KNOT, please", "", "The Knot"),
        (PICTURES, "not the knot", "", ""),
        (PICTURES, "knot or orbits", "", ""),
        (PICTURES, "the other", "", ""),
        (("2", "5"), "two", "2", "2"),
        (("2", "5"), "one", "1", ""),
    ],
)
def test_words_count_if_they_name_one_choice(choices, text, keyword, result):
    poll = poll_of("a", choices)
    poll.hear(Utterance(body="a", text=text, keyword=keyword))
    assert poll.result(RNG) == result
