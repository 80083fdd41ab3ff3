"""Study files, and `study check`."""

import re

import pytest

from kinesync import KinesyncError
from kinesync.study.file import read_study
from kinesync.study.wiring import check_study
from tests.in_process import kinesync_here
from tests.study.support import write_study
from tests.support import ROOT

MANUAL = ROOT / "docs/study-files.md"
STUDY = """\
version: 1
title: 2.50
participants: 4
partner: page
blocks: [{duration: 2.5}]
conditions:
  on: &base
    wiring: wiring.yaml
    set:
      decision.lead: 0.5
      decision.anticipate: yes
  off:
    <<: *base
    blocks: {duration: 7, instructions: No}
    delay: 0.25
questionnaires: experience.yaml
closing: [preference.yaml]
outcomes:
  - Coupling
  - experience.Enjoyment
simulated: {partner.noise: 0}
"""


def written(folder, text=STUDY):
    path = write_study(folder)
    path.write_bytes(text.encode())
    return path


def test_text_stays_as_written_and_settings_are_values(tmp_path):
    study = read_study(written(tmp_path).parent)
    on, off = study.conditions["on"], study.conditions["off"]
    assert (study.title, on.blocks[0].duration, off.blocks[0].instructions) == ("2.50", 2.5, "No")
    assert on.settings == off.settings == {"decision.lead": 0.5, "decision.anticipate": True}
    assert study.simulated == {"partner.noise": 0}
    assert study.outcomes == ("coupling", "experience.enjoyment")


def test_a_file_saved_on_windows_reads_like_a_clean_one(tmp_path):
    clean = read_study(written(tmp_path))
    text = STUDY.replace("0.25", "0,25").replace("partner: page", "Partner: Page").replace("\n", "\r\n")
    assert read_study(written(tmp_path, "\ufeff" + text.replace(": experience", ": .\\experience"))) == clean


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("version: 1", "version: 2\nsites: 3", 1, "reads study version 1, not 2"),
        ("participants", "particpants", 3, "Did you mean 'participants'?"),
        ("participants: 4", "participants: 0", 3, "greater than or equal to 1"),
        ("partner: page", "partner: kinnect", 4, "Did you mean 'kinect'?"),
        ("blocks: [{duration: 2.5}]", "", 7, "'on' has no blocks"),
        ("duration: 2.5", "duration: 2 min", 5, "'duration' cannot be '2 min'"),
        ("wiring: wiring.yaml", "wiring: fitnes", 8, "Did you mean 'fitness'?"),
        ("decision.lead: 0.5", "decision.lead: 5", 10, "in the settings of 'decision', 'lead' cannot be 5"),
        ("decision.lead", "decision.leed", 10, "Did you mean 'lead'?"),
        ("decision.lead", "decison.lead", 10, "Did you mean 'decision'?"),
        ("decision.lead", "lead", 10, "there is no parameter 'lead'"),
        ("decision.anticipate: yes", "decision.rules: lost.xml", 11, "lost.xml: no such file"),
        ("decision.anticipate: yes", "agent: {rate: 20}", 11, "write agent.SETTING"),
        ("  off:", "  ON:", 12, "'ON' and 'on' are too alike"),
        ("  off:", "  NA:", 12, "would read 'NA' as a missing value"),
        ("  off:", "  Practice:", 12, "comes before the conditions"),
        ("delay: 0.25", "replay: off", 15, "no condition 'off' with a live agent"),
        ("delay: 0.25", "replay: {condition: on, first: lost.mcap}", 15, "lost.mcap: no such file"),
        ("delay: 0.25", "replay: {condition: on, modules: agnet}", 15, "Did you mean 'agent'?"),
        ("delay: 0.25", "delay: 0.25\n    replay: on", 15, "cannot be late"),
        (": experience.yaml", ": experiance.yaml", 16, "Did you mean 'experience.yaml'?"),
        (": experience.yaml", ": preference.yaml", 16, "asks for a preference"),
        ("partner: page", "design: between", 17, "asks for a preference"),
        ("[preference.yaml]", "[experience.yaml]", 17, "'experience' is used twice"),
        ("Coupling", "copling", 19, "Did you mean 'coupling'?"),
        ("experience.Enjoyment", "experience.enjoy", 20, "Did you mean 'experience.enjoyment'?"),
        ("experience.Enjoyment", "experiance.enjoyment", 20, "Did you mean 'experience'?"),
        ("experience.Enjoyment", "preference.remarks", 20, "is not asked after each condition"),
        ("partner.noise", "partner.nose", 21, "Did you mean 'noise'?"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, line, cause):
    path = written(tmp_path, STUDY.replace(old, new, 1))
    with pytest.raises(KinesyncError) as raised:
        study = read_study(path)
        check_study(study, partner=study.partner)
        check_study(study, partner="simulated")
    assert cause in raised.value.cause
    assert (raised.value.file, raised.value.line) == (path, line)


def test_a_wiring_is_not_taken_for_a_study(tmp_path):
    with pytest.raises(KinesyncError, match="this is a wiring"):
        read_study(write_study(tmp_path).with_name("wiring.yaml"))


def test_check_prints_the_schedule_blind_unless_asked(tmp_path):
    path = write_study(tmp_path, title="Moving", participants=30, blocks=[{"duration": 90}])
    blind = kinesync_here("study", "check", path)
    assert "3 min of blocks and 8 questions" in blind.stdout
    assert [line.split()[0] for line in blind.stdout.splitlines()[-2:]] == ["15", "15"]
    assert not blind.stderr
    assert "leads" not in blind.stdout
    assert " is leads" in kinesync_here("study", "check", path, "--unblind").stdout


def test_check_warns_of_an_unfilled_square_and_of_conditions_that_cannot_work(tmp_path):
    plain = {"wiring": "wiring.yaml"}
    conditions = {"a": plain, "b": dict(plain), "c": plain | {"replay": "a"}}
    warnings = kinesync_here("study", "check", write_study(tmp_path, participants=20, conditions=conditions))
    assert "does not fill the 6 orders evenly. Take 18 or 24." in warnings.stderr
    assert "'a' and 'b' do not differ" in warnings.stderr
    assert "'c' cannot run until somebody else has finished 'a'" in warnings.stderr


def test_the_study_and_questionnaire_of_the_manual_are_valid(tmp_path):
    study, _delay, questionnaire = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    path = write_study(tmp_path, experience=questionnaire)
    path.write_text(study.replace(", first: pilot.mcap", ""))
    assert "is fine: 3 conditions" in kinesync_here("study", "check", path).stdout
