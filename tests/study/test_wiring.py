"""What a condition's wiring becomes for each kind of participant, and what the controls do."""

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.extras import has_extra
from kinesync.formats.recording import read_body
from kinesync.messages import Coupling
from kinesync.scenarios import scenarios
from kinesync.study.file import read_study
from kinesync.study.wiring import check_study, plan_for
from kinesync.synchrony import measure
from tests.study.simulating import simulate
from tests.study.support import WIRING, write_study
from tests.support import recorded

SIMULATED = {"capture.simulated", "capture.talker", "capture.visitors", "capture.speaker"}
EXTRAS = {"reactive": "reactive", "conversation": "speech"} | dict.fromkeys(
    ("audience", "simon-says", "tour", "volleyball"), "world"
)


def study_of(folder, condition, **changes):
    conditions = {"plain": {"wiring": "wiring.yaml"}, "tried": {"wiring": "wiring.yaml"} | condition}
    extra = EXTRAS.get(conditions["tried"]["wiring"])
    if extra and not has_extra(extra):
        pytest.skip(f"needs the '{extra}' extra")
    return read_study(write_study(folder, conditions=conditions, **changes))


def plan_of(study, partner, **options):
    return plan_for(study, study.conditions["tried"], partner=partner, **options)


def uses(plan):
    return {name: member.use for name, member in plan.layout.members.items()}


@pytest.mark.parametrize("scenario", scenarios())
def test_a_real_participant_has_no_simulated_stand_in(tmp_path, scenario):
    study = study_of(tmp_path, {"wiring": scenario})
    at_page, tracked = uses(plan_of(study, "page")), uses(plan_of(study, "optitrack"))
    assert not {"partner", "partner_decision", "partner_voice"} & set(at_page)
    assert "camera" in at_page
    assert tracked == at_page | {"partner": "capture.optitrack"}
    assert not SIMULATED & set(tracked.values())


def test_a_trackers_settings_and_the_simulated_persons_stay_apart(tmp_path):
    settings = {"partner.port": 9763, "decision.lead": 1}
    study = study_of(tmp_path, {"set": settings}, partner="xsens", simulated={"partner.noise": 0})
    assert plan_of(study, "xsens").specs["partner"].settings == {"port": 9763}
    simulated = plan_of(study, "simulated", assignments=["decision.side=same"]).specs
    assert simulated["partner"].settings == {"noise": 0}
    assert simulated["decision"].settings == {"lead": 1, "side": "same"}


def test_a_wirings_own_tracker_stays_for_a_person_and_makes_way_in_a_dry_run(tmp_path):
    wiring = WIRING.replace("capture.simulated, inputs: {mirror: agent}", "capture.xsens")
    study = study_of(tmp_path, {}, wiring=wiring)
    assert uses(plan_of(study, "page"))["partner"] == "capture.xsens"
    assert uses(plan_of(study, "simulated"))["partner"] == "capture.simulated"


def test_paths_are_from_the_study_even_in_a_scenario(tmp_path):
    (tmp_path / "rules.xml").write_bytes(scenarios()["imitation"].with_name("rules.xml").read_bytes())
    study = study_of(tmp_path, {"wiring": "imitation", "set": {"decision.rules": "rules.xml"}})
    assert plan_of(study, "page").specs["decision"].settings["rules"] == str(tmp_path / "rules.xml")


def test_a_running_study_outlives_its_file(tmp_path):
    study = study_of(tmp_path, {"set": {"decision.lead": 1}})
    study.path.write_text("half: [an edit")
    assert plan_of(study, "page").specs["decision"].settings == {"lead": 1}


@pytest.mark.parametrize(
    ("wiring", "cause"),
    [
        (WIRING.partition("  camera:")[0].replace("camera, ", ""), "one stage.web, and wiring.yaml has none"),
        (WIRING.replace("{first_live: [camera, partner]}", "partner"), "nobody for 'decision' to watch"),
    ],
    ids=["no stage", "no camera"],
)
def test_a_wiring_with_no_room_for_a_person_can_only_be_simulated(tmp_path, wiring, cause):
    study = study_of(tmp_path, {}, wiring=wiring)
    check_study(study, partner="simulated")
    with pytest.raises(KinesyncError, match=cause):
        check_study(study, partner="page")


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ({"wiring": "volleyball", "delay": 0.5}, "share a world .* cannot be late"),
        ({"wiring": "tour", "replay": "plain"}, "share a world .* cannot be replayed"),
        ({"wiring": "conversation", "replay": "plain"}, "records no sound"),
    ],
)
def test_a_control_that_cannot_work_is_refused_before_anyone_comes(tmp_path, condition, cause):
    with pytest.raises(KinesyncError, match=rf"study.yaml, line \d+: .*{cause}"):
        check_study(study_of(tmp_path, condition), partner="page")


@pytest.mark.parametrize(
    ("scenario", "late"),
    [
        ("fitness", {"partner_analysis"}),
        ("fitness-duo", {"partner_analysis"}),
        ("reactive", {"camera", "partner"}),
        ("conversation", {"camera", "partner", "hearing"}),
    ],
)
def test_a_delay_lies_on_every_way_from_the_participant_to_the_agent_and_no_other(tmp_path, scenario, late):
    specs = plan_of(study_of(tmp_path, {"wiring": scenario, "delay": 1}), "simulated").specs
    assert {name for name in specs if name.endswith("_late")} == {f"{name}_late" for name in late}
    for name, spec in specs.items():
        sources = set(spec.subscriptions())
        if name in ("decision", "gaze", "body_language"):
            assert not sources & late
        else:
            assert not any(source.endswith("_late") for source in sources)


@pytest.fixture(scope="module")
def following(tmp_path_factory):
    """A study of an agent that only follows, and a recording of its plain condition."""
    folder, follows = (
        tmp_path_factory.mktemp("controls"),
        {"wiring": "wiring.yaml", "set": {"decision.lead": 0}},
    )
    conditions = {"plain": follows, "late": follows | {"delay": 0.5}, "yoked": follows | {"replay": "plain"}}
    study = read_study(write_study(folder, conditions=conditions, simulated={"partner.initiative": 30}))
    return study, simulate(study, "plain", 16)


def synchrony(recording):
    return measure(read_body(recording, "partner"), read_body(recording, "agent"))


def test_a_delay_adds_itself_to_the_lag_and_leaves_the_copy_as_good(following):
    study, plain = following
    prompt, late = synchrony(plain), synchrony(simulate(study, "late", 16))
    assert late.lag - prompt.lag == pytest.approx(0.5, abs=0.03)
    assert late.correlation == pytest.approx(prompt.correlation, abs=0.05)


def test_a_replayed_agent_moves_as_it_did_and_its_coupling_is_still_measured(following):
    study, donor = following
    yoked = simulate(study, "yoked", 12, seed=2, donor=donor, donor_start=2)
    then, now = read_body(donor, "agent"), read_body(yoked, "agent")
    first = np.searchsorted(then.times, now.times[0] + 2 - 0.001)
    assert np.array_equal(now.positions, then.positions[first:][: len(now.times)])
    assert synchrony(yoked).p > 0.05
    live, replayed = ([each.coupling for each in recorded(path, kind=Coupling)] for path in (donor, yoked))
    assert 0 < np.mean(replayed) < np.mean(live) / 2


def test_a_replay_with_nobody_to_replay_says_so(following):
    study, _ = following
    with pytest.raises(KinesyncError, match="nobody has finished 'plain' yet"):
        plan_for(study, study.conditions["yoked"], partner="page")
