"""The wiring graph and the plots."""

import json
import math

import pytest
from playwright.sync_api import expect

from kinesync.bus.layout import RECORDER
from kinesync.messages import Envelope, Features, SkeletonDetected
from kinesync.v1.control_pb2 import Link, Status
from kinesync_modules.stage import health
from tests.stage.clients import ask, live
from tests.stage.pixels import coral, picture, teal

MARKUP = "<b id=x>bold</b>"


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser("--disable-3d-apis")


@pytest.fixture(autouse=True)
def quick_surveys(monkeypatch):
    monkeypatch.setattr(health, "_INTERVAL", 0.1)


def module(name, use, *links, **fields):
    return Status(module=name, use=use, links=links, **{"answering": True, "started": True} | fields)


def features(stage, time, body="agent", **values):
    stage.now = time
    stage.show(Features(envelope=Envelope(time=time), body=body, names=values, values=values.values()))


def test_modules_are_sent_only_to_an_open_panel_and_keep_their_secrets(stage, eventually):
    secrets = {
        "page": "https://lab/?token=secret",
        "settings": {"pack": '"/secret/a.pack"'},
        "refusal": "secret",
    }
    stage.statuses = [module("own", "/secret/mine.py:Mine", Link(source="a", rate=math.nan), **secrets)]
    assert stage.surveys == 0
    with live(stage) as link:
        assert "modules" not in ask(link) | ask(link, {"view": "plots", "plots": []})
        ask(link, {"view": "wiring", "plots": []})
        [sent] = eventually(lambda: ask(link).get("modules"))
    assert sent["use"] == "mine.py:Mine" and "secret" not in json.dumps(sent)


def test_a_page_is_sent_what_it_chose_with_its_past_and_then_only_news(stage):
    for second in range(30):
        features(stage, second, speed=second, jerk=-1)
    with live(stage) as link:
        assert not {"features", "traces"} & ask(link).keys()
        first = ask(link, {"view": "plots", "plots": [["agent", "speed"], ["nobody", "speed"]]})
        assert first["features"] == [{"body": "agent", "names": ["speed", "jerk"]}]
        assert [each["points"] for each in first["traces"]["series"]] == [[[t, t] for t in range(9, 30)], []]

        features(stage, 30, speed=math.nan, jerk=-1)
        second = ask(link)
        assert "features" not in second and second["traces"]["series"][0]["points"] == [[30, None]]

        features(stage, 31, jerk=-1, speed=5)  # As from a module that was restarted with other settings.
        assert ask(link)["traces"]["series"][0]["points"] == [[31, 5]]
        stage.now = 60
        assert ask(link)["features"] == []


def test_the_graph_and_table_show_traffic_and_trouble(page, stage):
    def shape(subject):
        return page.locator(f'[data-subject="{subject}"]')

    busy = Link(source="agent", connected=True, rate=60, delay=0.0021, worst_delay=0.009, skipped=3, lost=4)
    stage.statuses = [
        module("agent", "synthesis.body", Link(source="decision"), Link(source="own", connected=True)),
        module("analysis", "analysis.motion", busy, problem=MARKUP, restarts=2),
        module("decision", "decision.fitness", Link(source="analysis"), answering=False),
        module("own", "own.py:Own", Link(source="agent", connected=True), Link(source="own", connected=True)),
    ]
    page.set_viewport_size({"width": 1100, "height": 600})
    page.goto(stage.server.url)
    expect(page.locator("#inspector")).to_be_hidden()
    expect(page.locator("#problems li")).to_have_text([f"analysis: {MARKUP}"])
    page.keyboard.press("w")
    rows = page.locator("tbody tr")
    expect(rows.first).to_have_text("decision → agent down 0 0 0", use_inner_text=True)
    expect(rows.nth(2)).to_have_text("agent → analysis 60 2.1 9.0 3 4 0", use_inner_text=True)
    expect(page.locator(".troubles li")).to_have_text(
        [f"analysis {MARKUP} · restarted 2 times", "decision does not answer"]
    )
    states = {"analysis": "troubled", "decision": "dead", "decision → agent": "down", "agent → own": "idle"}
    assert {subject: shape(subject).get_attribute("data-state") for subject in states} == states
    places = [shape(name).bounding_box()["x"] for name in ("agent", "analysis", "decision")]
    assert places == sorted(set(places))

    shape("analysis").click()
    expect(rows).to_have_count(2)
    stage.statuses[1].links[0].malformed = 1
    page.wait_for_function("() => document.querySelector('.wire[data-state=dropping]')")
    page.keyboard.press("Escape")
    expect(page.locator("#inspector")).to_be_hidden()

    badge = page.locator("#recording")
    expect(badge).to_have_text("Not recording")
    stage.statuses[0].recorded = True
    expect(badge).to_have_text("Recording on another machine")
    stage.statuses.append(module(RECORDER, ""))
    expect(badge).to_have_text("Recording")
    stage.statuses[-1] = Status(module=RECORDER)
    expect(badge).to_have_text("Recording interrupted")
    page.keyboard.press("w")
    expect(shape(RECORDER)).to_have_attribute("data-state", "dead")


def test_features_are_searched_and_plotted_for_each_body(page, stage):
    for step in range(201):
        features(stage, step / 10, "agent", left_knee_bend=step / 100, hand_speed=0, **{MARKUP: 1})
        features(stage, step / 10, "partner", left_knee_bend=2 - step / 100)
    stage.show(SkeletonDetected(body="agent"), SkeletonDetected(body="partner"))
    page.set_viewport_size({"width": 1100, "height": 600})
    page.goto(stage.server.url)
    page.keyboard.press("p")
    expect(page.get_by_label("Search features")).to_be_focused()
    expect(page.get_by_label("Search features")).to_have_value("")
    page.get_by_role("button", name=f"{MARKUP} of agent").click()
    page.get_by_label("Search features").press_sequentially("bend knee\n")
    expect(page.locator(".picker li:visible")).to_have_count(1)
    expect(page.locator("figcaption b")).to_have_text([MARKUP, "left_knee_bend"])
    page.get_by_role("button", name=f"Remove {MARKUP}").click()
    expect(page.locator("figcaption span")).to_have_text(["agent 2.00", "partner 0.000"])

    plot = picture(page, ".charts canvas")
    (rising, times), (falling, other_times) = coral(plot).T, teal(plot).T
    assert rising[times.argmin()] > 3 * rising[times.argmax()]
    assert falling[other_times.argmax()] > 3 * falling[other_times.argmin()]
    assert times.max() - times.min() > 0.8 * plot.shape[1]

    page.get_by_role("button", name="left_knee_bend of partner").click()
    features(stage, 20.1, "agent", left_knee_bend=-7, hand_speed=0, **{MARKUP: 1})
    expect(page.locator("figcaption span")).to_have_text(["agent \N{MINUS SIGN}7.00"])
