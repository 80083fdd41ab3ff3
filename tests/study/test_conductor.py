"""The procedure of a visit, as far as it needs no live block."""

import json

import pytest

from kinesync import KinesyncError
from kinesync.study.conductor import Conductor
from tests.study.visits import YOKED, go_through, opened


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path) as held:
        yield held


@pytest.fixture
def conductor(store):
    with Conductor(store, partner="page") as made:
        made.begin_visit("P1")
        yield made


def step(conductor):
    return conductor.participant_view()["step"]


def skip_to_questions(conductor):
    while step(conductor)["kind"] != "questions":
        conductor.skip(step(conductor)["token"])
    return step(conductor)["token"]


def answers(conductor):
    return [item["answer"] for item in step(conductor)["items"]]


def test_a_whole_visit_tells_neither_page_what_it_must_not_know(conductor, store):
    to_participant, to_assistant, kinds = [], [], []
    while True:
        now = step(conductor)
        kinds.append(now["kind"])
        for index, item in enumerate(now.get("items", ())):
            conductor.answer(now["token"], index, "my own words" if item["kind"] == "text" else 2)
        to_participant.append(conductor.participant_view())
        to_assistant.append(conductor.assistant_view())
        if now.get("is_last"):
            break
        (conductor.skip if now["kind"] == "block" else conductor.go_on)(now["token"])

    assert kinds == ["reading", *["block", "questions"] * 2, "questions", "reading"]
    assert to_participant[-2]["step"]["items"][0]["options"] == ["The first", "The second"]
    secrets = ["follows", "leads", "enjoyment", "reversed", "subscale", "wiring"]
    labels = [f'"{label}' + end for label in store.schedule.labels.values() for end in '":']
    assert [word for word in (*secrets, *labels, "Follow or") if word in json.dumps(to_participant)] == []
    assert [word for word in (*secrets, "my own words") if word in json.dumps(to_assistant)] == []
    assert sorted(to_assistant[0]["visit"]["order"]) == sorted(store.schedule.labels.values())
    assert [visit["progress"] for visit in to_assistant[-1]["visits"]] == ["finished"]


def test_answers_can_be_changed_and_required_ones_must_be_given(conductor, store):
    token = skip_to_questions(conductor)
    for item, answer in ((0, 1), (0, 5), (1, 3), (1, None)):
        conductor.answer(token, item, answer)
    with pytest.raises(KinesyncError, match="questions 2, 3 first"):
        conductor.go_on(token)
    assert answers(conductor) == [5, None, None]
    visit = store.visit_of("P1")
    assert visit.answers(visit.step) == {"fun": 5}


@pytest.mark.parametrize(
    ("item", "answer"),
    [(0, 0), (0, 6), (2, 3), (0, "3"), (0, True), (0, 2.5), (0, [1]), (3, 1), (-1, 1), ("fun", 1)],
)
def test_an_answer_that_is_not_on_offer_is_refused(conductor, item, answer):
    with pytest.raises(KinesyncError):
        conductor.answer(skip_to_questions(conductor), item, answer)
    assert answers(conductor) == [None] * 3


def test_doubled_and_stale_requests_do_nothing(conductor, store):
    conductor.begin_visit("p1 ")
    token = step(conductor)["token"]
    conductor.go_on(token)
    conductor.go_on(token)
    conductor.start_block(token)
    assert (conductor.participant_view()["position"], step(conductor)["phase"]) == (1, "instructions")

    conductor.skip(token := skip_to_questions(conductor))
    skip_to_questions(conductor)
    conductor.answer(token, 0, 5)
    assert answers(conductor) == [None] * 3

    conductor.put_aside("P1")
    conductor.begin_visit("P2")
    skip_to_questions(conductor)
    conductor.answer(token, 0, 5)
    conductor.put_aside("P1")
    assert (answers(conductor), len(store.visits())) == ([None] * 3, 2)


def test_a_participant_can_only_say_that_they_are_ready_for_a_block(conductor):
    conductor.go_on(step(conductor)["token"])
    conductor.go_on(step(conductor)["token"])
    assert conductor.assistant_view()["visit"]["step"]["phase"] == "ready"


def test_a_visit_that_is_put_aside_keeps_its_place_and_one_that_is_ended_does_not(conductor, store):
    conductor.answer(skip_to_questions(conductor), 0, 4)
    conductor.note("P1", "=tired \ud83d")
    with pytest.raises(KinesyncError, match="Put that visit aside first"):
        conductor.begin_visit("P2")
    conductor.put_aside("P1")
    assert step(conductor) is None

    conductor.begin_visit("P2")
    conductor.end_visit("P2", "Felt unwell")
    with pytest.raises(KinesyncError, match="is over"):
        conductor.resume_visit("P2")
    conductor.resume_visit("P1")
    view = conductor.assistant_view()
    assert (answers(conductor), view["visit"]["notes"][0]["text"]) == ([4, None, None], "=tired ?")
    assert [(visit["place"], visit["progress"]) for visit in view["visits"]] == [
        (1, "unfinished"),
        (2, "ended"),
    ]
    assert (view["free_places"], store.visit_of("P2").ended.reason) == (3, "Felt unwell")


def test_the_visit_in_hand_can_be_deleted(conductor):
    assert "'P1' for good" in conductor.deletion_warnings("p1")[0]
    conductor.delete("p1")
    view = conductor.assistant_view()
    assert (view["visit"], view["visits"], view["free_places"]) == (None, [], 4)


def test_a_replay_with_nothing_to_play_is_refused_before_the_visit_begins(tmp_path):
    (tmp_path / "pilot.mcap").touch()
    with opened(tmp_path, conditions=YOKED) as store, Conductor(store, partner="page") as conductor:
        (tmp_path / "pilot.mcap").rename(tmp_path / "away.mcap")
        with pytest.raises(KinesyncError, match="nobody has a whole recording") as refusal:
            conductor.begin_visit("P1")
        assert (store.visits(), "yoked" in refusal.value.cause) == ([], False)

        (tmp_path / "away.mcap").rename(tmp_path / "pilot.mcap")
        go_through(store, store.begin_visit("P1"))
        (tmp_path / "pilot.mcap").unlink()
        conductor.begin_visit("P2")
        assert conductor.assistant_view()["visit"]["place"] == 2
