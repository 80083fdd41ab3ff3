"""Whole visits, with the real command, real wirings and a real browser."""

import csv
import json
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from kinesync.formats.motion import write_motion
from kinesync.messages import Skeleton
from kinesync.study.store import Store
from tests.live import are_gone, posix_only
from tests.stage.studies import MARKUP, StudyRun, begin_visit, has_no_markup, press, start_block, write_study
from tests.support import kinesync, performance, recorded, wait_until

pytestmark = posix_only

PLAYED = """
version: 1
modules:
  partner: {use: capture.simulated}
  agent: {use: capture.file, with: {path: moves.csv, loop: true}}
  stage: {use: stage.web, inputs: {show: [partner, agent]}}
"""
FILMED = """
version: 1
modules:
  partner: {use: capture.simulated}
  camera: {use: capture.browser, with: {body: partner}, inputs: {images: stage}}
  stage: {use: stage.web, inputs: {show: [partner, camera], camera: camera}}
"""
FIRST, SECOND = f"={MARKUP}", "P02"
COUNT_OPENINGS = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.tracks = [];
navigator.mediaDevices.getUserMedia = async (wishes) => {
  const stream = await open(wishes);
  tracks.push(...stream.getTracks());
  return stream;
};
"""


@pytest.fixture
def open_page(launch_browser):
    browsers, errors = {}, []

    def open_page(link, *flags, script=""):
        if flags not in browsers:
            browsers[flags] = launch_browser("--disable-3d-apis", *flags)
        page = browsers[flags].new_page(viewport={"width": 640, "height": 480})
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(script)
        page.goto(link)
        return page

    yield open_page
    for browser in browsers.values():
        browser.close()
    assert errors == []


@pytest.fixture
def run_study(tmp_path):
    runs = []

    def run(port=0):
        runs.append(StudyRun(tmp_path, f"--port={port}"))
        return runs[-1]

    yield run
    for each in runs:
        each.kill()


def choose(page, question, option):
    page.get_by_role("group", name=question).get_by_role("radio", name=option).check()


def answer(page, fun, why):
    choose(page, "Fun", str(fun))
    page.get_by_role("textbox", name="Why?").fill(why)
    choose(page, "Which side?", "Left")
    press(page, "Continue")


def finish(page, best):
    choose(page, "Which was best?", best)
    press(page, "Continue")
    expect(page.locator("#participant .words")).to_have_text(f"Bye {MARKUP}")


def test_two_participants_finish_a_study_and_two_kills_lose_nothing(tmp_path, run_study, open_page):
    pytest.importorskip("statsmodels", reason="needs the 'results' extra")
    write_motion(performance("squat"), tmp_path / "moves.csv")
    speeds = {"sluggish": 0.5, "brisk": 2}
    write_study(
        tmp_path,
        PLAYED,
        partner="moves.csv",
        instructions=f"Hello {MARKUP}",
        blocks=[{"duration": 5, "instructions": f"Move {MARKUP}"}],
        conditions={name: {"wiring": "wiring.yaml", "set": {"agent.speed": s}} for name, s in speeds.items()},
        questionnaires=["after.yaml"],
        closing=["last.yaml"],
        farewell=f"Bye {MARKUP}",
    )
    run, data = run_study(), tmp_path / "study-data"
    assistant, page, heard = open_page("about:blank"), open_page("about:blank"), []
    for each, link in ((assistant, run.assistant), (page, run.participant)):
        each.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
        each.goto(link)
    state = assistant.locator("#assistant .state")

    def kill():
        family = run.family()
        run.process.kill()
        wait_until(lambda: are_gone(family))
        expect(page.get_by_text("Reconnecting. Please")).to_be_visible()

    def restart_and_resume():
        restarted = run_study(urlsplit(run.assistant).port)
        press(assistant, f"Resume {FIRST}")
        return restarted

    begin_visit(assistant, FIRST)
    for each, part in ((page, "#participant"), (assistant, "#mirror")):
        expect(each.locator(f"{part} .words")).to_have_text(f"Hello {MARKUP}")
    assistant.get_by_label("Note", exact=True).fill(f"@{MARKUP}")
    press(assistant, "Add note")
    expect(assistant.locator(".notes bdi")).to_have_text(f"@{MARKUP}")
    press(page, "Continue")
    expect(page.locator("#participant .words")).to_have_text(f"Move {MARKUP}")
    start_block(assistant, page)

    # Killed amid a questionnaire, with the cursor still in a field. One more answer is given into the void.
    choose(page, f"Fun {MARKUP}", "4")
    page.get_by_role("textbox", name="Why?").press_sequentially(f"+{MARKUP} so far")
    wait_until(lambda: page.evaluate("1") and b"so far" in (data / "visits/0001/log.jsonl").read_bytes())
    assert has_no_markup(page)
    assert has_no_markup(assistant)
    kill()
    visit = Store(data).visit_of(FIRST)
    assert visit.answers(visit.step) == {"fun": 4, "why": f"+{MARKUP} so far"}
    choose(page, "Which side?", f"Right {MARKUP}")
    run = restart_and_resume()
    expect(state).to_have_text("The participant has answered 3 of 3.")
    page.reload()
    expect(page.get_by_role("textbox", name="Why?")).to_have_value(f"+{MARKUP} so far")
    press(page, "Continue")

    # Killed amid a block.
    start_block(assistant, page)
    assistant.wait_for_function("() => /0:0[234]/.test(document.querySelector('.time.running')?.textContent)")
    killed = time.time()
    kill()
    run = restart_and_resume()
    expect(page.locator("#participant footer")).to_contain_text("This part was interrupted")
    press(assistant, "Repeat the block")
    answer(page, 2, "Second time")
    finish(page, "The second")

    begin_visit(assistant, SECOND)
    press(page, "Continue")
    for fun in (3, 5):
        start_block(assistant, page)
        expect(page.get_by_role("textbox", name="Why?")).to_have_value("")
        expect(page.get_by_role("radio", checked=True)).to_have_count(0)
        assert "Second time" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")
        answer(page, fun, f"Worth {fun}")
    finish(page, "The first")
    expect(assistant.locator(".places")).to_have_text("2 of 2 participants finished")
    assert has_no_markup(assistant)

    first, second = Store(data).visits()
    assert first.order == second.order[::-1]
    assert [take.is_complete for take in (*first.takes(), *second.takes())] == [True, False, True, True, True]
    for source in ("partner", "agent"):
        sent = [each.envelope for each in recorded(first.takes()[1].recording, source, Skeleton)]
        assert sent[0].sent < killed - 1 < killed - 0.25 < sent[-1].sent
        assert sent[-1].sequence - sent[0].sequence == len(sent) - 1
    assert any(body["pose"] for frame in heard for body in json.loads(frame).get("bodies", ()))
    assert not any(name in frame for frame in heard for name in speeds)

    kinesync("study", "results", tmp_path)
    with (data / "results/data.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: (row["visit"], row["position"]))
    assert [
        [row[name] for name in ("participant", "attempts", "after.fun", "after.why")] for row in rows
    ] == [
        [f"'{FIRST}", "1", "4", f"'+{MARKUP} so far"],
        [f"'{FIRST}", "2", "2", "Second time"],
        [SECOND, "1", "3", "Worth 3"],
        [SECOND, "1", "5", "Worth 5"],
    ]
    assert (rows[0]["after.side"], rows[0]["last.best"]) == (f"Right {MARKUP}", first.order[1])
    assert MARKUP in rows[0]["notes"]
    assert all(float(row["agent_speed"]) > 0 for row in rows)

    for choice in ("Cancel", "Delete for good"):
        assert (data / "visits/0001/log.jsonl").exists()
        press(assistant, f"Delete {FIRST}")
        expect(assistant.get_by_role("dialog")).to_contain_text(f"Delete {FIRST}?")
        press(assistant, choice)
    expect(assistant.locator(".history bdi")).to_have_text([SECOND])
    assert [visit.participant for visit in Store(data).visits()] == [SECOND]
    assert "Traceback" not in run.stop()


def test_the_camera_outlasts_a_restart_and_blocks_and_nobody_stands_in(
    tmp_path, run_study, open_page, filmed_squats
):
    conditions = {name: {"wiring": "wiring.yaml"} for name in ("one", "other")}
    write_study(tmp_path, FILMED, blocks=[{"duration": 2}], conditions=conditions)
    run = run_study()
    assistant = open_page(run.assistant, *filmed_squats)
    page = open_page(run.participant, *filmed_squats, script=COUNT_OPENINGS)
    begin_visit(assistant, "P01")
    press(page, "Turn on the camera")
    expect(assistant.locator(".signs")).to_contain_text("Their camera is on")
    run.kill()
    page.wait_for_function("() => tracks[0].readyState === 'ended'")
    run_study(urlsplit(run.assistant).port)
    press(assistant, "Resume P01")
    for _ in conditions:
        start_block(assistant, page)
    page.get_by_role("heading", name="Thank you").wait_for()

    # It was opened by the one click, and once more by the page itself.
    assert page.evaluate("tracks.map((track) => track.readyState)") == ["ended", "ended"]
    takes = Store(tmp_path / "study-data").visit_of("P01").takes()
    assert [take.is_complete for take in takes] == [True, True]
    for take in takes:
        assert {each.envelope.source for each in recorded(take.recording, kind=Skeleton)} == {"camera"}


def test_a_mistake_in_a_labs_setting_is_found_before_anything_is_served(tmp_path):
    conditions = {name: {"wiring": "fitness"} for name in ("one", "other")}
    write_study(tmp_path, "", blocks=[{"duration": 2}], conditions=conditions)
    refusal = kinesync("study", "run", tmp_path, "--set=decision.rol=coach", "--no-browser", status=2)
    assert "'role'" in refusal.stderr
    assert not (tmp_path / "study-data").exists()
