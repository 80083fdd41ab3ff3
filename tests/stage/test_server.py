import math
import socket
import time

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosedOK, InvalidStatus

from kinesync import KinesyncError
from kinesync.body import to_skeleton
from kinesync.messages import Coupling, GestureRecognition, Mode, Skeleton, SkeletonLost
from kinesync.testing import Harness
from kinesync_modules.stage import access, files
from kinesync_modules.stage.web import WebStage
from tests.stage.clients import ask, get, live


def skeleton(x, body="agent"):
    return to_skeleton(np.full((15, 3), float(x)), body)


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        yield squatter.getsockname()[1]


def test_the_bundle_is_served_under_a_strict_policy(stage):
    for path in ("/", "/?sharp", "/stage.js", "/three-licence.txt"):
        response = get(stage, path)
        assert response.status == 200
        assert response.headers["Content-Security-Policy"].startswith(
            "default-src 'none'; script-src 'self' 'wasm-unsafe-eval';"
        )


@pytest.mark.parametrize("path", ["/server.py", "/../server.py", "/%2e%2e/server.py", "/static/"])
def test_nothing_else_is_served(stage, path):
    assert get(stage, path).status == 404


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("[::1]", 200), ("stage.example", 403), ("localhost.stage.example", 403)],
)
def test_the_host_must_be_a_loopback_name(stage, host, status):
    assert get(stage, "/", Host=host).status == status


@pytest.mark.parametrize("origin", ["http://stage.example", "http://127.0.0.1:1", "null"])
def test_only_its_own_page_may_connect(stage, origin):
    with live(stage, origin=stage.server.url.rstrip("/")) as link:
        assert ask(link)["bodies"] == []
    with pytest.raises(InvalidStatus, match="403"), live(stage, origin=origin):
        pass


def test_a_stalled_page_resumes_on_the_latest_pose_with_no_backlog(stage):
    with live(stage) as link:
        stage.show(*(skeleton(x) for x in range(2000)))
        assert ask(link)["bodies"][0]["pose"]["joints"][0] == [1999] * 3
        assert ask(link)["bodies"][0]["pose"] is None


def test_a_late_page_gets_a_minute_of_coupling_and_then_only_what_is_new(stage):
    for second in range(100):
        stage.now = second
        stage.show(*[Coupling(body="agent", coupling=0.5, mode=Mode.MODE_CO_REGULATION)] * 5)
    with live(stage) as link:
        history = ask(link)["coupling"]
        assert [sample["time"] for sample in history] == list(range(39, 100))
        assert history[0]["mode"] == "co_regulation"
        stage.now = 100
        stage.show(Coupling(body="agent"))
        assert [sample["time"] for sample in ask(link)["coupling"]] == [100]


def test_bad_numbers_and_short_arrays_become_nulls(stage):
    positions = [math.nan, 0, 0, math.inf, 0, 0, 1, 1, 1, 2, 2, 2, 3]
    stage.show(
        Skeleton(
            body="a", positions=positions, confidences=[1, 1, 0], bones=["hips"], rotations=[math.nan] * 4
        ),
        GestureRecognition(body="a", period=math.nan),
        Coupling(body="a", coupling=math.nan, mode=77),
    )
    with live(stage) as link:
        update = ask(link)
    [body], [sample] = update["bodies"], update["coupling"]
    assert body["pose"]["joints"] == [None, None, None, [2, 2, 2]] + [None] * 11
    assert body["pose"]["rotations"] == {}
    assert body["period"] is sample["value"] is sample["mode"] is None


def test_a_body_is_lost_when_told_or_silent_and_later_forgotten(stage):
    with live(stage) as link:

        def tracked():
            return {body["name"]: body["tracked"] for body in ask(link)["bodies"]}

        stage.show(skeleton(0, "silent"), skeleton(0, "told"), SkeletonLost(body="told"))
        assert tracked() == {"silent": True, "told": False}
        stage.now = 5
        stage.show(skeleton(0, "told"))
        assert tracked() == {"silent": False, "told": True}
        stage.now = 62
        assert tracked() == {"told": False}


def test_closing_says_goodbye_and_waits_for_no_idle_connection(start_stage):
    stage = start_stage()
    with socket.create_connection(("127.0.0.1", stage.server.port)), live(stage) as link:
        began = time.monotonic()
        stage.server.close()
        assert time.monotonic() - began < 8  # The idle connection would time out after 10 s.
        with pytest.raises(ConnectionClosedOK, match="going away"):
            link.recv(timeout=30)
    assert get(start_stage(stage.server.port), "/").status == 200


def test_the_default_port_gives_way_when_taken(start_stage, taken_port, monkeypatch):
    monkeypatch.setattr(access, "DEFAULT_PORT", taken_port)
    stage = start_stage(None)
    assert stage.server.port != taken_port
    assert get(stage, "/").status == 200


def test_a_named_port_that_is_taken_is_a_clear_error(start_stage, taken_port):
    with pytest.raises(KinesyncError, match=f"cannot listen on port {taken_port}: .*Set 'port'"):
        start_stage(taken_port)


def test_a_missing_bundle_is_answered_with_the_command_that_builds_it(start_stage, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BUNDLE", tmp_path)
    with pytest.raises(KinesyncError, match="npm run build"):
        start_stage()
    [fault] = Harness(WebStage).module.diagnose()
    assert "npm run build" in fault


def test_a_simulation_opens_no_port(taken_port):
    harness = Harness(WebStage, {"port": taken_port})
    harness.send("show", skeleton(0))
    assert harness.module.page is None
    harness.module.stop()
