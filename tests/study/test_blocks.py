"""Live blocks with real processes, and kills."""

import subprocess
import sys
import urllib.request
from pathlib import Path

import psutil
import pytest

from kinesync.formats.recording import Recording
from kinesync.formats.timeline import Timeline
from kinesync.messages import Generic, SkeletonDetected
from kinesync.runtime.recorder import recorder_spec
from kinesync.study.conductor import Conductor
from kinesync.study.file import read_study
from kinesync.study.schedule import draw_schedule
from kinesync.study.store import Store, open_store
from tests.live import are_gone, posix_only
from tests.study.support import write_study
from tests.support import ROOT, recorded, wait_until

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")

ACTOR = f"{{use: '{(ROOT / 'tests/study/actors.py').as_posix()}:Actor', with: {{cues: .}}}}"
ALONE = f"version: 1\nmodules:\n  agent: {ACTOR}\n"
SAME = {name: {"wiring": "wiring.yaml"} for name in ("follows", "leads")}

ASSISTANT = """
import sys
from pathlib import Path
from kinesync.study.conductor import Conductor
from kinesync.study.file import read_study
from kinesync.study.store import open_store
from tests.study.test_blocks import reach, run_block, step

folder = Path(sys.argv[1])
with open_store(folder / "data", read_study(folder), simulated=True) as store:
    conductor = Conductor(store, partner="simulated")
    for line in sys.stdin:
        exec(line)
        print(flush=True)
"""


def light_study(folder, duration, **changes):
    changes = {"wiring": ALONE, "conditions": SAME, "instructions": None, "outcomes": None} | changes
    return read_study(write_study(folder, blocks=[{"duration": duration}], **changes))


def step(conductor):
    return conductor.participant_view()["step"]


def reach(conductor, phase):
    wait_until(lambda: step(conductor).get("phase") in (phase, "interrupted", None))
    assert step(conductor).get("phase") == phase, conductor.assistant_view()["problems"]


def run_block(conductor):
    conductor.start_block(step(conductor)["token"])
    reach(conductor, "waiting")
    conductor.begin_now(step(conductor)["token"])
    reach(conductor, "running")


def counts(recording):
    return [message.values[0] for message in recorded(recording, "agent", Generic)]


def test_the_clock_waits_for_models_and_for_the_participant(tmp_path):
    wiring = f"{ALONE}  stage: {{use: stage.web, with: {{port: 1}}, inputs: {{show: agent}}}}\n"
    study = light_study(tmp_path, 0.6, wiring=wiring.replace("agent", "tracker"))
    with open_store(tmp_path / "data", study, simulated=False) as store:
        with Conductor(store, partner="page") as conductor:
            conductor.begin_visit("P1")
            for _ in range(2):
                conductor.start_block(step(conductor)["token"])

            def awaits(*sentences):
                wait_until(lambda: conductor.assistant_view()["visit"]["awaited"] == list(sentences))

            awaits("tracker: Loading.", "The participant is not tracked yet.")
            assert conductor.stage.startswith("http://127.0.0.1:")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(conductor.stage) as page:
                assert page.status == 200
            (tmp_path / "loaded").touch()
            awaits("The participant is not tracked yet.")
            (tmp_path / "tracked").touch()
            wait_until(lambda: step(conductor)["kind"] == "questions")
            assert conductor.stage is None
        (take,) = store.visit_of("P1").takes()

    recording = Recording(take.recording)
    (detected,) = recorded(take.recording, kind=SkeletonDetected)
    assert (take.is_complete, recording.seed, take.end - take.begin) == (True, take.seed, pytest.approx(0.6))
    assert 0 < detected.envelope.sent - recording.start < take.begin
    assert Timeline(take.recording).duration > take.end - 0.1


def test_a_failing_module_is_shown_and_leaves_the_block_repeatable(tmp_path):
    study = light_study(tmp_path, 1.5)
    with open_store(tmp_path / "data", study, simulated=True) as store:
        with Conductor(store, partner="simulated") as conductor:
            conductor.begin_visit("P1")
            (tmp_path / "refuse").touch()
            conductor.start_block(first_token := step(conductor)["token"])
            reach(conductor, "interrupted")
            assert "'agent' ended with status 1" in conductor.assistant_view()["problems"][0]
            conductor.start_block(first_token)
            assert step(conductor)["phase"] == "interrupted"

            run_block(conductor)
            (tmp_path / "crash").touch()
            reach(conductor, "interrupted")
            [problem] = conductor.assistant_view()["problems"]
            # The crash may take the module's last event with it.
            assert (
                problem.removesuffix(" The recording may have a gap.") == "'agent' failed during the block."
            )
            conductor.skip(step(conductor)["token"])
            assert (step(conductor)["kind"], conductor.assistant_view()["problems"]) == ("questions", [])
        visit = store.visit_of("P1")
        assert visit.best_take(visit.steps[0]) == visit.takes()[1]


def test_a_block_stops_at_once_even_while_it_loads_and_leaves_no_process(tmp_path):
    before = set(psutil.Process().children())
    with open_store(tmp_path / "data", light_study(tmp_path, 600), simulated=True) as store:
        with Conductor(store, partner="simulated") as conductor:
            conductor.begin_visit("P1")
            conductor.start_block(step(conductor)["token"])
            wait_until(lambda: set(psutil.Process().children()) - before)
            conductor.stop_block(step(conductor)["token"])
            assert conductor.assistant_view()["problems"] == ["The assistant stopped the block."]
            run_block(conductor)
            assert 0 < step(conductor)["seconds_left"] <= 600
            conductor.delete("P1")
            assert are_gone(set(psutil.Process().children()) - before)
        assert [path.name for path in (store.folder / "visits/0001").iterdir()] == ["deleted"]


def test_an_agent_is_replayed_from_where_its_donors_block_began(tmp_path):
    replay = {"wiring": "wiring.yaml", "replay": {"condition": "follows"}}
    conditions = {"follows": SAME["follows"], "yoked": replay}
    studies = (light_study(tmp_path, 0.5, conditions=conditions, design="between", seed=n) for n in range(99))
    study = next(each for each in studies if draw_schedule(each).orders[0] == ("follows",))
    with open_store(tmp_path / "data", study, simulated=True) as store:
        with Conductor(store, partner="simulated") as conductor:
            for participant in ("P1", "P2"):
                conductor.begin_visit(participant)
                conductor.start_block(step(conductor)["token"])
                reach(conductor, "waiting")
                conductor.begin_now(step(conductor)["token"])
                wait_until(lambda: step(conductor)["kind"] == "questions")
                conductor.put_aside(participant)
        given, replayed = (visit.takes()[0] for visit in store.visits())
    assert (replayed.donor.visit, replayed.donor.start) == (1, given.begin)
    start = Recording(given.recording).start + given.begin
    later = [
        each.values[0] for each in recorded(given.recording, kind=Generic) if each.envelope.sent >= start
    ]
    assert counts(replayed.recording)[:3] == later[:3]


@posix_only
def test_nothing_answered_or_recorded_before_a_kill_is_missing(tmp_path):
    study = light_study(tmp_path, 600)

    def killed_after(*lines, meanwhile=lambda: None):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", ASSISTANT, tmp_path], cwd=ROOT, **pipes) as process:
            try:
                for line in lines:
                    print(line, file=process.stdin, flush=True)
                    assert process.stdout.readline() == "\n"
                seen, family = meanwhile(), psutil.Process(process.pid).children(recursive=True)
            finally:
                process.kill()
        wait_until(lambda: are_gone(family))
        return seen, family

    def recorded_so_far():
        (take,) = Store(tmp_path / "data").visit_of("P1").takes()
        wait_until(lambda: Timeline(take.recording).duration > take.begin + 0.3)
        return counts(take.recording)

    seen, family = killed_after(
        "conductor.begin_visit('P1')", "run_block(conductor)", meanwhile=recorded_so_far
    )
    assert len(family) == 3, "the agent, the recorder and the warden"
    killed_after(
        "conductor.resume_visit('P1'); reach(conductor, 'interrupted')",
        "conductor.skip(step(conductor)['token'])",
        "conductor.answer(step(conductor)['token'], 0, 4); conductor.answer(step(conductor)['token'], 2, 1)",
    )

    with open_store(tmp_path / "data", study, simulated=True) as store:
        with Conductor(store, partner="simulated") as conductor:
            conductor.resume_visit("P1")
            assert [item["answer"] for item in step(conductor)["items"]] == [4, None, 1]
        (take,) = store.visit_of("P1").takes()
    assert seen == counts(take.recording)[: len(seen)] == list(range(1, len(seen) + 1))
    assert take.problem == "The study was cut off during this block."
    assert take.end == pytest.approx(Timeline(take.recording).duration, abs=0.001)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_block_that_cannot_be_recorded_does_not_begin(tmp_path, monkeypatch):
    def onto_full_disk(path, *others):
        path.symlink_to("/dev/full")
        return recorder_spec(path, *others)

    monkeypatch.setattr("kinesync.study.block.recorder_spec", onto_full_disk)
    with (
        open_store(tmp_path / "data", light_study(tmp_path, 600), simulated=True) as store,
        Conductor(store, partner="simulated") as conductor,
    ):
        conductor.begin_visit("P1")
        conductor.start_block(step(conductor)["token"])
        reach(conductor, "interrupted")
        assert "the disk is full" in conductor.assistant_view()["problems"][0]
        assert store.visit_of("P1").takes()[0].begin is None
