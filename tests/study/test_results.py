import csv
import os
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

pytest.importorskip("statsmodels", reason="needs the 'results' extra")

import pandas as pd

from benchmarks.studies import PLANTED, answered, rating_study
from kinesync.formats.recording import RecordingWriter
from kinesync.messages import Generic
from kinesync.report import outcomes
from kinesync.study.events import Donor
from kinesync.study.model import Questions, Trial
from kinesync.study.results import measuring, output
from kinesync.study.results.analysis import analyse
from kinesync.study.results.table import tidy_table
from kinesync.study.visit import Take
from tests.in_process import kinesync_here
from tests.study.support import EXPERIENCE
from tests.study.visits import opened
from tests.study.written_page import Page
from tests.support import damaged

START, BEGIN = 1000.0, 2.0
RATINGS = EXPERIENCE.partition("  leader:")[0]
PLAIN = {"outcomes": ["experience.enjoyment"], "experience": RATINGS}
SCORE = "game.score"


def record(path, seconds, score, since=0.0):
    """A module publishes `score` during the block, and 999 before and after it."""
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring="", seed=0, start=START + since, origin=START)
        for tick in range(round(4 * since), round(4 * (BEGIN + seconds + 1))):
            moment = tick / 4 + 0.1
            message = Generic(topic="score", values=[score if BEGIN < moment < BEGIN + seconds else 999])
            message.envelope.source, message.envelope.sequence = "game", tick + 1
            message.envelope.sent = message.envelope.time = START + moment
            writer.write(message)
            writer.flush()
        writer.finish()


def play(visit, step, score, seconds=None, problem="", donor=None):
    take = visit.launch_take(step, donor)
    record(take.recording, seconds or step.duration, score)
    visit.begin_take(take, BEGIN)
    visit.stop_take(take, BEGIN + (seconds or step.duration), problem)


def attend(visit, answers=None, score=lambda step: 1, until=None):
    """`answers` are by condition, and under None for the opening and the close."""
    for step in visit.steps[visit.position :]:
        if step.key == until:
            break
        if isinstance(step, Trial):
            play(visit, step, score(step))
        elif isinstance(step, Questions):
            for item in step.questionnaire.items:
                visit.answer(step, item.name, (answers or {}).get(step.condition, {}).get(item.name))
        visit.complete(step)
    return visit


def table_of(store, **options):
    visits = store.visits()
    return tidy_table(store.study, store.schedule, visits, measuring.measure_visits(store, visits), **options)


def results(folder, *flags, status=0):
    return kinesync_here("study", "results", folder, "--data", folder / "data", *flags, status=status)


def cells(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def test_measures_are_those_of_the_blocks_weighted_by_time_without_practice_or_spoilt_attempts(tmp_path):
    blocks = [{"duration": 2}, {"duration": 6}]
    with opened(tmp_path, blocks=blocks, practice={"wiring": "wiring.yaml"}) as store:
        visit = attend(store.begin_visit("P1"), score=lambda step: 500, until="part-1-block-1")
        play(visit, visit.step, 700, seconds=1.5, problem="The assistant stopped the block.")
        attend(visit, score=lambda step: {1: 10, 2: 50}[step.number] * (step.condition == visit.order[0]))
        first, second = table_of(store).rows
    assert (first[SCORE], first["attempts"], first["seconds"], first["position"]) == (40, 3, 8, 1)
    assert (second[SCORE], second["attempts"], second["seconds_measured"]) == (0, 2, 8)


def test_a_report_of_a_block_measures_what_the_results_do(tmp_path):
    with opened(tmp_path) as store:
        block = attend(store.begin_visit("P1"), score=lambda step: 7).takes()[0].recording
    assert outcomes(block)[SCORE] == 7
    assert outcomes(block, begin=0)[SCORE] > 7
    block.with_name("log.jsonl").write_text("Another program's log\n")
    assert outcomes(block)[SCORE] > 7


def test_remarks_on_recordings_reach_the_report_unless_it_is_blind(tmp_path):
    with opened(tmp_path) as store:
        attend(store.begin_visit("P1"))
    for flags, is_shown in (((), True), (("--blind",), False)):
        results(tmp_path, *flags)
        assert ("holds no counts" in (store.results / "report.html").read_text("utf-8")) == is_shown


def test_answers_are_scored_and_a_preference_is_named_by_its_condition(tmp_path):
    answers = {"follows": {"fun": 4, "dull": 1, "leader": 2}, "leads": {"dull": 4}, None: {"liked": 1}}
    with opened(tmp_path) as store:
        orders = [attend(store.begin_visit(name), answers).order for name in ("P1", "P2")]
        rows = {(row["participant"], row["condition"]): row for row in table_of(store).rows}
    whole, half = rows["P1", "follows"], rows["P1", "leads"]
    names = [f"experience.{name}" for name in ("enjoyment", "fun", "dull", "leader")]
    assert [whole[name] for name in names] == [4.5, 4, 1, "The agent"]
    assert [half[name] for name in names] == [2, None, 4, None]
    assert (whole["complete"], half["complete"]) == (True, False)
    assert orders[0] != orders[1]
    assert [rows[name, "leads"]["preference.liked"] for name in ("P1", "P2")] == [each[0] for each in orders]


def test_whoever_did_not_finish_or_answer_stays_in_the_table_and_out_of_the_test(tmp_path):
    def rated(fun):
        return {"follows": {"fun": fun, "dull": 1}, "leads": {"fun": 1, "dull": 5}}

    with opened(tmp_path, participants=8, **PLAIN) as store:
        for fun in (3, 4, 5):
            attend(store.begin_visit(f"whole {fun}"), rated(fun))
        attend(store.begin_visit("silent"), rated(1) | {"leads": {}})
        attend(store.begin_visit("unfinished"), rated(1), until="closing-questions-preference")
        attend(store.begin_visit("ended"), until="part-1-block-1").end_early("Dizzy")
        brief = attend(store.begin_visit("brief"), until="part-1-block-1")
        play(brief, step := brief.step, 1, seconds=0.5, problem="The assistant stopped the block.")
        brief.complete(step)
        attend(brief, rated(1))
    said = results(tmp_path).stdout
    folder = tmp_path / "data/results"
    data, tests = pd.read_csv(folder / "data.csv"), pd.read_csv(folder / "tests.csv")

    assert len(data) == 14 and not data.duplicated(["participant", "condition"]).any()
    assert set(data.participant[~data.included]) == {"unfinished", "ended", "brief"}
    assert set(data.notes.dropna()) == {"Ended early: Dizzy"}
    assert list(pd.read_csv(folder / "codebook.csv").column) == list(data.columns)
    # The differences are 3, 3.5 and 4.
    primary = tests.iloc[0]
    assert (primary.test, primary.participants, primary.left_out) == ("paired t-test", 3, 4)
    assert (primary.difference, primary.statistic) == approx((3.5, 3.5 / (0.5 / 3**0.5)))
    assert "Included 4 of 7 participants." in said and "Higher in follows than in leads" in said
    text = Page(folder / "report.html").text
    assert "Left out: 4 participants" in text and "Block 1 was cut short." in text
    assert "simulated" not in (text + said).lower() and not data.simulated.any()


@pytest.mark.parametrize(
    ("design", "conditions", "of_subscale", "of_item"),
    [
        ("within", "ab", "paired t-test", "Wilcoxon signed-rank test"),
        ("between", "ab", "Welch's t-test", "Mann-Whitney test"),
        ("within", "abc", "repeated-measures ANOVA, Greenhouse-Geisser", "Friedman test"),
        ("between", "abc", "Welch's ANOVA", "Kruskal-Wallis test"),
    ],
)
def test_the_design_and_the_kind_of_outcome_choose_the_test(
    tmp_path, design, conditions, of_subscale, of_item
):
    study = rating_study(tmp_path, design, len(conditions), choices=False)
    unmeasured = study.model_copy(update={"outcomes": (*study.outcomes, "coupling")})
    subscale, item, coupling = analyse(answered(unmeasured, PLANTED))
    primaries = [analysis.comparisons[0] for analysis in (subscale, item)]
    assert [each.result.test for each in primaries] == [of_subscale, of_item]
    assert {each.result.participants for each in primaries} == {study.participants}
    best = min(primaries, key=lambda each: each.result.p)
    assert best.adjusted == approx(3 * best.result.p)  # The outcome that has no values still counts.
    assert coupling.comparisons[0].obstacle.startswith("Not tested: no participant has")
    pairs = [each for each in subscale.comparisons if each.role == "pair"]
    assert [each.conditions for each in pairs] == [("a", "b"), ("a", "c"), ("b", "c")] * (conditions == "abc")
    assert all(each.adjusted >= each.result.p for each in pairs)


def test_a_lost_or_damaged_recording_costs_only_its_own_measures(tmp_path):
    with opened(tmp_path, blocks=[{"duration": 20}] * 2) as store:
        visits = [attend(store.begin_visit(name), score=lambda step: step.number) for name in "ab"]
        files = [[take.recording for take in visit.takes()] for visit in visits]
        files[0][0].unlink()
        files[0][2].write_text("not a recording")
        record(files[1][0], 2, 999)
        files[1][2].write_bytes(files[1][2].read_bytes()[: files[1][2].stat().st_size * 4 // 10])
        missing, unreadable, brief, cut = table_of(store).rows
    assert [(row[SCORE], row["seconds_measured"]) for row in (missing, unreadable, brief)] == [(2, 20)] * 3
    assert "is missing" in missing["problems"] and "cannot be read" in unreadable["problems"]
    assert "too little to count" in brief["problems"]
    assert 1.5 < cut[SCORE] < 1.7 and re.search(r"holds only 1\d of its 20 s\.", cut["problems"])
    assert all(row["included"] and not row["complete"] for row in (missing, unreadable, brief, cut))


@settings(max_examples=25)
@given(st.data())
def test_no_damage_to_a_recording_stops_the_results(tmp_path_factory, data):
    record(path := tmp_path_factory.mktemp("damaged") / "G-1.mcap", 4, 1)
    path.write_bytes(data.draw(damaged(path.read_bytes())))
    measured = measuring.measure_take(Take("part-1-block-1", path, 0, None, BEGIN, BEGIN + 4))
    assert measured.problem or measured.seconds > 3


def test_a_recording_in_two_parts_and_one_that_was_killed_are_measured_as_far_as_they_go(tmp_path):
    record(path := tmp_path / "G-1.mcap", 3, 10)
    killed = measuring.measure_take(Take("part-1-block-1", path, 0, None, BEGIN))
    assert (killed.seconds, killed.problem) == (approx(3.85), "")
    record(path, 12, 10)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 3])
    first = measuring.measure_take(Take("part-1-block-1", path, 0, None, BEGIN)).seconds
    record(tmp_path / "G-1.2.mcap", 12, 20, since=8)
    both = measuring.measure_take(Take("part-1-block-1", path, 0, None, BEGIN, BEGIN + 12))
    assert (both.seconds, both.outcomes[SCORE]) == approx((first + 6, (10 * first + 120) / (first + 6)))


def test_a_recording_is_measured_once_until_it_changes_and_deleting_leaves_nothing_of_it(tmp_path):
    with opened(tmp_path) as store:
        visit = attend(store.begin_visit("P1"), score=lambda step: 123456)
        assert table_of(store).rows[0][SCORE] == 123456
        before = (path := visit.takes()[0].recording).stat()
        path.write_bytes(bytes(before.st_size))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert table_of(store).rows[0][SCORE] == 123456
        os.utime(path, ns=(0, 0))
        assert [row[SCORE] for row in table_of(store).rows] == [None, 123456]
        store.delete(visit)
    assert not [path for path in store.folder.rglob("*") if path.is_file() and b"123456" in path.read_bytes()]


def test_someone_who_is_deleted_while_results_are_made_is_in_none_of_them(tmp_path, monkeypatch):
    with opened(tmp_path, **PLAIN) as store:
        visit = attend(store.begin_visit("P1"))
        monkeypatch.setattr(output, "analyse", lambda data: store.delete(visit) or analyse(data))
        assert "deleted while" in results(tmp_path, status=2).stderr
    assert not list(store.results.iterdir())


def test_blind_results_give_no_condition_away(tmp_path):
    conditions = {
        "zebra": {"wiring": "wiring.yaml"},
        "yoked": {"wiring": "wiring.yaml", "replay": "zebra"},
    }
    with opened(tmp_path, conditions=conditions, **PLAIN) as store:
        attend(store.begin_visit("giver"), {None: {"liked": 1}})
        taker = store.begin_visit("taker")
        attend(taker, until=f"part-{taker.order.index('yoked') + 1}-block-1")
        play(taker, taker.step, 1, donor=Donor(visit=1, recording="any.mcap"))
        assert [row["donor"] for row in table_of(store).rows if row["donor"]] == ["giver"]
    conditions["zebra"]["blocks"] = [{"duration": 2, "instructions": "Reworded."}]
    with opened(tmp_path, conditions=conditions, **PLAIN) as store:
        assert "zebra" in store.changes[0].what
        assert table_of(store, blind=True).conditions == sorted(store.schedule.labels.values())
    said = results(tmp_path, "--blind").stdout
    written = said + "".join(path.read_text("utf-8") for path in store.results.iterdir())
    assert "zebra" not in written and "yoked" not in written
    assert pd.read_csv(store.results / "data.csv").donor.isna().all()


def test_markup_and_formulas_stay_text_in_the_page_and_in_every_table(tmp_path):
    formula, markup = "=SUM(A1) <b>$x$</b>", '<script>alert("1")</script>'
    experience = f"""\
title: How was it?
items:
  fun: {{text: '{formula}', scale: ['+1', '{markup}']}}
  pick: {{text: '{markup}', options: ['@one', '-two']}}
  why: {{text: Why, kind: text}}
"""
    conditions = {name: {"wiring": "wiring.yaml"} for name in (formula, markup)}
    (tmp_path / "-asked.yaml").write_text(experience)
    changes = {"questionnaires": ["-asked.yaml"], "outcomes": ["-asked.fun"], "closing": None}
    with opened(tmp_path, title=markup, conditions=conditions, **changes) as store:
        for name in (formula, markup, "+49 170"):
            answers = {formula: {"fun": 1, "pick": 1, "why": formula}, markup: {"fun": 2, "pick": 2}}
            attend(store.begin_visit(name), answers).note(f"\t{formula}\r\n{markup}")
    results(tmp_path)
    for name in ("data.csv", "codebook.csv", "tests.csv"):
        table = cells(store.results / name)
        assert len({len(row) for row in table}) == 1 and any(f"'{formula}" in row for row in table)
        risky = [cell for row in table for cell in row if cell.lstrip().startswith(tuple("=+-@"))]
        assert all(re.fullmatch(r"-[\d.e-]+", cell) for cell in risky)
    assert "'-asked.fun" in cells(store.results / "data.csv")[0]
    page = Page(store.results / "report.html")
    assert not page.tags & {"script", "b"}
    assert markup in page.text and formula in page.text and formula in page.plots[0]


def test_one_participant_who_has_only_arrived_gives_sentences_and_no_figures(tmp_path):
    with opened(tmp_path, design="between") as store:
        assert "nobody has taken part" in results(tmp_path, status=2).stderr
        store.begin_visit("P1")
    assert "coupling: Not tested: no participant has the values needed" in results(tmp_path).stdout
    written = Page(store.results / "report.html").text + (store.results / "tests.csv").read_text()
    assert not re.search(r"\b(nan|inf|None)\b", written)


def test_results_elsewhere_are_not_overwritten_unasked(tmp_path):
    with opened(tmp_path) as store:
        store.begin_visit("P1")
    (kept := tmp_path / "out/tests.csv").parent.mkdir()
    kept.write_text("mine")
    assert "--force" in results(tmp_path, "-o", kept.parent, status=2).stderr
    assert [path.read_text() for path in kept.parent.iterdir()] == ["mine"]
    results(tmp_path, "-o", kept.parent, "--force")
    assert kept.read_text().startswith("outcome,")
    for _ in range(2):
        results(tmp_path)


def test_a_change_to_the_named_outcomes_is_owned_up_to(tmp_path):
    with opened(tmp_path) as store:
        store.begin_visit("P1")
    with opened(tmp_path, outcomes=["synchrony"]):
        assert "outcomes was changed after the first visit" in results(tmp_path).stdout


def test_a_stored_folder_gives_the_columns_that_scripts_rely_on(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "stored/format-1/study-data", tmp_path / "data")
    results(tmp_path)
    data, codebook, tests = (cells(tmp_path / "data/results" / name) for name in output.FILES[:3])
    assert [row[0] for row in data[1:]] == ["'=Zoë/1", "'=Zoë/1", "P3", "P3", "P4", "P4"]
    assert " ".join(data[0][:15] + data[0][-2:]) == (
        "participant simulated visit place order progress condition label position included complete "
        "attempts seconds seconds_measured donor problems notes"
    )
    assert " ".join(codebook[0]) == (
        "column simulated kind belongs_to meaning unit values subscale reversed named_in_advance empty_when"
    )
    assert " ".join(tests[0]) == (
        "outcome simulated named_in_advance role first second test participants left_out statistic_name "
        "statistic df1 df2 p p_holm difference difference_low difference_high effect_name effect effect_low "
        "effect_high remark"
    )
