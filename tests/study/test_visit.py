"""A visit's log, through kills and full disks."""

import errno
import os
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync import KinesyncError
from kinesync.study.model import Questions, Trial
from kinesync.study.store import Store
from tests.study.visits import go_through, opened
from tests.support import damaged


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A data folder of one visit, its log's path, and the log's bytes."""
    with opened(tmp_path_factory.mktemp("study")) as store:
        visit = go_through(store, store.begin_visit("Zoë"), text="two\nlines\u2028 and 参加者")
    return store.folder, visit.folder / "log.jsonl", (visit.folder / "log.jsonl").read_bytes()


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path) as held:
        yield held


def first(visit, kind):
    return next(step for step in visit.steps if isinstance(step, kind))


def state(folder):
    (visit,) = Store(folder).visits()
    answers = [visit.answers(step) for step in visit.steps if isinstance(step, Questions)]
    return visit.position, answers, visit.takes(), [note.text for note in visit.notes]


@given(data=st.data(), debris=st.sampled_from([b"", b"\0" * 9, b"\0\0}\n"]))
def test_a_log_cut_at_any_byte_keeps_its_whole_lines_and_can_be_added_to(finished, data, debris):
    folder, log, content = finished
    cut = data.draw(st.integers(content.index(b"\n") + 1, len(content)))
    lacks_only_newline = content[cut : cut + 1] == b"\n" and not debris
    log.write_bytes(content[: content.rfind(b"\n", 0, cut + lacks_only_newline) + 1])
    *expected, _ = state(folder)

    log.write_bytes(content[:cut] + debris)
    assert state(folder) == (*expected, [])
    Store(folder).visits()[0].note("after the kill")
    assert state(folder) == (*expected, ["after the kill"])


@given(data=st.data())
def test_a_damaged_log_is_read_or_refused_by_name(finished, data):
    folder, log, content = finished
    log.write_bytes(data.draw(damaged(content)))
    try:
        assert len(Store(folder).visits()) <= 1
    except KinesyncError as error:
        assert (error.file, bool(error.line)) == (log, True)


@pytest.mark.parametrize("line_end", [b"\r\n\r\n", b"\r"])
def test_a_log_that_an_editor_saved_reads_the_same(finished, line_end):
    folder, log, content = finished
    log.write_bytes(content)
    expected = state(folder)
    log.write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", line_end).rstrip())
    assert state(folder) == expected
    assert expected[1][-1]["remarks"] == "two\nlines\u2028 and 参加者"


def test_a_kill_within_the_first_line_leaves_no_visit(store):
    log = store.begin_visit("P1").folder / "log.jsonl"
    log.write_bytes(log.read_bytes()[:30])
    assert store.visits() == []
    assert store.begin_visit("P1").place == 1


def test_an_answer_counts_only_once_it_has_reached_the_disk(store, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    visit = store.begin_visit("P1")
    step = first(visit, Questions)
    with monkeypatch.context() as patch, pytest.raises(KinesyncError, match="the disk is full"):
        patch.setattr(os, "fsync", full)
        visit.answer(step, "fun", 4)
    assert visit.answers(step) == store.visit_of("P1").answers(step) == {}
    visit.answer(step, "fun", 4)
    assert store.visit_of("P1").answers(step) == {"fun": 4}


def test_the_complete_take_counts_or_else_the_longest(store):
    visit = store.begin_visit("P1")
    trial = first(visit, Trial)
    for begin, end in ((None, 9), (1, 2.5), (5, 5.5)):
        take = visit.launch_take(trial)
        if begin:
            visit.begin_take(take, begin)
        visit.stop_take(take, end, "Stopped.")
    label = store.schedule.labels[trial.condition]
    assert visit.best_take(trial).recording.name == f"{label}-1-take2.mcap"
    assert visit.position == 0

    visit.begin_take(take := visit.launch_take(trial), 1)
    visit.stop_take(take, 3)
    assert visit.best_take(trial).recording.name == f"{label}-1-take4.mcap"
    assert visit.steps[visit.position - 1] == trial


def test_a_recording_that_the_log_has_lost_is_not_overwritten(store, tmp_path):
    visit = store.begin_visit("P1")
    shutil.copy(visit.folder / "log.jsonl", tmp_path)
    (earlier := visit.launch_take(first(visit, Trial)).recording).touch()
    shutil.copy(tmp_path / "log.jsonl", visit.folder)
    assert store.visit_of("P1").launch_take(first(visit, Trial)).recording != earlier


def test_seeds_differ_by_place_and_step_and_hold_for_a_repeat(store):
    visits = [store.begin_visit("P1"), store.begin_visit("P2")]
    trials = [(visit, step) for visit in visits for step in visit.steps if isinstance(step, Trial)]
    seeds, again = ([visit.launch_take(step).seed for visit, step in trials] for _ in range(2))
    assert (len(set(seeds)), again) == (4, seeds)
