"""HTTPS, the token and restarts."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from platformdirs import user_data_path
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from kinesync import KinesyncError, extras
from kinesync.credentials import credentials, fingerprint
from kinesync.testing import Harness
from kinesync_modules.stage.access import access_for
from kinesync_modules.stage.web import WebStage
from tests.stage.clients import ask, get, live, serving, trusting
from tests.support import KINESYNC, kinesync, write_wiring

VISIT = """
import ssl, sys, urllib.error, urllib.request
link, certificate = sys.argv[1:]
tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=certificate))
browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), tls)
for address in (link, link.partition("?")[0]):
    try:
        print(browser.open(address, timeout=30).status)
    except urllib.error.HTTPError as refusal:
        print(refusal.code)
"""


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser("--disable-3d-apis")


@pytest.fixture
def own_user(credentials_folder):
    if not credentials_folder.is_relative_to(user_data_path()):
        pytest.skip("needs a system on which XDG_DATA_HOME keeps a process out of the user's own folder")


@pytest.fixture
def secure(start_stage, own_certificate):
    access = access_for("127.0.0.1", own_certificate.certificate, own_certificate.private_key)
    stage = start_stage(access=access, files={"avatars/0": b"glTF"})
    stage.token, stage.tls = access.token, trusting(own_certificate.certificate)
    return stage


def test_without_the_token_nothing_is_served(secure):
    near_miss = secure.token[:-1]
    for query in ("", "?token=", f"?token={near_miss}", "?token=%ff%00"):
        for path in ("/", "/stage.js", "/avatars/0", "/missing"):
            refusal = get(secure, path + query, secure.tls, Cookie=f"token={secure.token}")
            assert refusal.status == 403 and "Open the whole link" in refusal.text
            assert near_miss not in refusal.text + str(refusal.headers)
        for path in ("/live", "/camera"):
            with pytest.raises(InvalidStatus, match="403"), live(secure, path + query, secure.tls):
                pass


def test_the_link_sets_a_cookie_that_opens_the_rest(secure):
    assert secure.server.url == f"https://127.0.0.1:{secure.server.port}/?token={secure.token}"
    assert secure.token != credentials("127.0.0.1").token
    first = get(secure, f"/?token={secure.token}", secure.tls)
    cookie, *rules = first.headers["Set-Cookie"].split("; ")
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(rules)
    assert first.headers["Referrer-Policy"] == "no-referrer"
    assert get(secure, "/avatars/0", secure.tls, Cookie=f"other=1; {cookie}").text == "glTF"
    with live(secure, tls=secure.tls, additional_headers={"Cookie": cookie}) as link:
        assert ask(link)["bodies"] == []


def test_another_origin_gets_nothing_even_with_the_token(secure):
    def status(**headers):
        return get(secure, f"/stage.js?token={secure.token}", secure.tls, **headers).status

    own = f"127.0.0.1:{secure.server.port}"
    assert status(Origin=f"https://{own}") == status(Host="lab.example:8443") == 200
    assert status(Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document") == 200
    assert status(Host="other.example") == status(Host="lab.example.other.example") == 403
    assert status(Origin=f"http://{own}") == status(Origin="https://other.example") == 403
    assert status(Sec_Fetch_Site="same-site", Sec_Fetch_Dest="script") == 403


def test_a_killed_stage_comes_back_where_its_page_finds_it(own_user, page, tmp_path, own_certificate):
    def process_id():
        return json.loads(kinesync("status", wiring, "--json").stdout)[0]["process_id"]

    settings = {
        "port": 0,
        "certificate": own_certificate.certificate,
        "private_key": own_certificate.private_key,
    }
    stage = {"use": "stage.web", "with": settings}
    wiring = write_wiring(tmp_path, json.dumps({"version": 1, "modules": {"stage": stage}}, default=str))
    with serving(tmp_path, "run", wiring, "--duration=240", stderr=subprocess.PIPE) as run:
        page.goto(run.link)
        page.get_by_role("button", name="Inspect").click()
        expect(page.locator(".module")).to_have_attribute("data-state", "running")
        assert "token" not in page.url and page.evaluate("document.cookie") == ""

        os.kill(process_id(), getattr(signal, "SIGKILL", signal.SIGTERM))
        expect(page.locator(".troubles")).to_contain_text("stage restarted 1 time")
        assert page.evaluate("fetch('/').then(({ status }) => status)") == 200
        run.terminate()
        log = run.stderr.read()
    assert fingerprint(own_certificate.certificate) in log and "warns once" in log
    assert run.link.partition("token=")[2] not in log and "Traceback" not in log


def test_another_machine_opens_the_printed_link(machines, tmp_path, credentials_folder):
    pytest.importorskip("cryptography", reason="needs the 'network' extra")
    wiring = write_wiring(tmp_path, "version: 1\nmodules: {stage: {use: stage.web, with: {listen: 0.0.0.0}}}")
    with serving(tmp_path, "run", wiring, "--duration=240", command=machines.first.command(*KINESYNC)) as run:
        assert urlsplit(run.link)[:2] == ("https", f"{machines.first.address}:5463")
        visit = machines.second.run(
            sys.executable, "-c", VISIT, run.link, credentials_folder / "certificate.pem"
        )
    assert visit.stdout.split() == ["200", "403"], visit.stderr


def test_the_doctor_hears_of_each_fault(own_certificate, tmp_path, monkeypatch):
    def faults(**settings):
        return " ".join(Harness(WebStage, settings).module.diagnose())

    certificate, key = own_certificate.certificate, own_certificate.private_key
    assert faults() == faults(certificate=certificate, private_key=key) == ""
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        assert "cannot listen on port" in faults(port=squatter.getsockname()[1])
    assert "holds no certificate" in faults(certificate=key)
    assert "no such file" in faults(certificate=tmp_path / "missing.pem")
    other_key = credentials("localhost", tmp_path).private_key
    assert "no private key that fits" in faults(certificate=certificate, private_key=other_key)
    monkeypatch.setitem(extras.EXTRAS, "network", ("not_installed",))
    assert re.search(r"pip install .kinesync\[network\]", faults(certificate=certificate))


def test_an_address_that_cannot_be_listened_on_gets_the_choices():
    with pytest.raises(KinesyncError, match=r"cannot listen on '::1'.*0\.0\.0\.0 for all"):
        access_for("::1")
