"""Hosts, addresses and keys in a wiring."""

import stat
import sys

import pytest

from kinesync import KinesyncError
from kinesync.bus.keys import read_keys
from kinesync.cli import main
from kinesync.wiring.draft import Draft
from kinesync.wiring.placement import chosen_modules, lay_out
from kinesync.wiring.plan import make_plan
from tests.support import write_wiring

# These addresses are reserved for documentation, and nothing is sent to them.
HOSTED = """\
    parameters: {far: 203.0.113.2}
    hosts: {studio: 203.0.113.1, control: "${far}"}
    modules:
      partner_decision: {use: a}
      partner:  {use: b, inputs: {decision: partner_decision}}
      decision: {use: c, host: Control, inputs: {partner: Partner}}
      stage:    {use: d, address: "203.0.113.1:7000"}
"""


def addresses(draft):
    return {name: member.address for name, member in lay_out(draft).members.items()}


def test_each_module_gets_its_hosts_address_and_a_port_that_no_flag_moves(tmp_path):
    path = write_wiring(tmp_path, HOSTED)
    expected = {"partner": "203.0.113.1:5601", "decision": "203.0.113.2:5602", "stage": "203.0.113.1:7000"}
    assert addresses(Draft(path)) == {"partner_decision": "203.0.113.1:5600", **expected}
    assert addresses(Draft(path, partner="simulated")) == expected
    assert addresses(Draft(path, ["far=lab-pc:6000"]))["decision"] == "lab-pc:6002"
    assert lay_out(Draft(path)).readers("partner") == ["decision"]


def test_a_share_is_chosen_by_host_and_by_name(tmp_path):
    path = write_wiring(tmp_path, HOSTED)
    assert chosen_modules(Draft(path), ["stage"], ["control"]) == ["decision", "stage"]
    with pytest.raises(KinesyncError, match="Did you mean 'studio'"):
        chosen_modules(Draft(path), [], ["studoi"])


def test_keys_are_needed_only_off_loopback_and_without_an_opt_out(tmp_path):
    def keys(text):
        return lay_out(Draft(write_wiring(tmp_path, text))).keys

    assert keys(HOSTED) == tmp_path / "platform.keys"
    assert keys(HOSTED + "    keys: secrets/lab.keys") == tmp_path / "secrets/lab.keys"
    assert keys(HOSTED + "    encrypt: false") is None
    assert keys(HOSTED.replace("203.0.113", "127.0.0")) is None


@pytest.mark.parametrize(
    ("old", "new", "line", "mend"),
    [
        ("host: Control", "host: contrl", 6, "Did you mean 'control'"),
        ("studio: 203.0.113.1", "studio: http://pc", 2, "a name or an IPv4 address"),
        ("studio: 203.0.113.1", "studio: 0.0.0.0", 2, "the address at which they reach"),
        ("studio: 203.0.113.1", "studio: pc:65535", 2, "not an address"),
        (":7000", ":5601", 7, "Choose another port"),
        ("{use: a}", "{use: a, hang_timeout: 0}", 4, "greater than or equal to 1"),
    ],
)
def test_a_mistake_gets_its_line_and_mend(tmp_path, old, new, line, mend):
    with pytest.raises(KinesyncError, match=mend) as caught:
        lay_out(Draft(write_wiring(tmp_path, HOSTED.replace(old, new))))
    assert caught.value.line == line


def test_a_camera_cannot_be_tracked_on_another_machine_than_its_stage(tmp_path):
    wiring = """
        hosts: {studio: 203.0.113.1, control: 203.0.113.2}
        modules:
          stage:  {use: stage.web}
          camera: {use: capture.browser, host: control, inputs: {images: stage}}
    """
    draft = Draft(write_wiring(tmp_path, wiring))
    for share in (["stage", "camera"], ["camera"]):
        with pytest.raises(KinesyncError, match=r"Image never leaves the machine.*one host"):
            make_plan(draft, share)


def test_a_stage_shows_bodies_from_another_machine(tmp_path):
    wiring = """
        hosts: {studio: 203.0.113.1, control: 203.0.113.2}
        modules:
          partner: {use: capture.simulated}
          own:     {use: "only_there.py:Mine"}
          stage:   {use: stage.web, host: control, inputs: {show: [partner, own]}}
    """
    plan = make_plan(Draft(write_wiring(tmp_path, wiring)), ["stage"])
    assert plan.specs["stage"].inputs["show"].sources == ("partner", "own")


def test_keys_are_private_never_replaced_unasked_and_survive_being_mailed(tmp_path):
    wiring, path = write_wiring(tmp_path, HOSTED), tmp_path / "platform.keys"
    assert main(["keys", str(wiring)]) == 0
    key = read_keys(path, wiring)
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
    assert main(["keys", str(wiring)]) == 2
    path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert read_keys(path, wiring) == key
    path.write_text(path.read_text("utf-8-sig")[:-5] + '"')
    with pytest.raises(KinesyncError, match="line 3: the secret is damaged"):
        read_keys(path, wiring)
