"""One wiring on two machines, which are network namespaces."""

import json
import sys
import time

import numpy as np

from kinesync.messages import Decision, Generic, GestureRecognition
from tests.support import KINESYNC, kinesync, recorded, wait_until, write_wiring

AHEAD = 3.7
WRONG_CLOCK = [
    sys.executable,
    "-c",
    f"import sys, time, kinesync.cli; true = time.time; time.time = lambda: true() + {AHEAD};"
    "sys.exit(kinesync.cli.main())",
]
FITNESS = """
    hosts: {studio: 10.77.0.1, control: 10.77.0.2}
    modules:
      partner:          {use: capture.simulated, inputs: {watch: agent_analysis}}
      partner_analysis: {use: analysis.motion, with: {features: []}, inputs: {body: partner}}
      talker:           {use: "PROBES:Talker", with: {rate: 20}}
      ticker:           {use: "PROBES:Timekeeper"}
      decision:         {use: decision.fitness, host: control,
                         inputs: {partner: partner_analysis, own: agent_analysis}}
      agent:            {use: synthesis.body, inputs: {decision: decision}}
      agent_analysis:   {use: analysis.motion, with: {features: []}, inputs: {body: agent}}
      relay:            {use: "PROBES:Relay", host: control, inputs: {heard: talker}}
      judge:            {use: "PROBES:Timekeeper", host: control, inputs: {heard: ticker}}
"""
PAIR = """
    hosts: {studio: 10.77.0.1, control: 10.77.0.2}
    modules:
      talker: {use: "PROBES:Talker"}
      relay:  {use: "PROBES:Relay", host: control, inputs: {heard: talker}}
"""
INTRUDER = """
import contextlib, sys, zmq
from pathlib import Path
from kinesync.bus.frames import encode_control
from kinesync.bus.keys import read_keys
from kinesync.v1.control_pb2 import Probe, Request, Subscribe

key, context, callers = read_keys(Path("platform.keys"), Path()), zmq.Context(), {}
for name in ("no key", "another key", "knows the public key", "the key"):
    callers[name] = caller = context.socket(zmq.DEALER)
    if name == "the key":
        key.secure_caller(caller)
    elif name != "no key":
        own, caller.curve_secretkey = zmq.curve_keypair()
        caller.curve_publickey, caller.curve_serverkey = own, key.public if "public" in name else own
    caller.connect("tcp://10.77.0.1:5600")
    for request in (Request(probe=Probe()), Request(subscribe=Subscribe(source="talker", types=["Generic"]))):
        with contextlib.suppress(zmq.Again):
            caller.send(encode_control(request), zmq.DONTWAIT)
callers["the key"].poll(60_000)
print([name for name, caller in callers.items() if caller.poll(400)])
context.destroy(linger=0)
"""


def test_the_fitness_loop_spans_two_machines_with_different_clocks_and_survives_a_cut(
    tmp_path, machines, launch
):
    def overhear(module, kind):
        done = machines.second.run(*KINESYNC, "echo", module, "--type", kind, "--count", 15, cwd=tmp_path)
        return list(map(json.loads, done.stdout.splitlines()))

    def is_exercising(module):
        return overhear(module, "GestureRecognition")[-1]["gesture"] not in ("idle", "unknown")

    write_wiring(tmp_path, FITNESS)
    kinesync("keys", cwd=tmp_path)
    control = launch("--host", "control", "--record", "run.mcap", "--seed", 1, on=machines.second)
    studio = launch("--seed", 1, on=machines.first, program=WRONG_CLOCK)
    control.says("Running decision, relay, judge ")
    studio.says("Running partner, partner_analysis, talker, ticker, agent, agent_analysis ")
    wait_until(lambda: is_exercising("agent_analysis"))

    write_wiring(tmp_path, FITNESS.replace("rate: 20", "rate: 21"))
    control.says("'talker' runs on 'studio'")

    machines.cut()
    cut = time.time()
    time.sleep(5)
    machines.mend()
    mended = time.time()
    wait_until(lambda: is_exercising("agent_analysis"))
    statuses = json.loads(machines.second.run(*KINESYNC, "status", "--json", cwd=tmp_path).stdout)
    for run, other in ((control, "studio"), (studio, "control")):
        run.says(f"The machine '{other}' does not answer").says(f"The machine '{other}' is back")
        assert (run.log.count("The machine"), run.log.count("Waiting for") <= 1) == (2, True), run.log
    assert "lost" not in control.stop() + studio.stop()

    links = {(link["source"], each["module"]): link for each in statuses for link in each["links"]}
    assert abs(links["decision", "agent"]["clock_offset"] + AHEAD) < 0.002
    messages = recorded(tmp_path / "run.mcap")
    errors = [m.values[0] for m in messages if isinstance(m, Generic) and m.topic == "error"]
    assert np.abs(errors[len(errors) // 2 :]).max() < 0.002

    relayed = [m.values[0] for m in messages if m.envelope.source == "relay"]
    assert relayed == list(range(1, len(relayed) + 1))
    assert len(relayed) > 5 * 20
    seen = [m for m in messages if isinstance(m, GestureRecognition) and m.body == "agent"]
    assert "idle" in {m.gesture for m in seen if cut < m.envelope.sent < mended + 1}
    assert any(isinstance(m, Decision) and m.envelope.sent > mended for m in messages)


def test_a_peer_without_the_key_gets_nothing_and_doctor_says_so(tmp_path, machines, launch):
    write_wiring(tmp_path, PAIR.replace("10.77.0.1", "10.77.0.9"))
    assert (
        "none of the hosts: studio is 10.77.0.9" in machines.first.run(*KINESYNC, "run", cwd=tmp_path).stderr
    )
    write_wiring(tmp_path, PAIR)
    refusal = machines.first.run(*KINESYNC, "run", cwd=tmp_path)
    assert (refusal.returncode, "`kinesync keys platform.yaml`" in refusal.stderr) == (2, True)
    kinesync("keys", cwd=tmp_path)
    launch(on=machines.first).says("Waiting for relay. `kinesync doctor` says why.")
    answered = machines.second.run(sys.executable, "-c", INTRUDER, cwd=tmp_path)
    assert answered.stdout == "['the key']\n", answered.stderr
    assert "A run here began" in machines.first.run(*KINESYNC, "keys", "--force", cwd=tmp_path).stderr
    report = machines.first.run(*KINESYNC, "doctor", cwd=tmp_path).stdout
    assert "the run began with other keys" in report and "1 fault." in report
    assert "its machine has other keys" in machines.second.run(*KINESYNC, "doctor", cwd=tmp_path).stdout


def test_pictures_stay_on_their_machine(tmp_path, machines, launch):
    def overheard(machine):
        lines = machine.run(*KINESYNC, "echo", "filmer", "--count", 12, cwd=tmp_path).stdout.splitlines()
        return {json.loads(line)["type"] for line in lines}

    write_wiring(tmp_path, 'modules: {filmer: {use: "PROBES:Filmer", address: "10.77.0.1:6000"}}')
    kinesync("keys", cwd=tmp_path)
    launch(on=machines.first).running()
    assert list(map(overheard, machines)) == [{"Image", "Generic"}, {"Generic"}]


def test_a_wiring_can_opt_out_and_give_addresses_one_by_one(tmp_path, machines, launch):
    write_wiring(
        tmp_path,
        """
        encrypt: false
        modules:
          talker: {use: "PROBES:Talker", address: "10.77.0.1:6000"}
          relay:  {use: "PROBES:Relay", inputs: {heard: talker}}
        """,
    )
    launch("--only", "talker", on=machines.first).says("anyone on the network can read")
    reader = launch("--only", "relay", "--duration", 1, "--record", "run.mcap", on=machines.second)
    assert reader.finish() == 0
    assert [m.values[0] for m in recorded(tmp_path / "run.mcap", "relay")][:5] == [1, 2, 3, 4, 5]
