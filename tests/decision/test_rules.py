import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from kinesync import KinesyncError
from kinesync.scenarios import locate
from kinesync_modules.decision import Parameter
from kinesync_modules.decision.rules import Vocabulary
from kinesync_modules.decision.rules_file import SCHEMA, read_rules

VOCABULARY = Vocabulary(
    {"coupling": None, "partner.speed": None, "mode": ("co_regulation", "innovation")},
    {"speed": Parameter(1, 0.3, 2)},
    shares=("coupling",),
)
CLEAN = """\
<?xml version="1.0" encoding="UTF-8"?>
<rules version="1" every="1">
  <rule name="hurry" weight="2">
    <when variable="coupling" above="0.8" for="3"/>
    <when variable="mode" is-not="innovation"/>
    <add parameter="speed" value="0.5"/>
  </rule>
</rules>
"""
HIGH, LOW = {"coupling": 0.9, "mode": "co_regulation"}, {"coupling": 0.1, "mode": "co_regulation"}


def speeds(tmp_path, content, seconds, highest=1e9):
    """The parameter after each second, given the variables in each."""
    (tmp_path / "rules.xml").write_bytes(content if isinstance(content, bytes) else content.encode())
    rules, speed, rng = (
        read_rules(tmp_path / "rules.xml", VOCABULARY),
        Parameter(1, 0, highest),
        np.random.default_rng(0),
    )
    history = []
    for second, variables in enumerate(seconds):
        for tenth in range(10):
            rules.step(second + tenth / 10, variables, {"speed": speed}, rng)
        history.append(speed.value)
    return history


def test_a_condition_must_have_held_without_a_break(tmp_path):
    assert speeds(tmp_path, CLEAN, [HIGH] * 2 + [LOW] + [HIGH] * 5) == [1, 1, 1, 1, 1, 1, 1.5, 2]
    assert speeds(tmp_path, CLEAN, [HIGH | {"mode": "innovation"}] * 5 + [HIGH])[-2:] == [1, 1.5]


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ('<set parameter="speed" value="3"/>', [3, 3, 3]),
        ('<multiply parameter="speed" value="2"/>', [2, 4, 5]),
        ('<approach parameter="speed" variable="partner.speed" value="0.5"/>', [2, 2, 2.5]),
    ],
)
def test_actions_change_a_parameter_within_its_bounds(tmp_path, action, expected):
    seconds = [{"partner.speed": 3}, {}, {"partner.speed": 3}]
    assert speeds(tmp_path, f"<rules><rule>{action}</rule></rules>", seconds, highest=5) == expected


@pytest.mark.parametrize(
    ("amount", "beyond"),
    [('value="9"', ["9"]), ('value="0.1" upto="1"', ["0.1"]), ('value="0.3" upto="2"', [])],
)
def test_setting_a_parameter_beyond_its_bounds_gets_a_warning(tmp_path, caplog, amount, beyond):
    speeds(tmp_path, f'<rules><rule>\n<set parameter="speed" {amount}/></rule></rules>', [])
    start = f"{tmp_path / 'rules.xml'}, line 2: 'speed' is kept between 0.3 and 2, so it will never be"
    assert caplog.messages == [f"{start} {value}." for value in beyond]


def test_one_rule_is_drawn_by_weight_and_its_amount_from_its_span(tmp_path):
    rules = """<rules>
      <rule weight="3"><set parameter="speed" value="10" upto="20"/></rule>
      <rule><set parameter="speed" value="1"/></rule>
      <rule weight="0"><set parameter="speed" value="0"/></rule>
    </rules>"""
    drawn = np.array(speeds(tmp_path, rules, [{}] * 1000))
    assert ((drawn == 1) | ((drawn >= 10) & (drawn <= 20))).all()
    assert np.mean(drawn >= 10) == pytest.approx(0.75, abs=0.04)
    assert drawn[drawn >= 10].std() == pytest.approx(10 / np.sqrt(12), rel=0.1)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "complaint"),
    [
        ('version="1" ', 'version="2" ', 2, "Upgrade"),
        ('every="1"', 'every="0"', 2, "greater than"),
        ("</rule>", "</rul>", 7, "not valid XML"),
        ("<when", "<wehn", 4, "Did you mean 'when'?"),
        ("above", "abov", 4, "Did you mean 'above'?"),
        ('"coupling"', '"copling"', 4, "Did you mean 'coupling'?"),
        ('"0.8"', '"high"', 4, "not a number"),
        ('"0.8"', '"80"', 4, "For 80 %, write 0.8."),
        ('above="0.8"', 'below="-1"', 4, "from 0 to 1"),
        ('"0.8"', '"NaN"', 4, "NaN"),
        ('"0.8"', '"0.8" below="0.2"', 4, "Swap them"),
        ('above="0.8"', 'is="0.8"', 4, "Test it with 'above' or 'below'"),
        ('"innovation"', '"inovation"', 5, "Did you mean 'innovation'?"),
        ('"speed"', '"sped"', 6, "Did you mean 'speed'?"),
        (' value="0.5"', "", 6, "'value' is missing"),
        ('<add parameter="speed" value="0.5"/>', "", 3, "does nothing"),
        ('weight="2"', 'weight="-1"', 3, "less than the minimum"),
        ("<rules ", '<!DOCTYPE rules [<!ENTITY a "b">]>\n<rules ', 2, "DTD"),
        ("</rule>", "<a>" * 40 + "</a>" * 40 + "</rule>", 7, "32 levels"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_gets_its_file_line_cause_and_mend(tmp_path, right, wrong, line, complaint):
    with pytest.raises(KinesyncError) as caught:
        speeds(tmp_path, CLEAN.replace(right, wrong, 1), [])
    assert str(caught.value).startswith(f"{tmp_path / 'rules.xml'}, line {line}: ")
    assert complaint in str(caught.value)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("hurry", "dépêche").encode("cp1252"),
        "\r\n" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("0.", "0,"),
        CLEAN.upper(),
        "My rules\n\n" + CLEAN,
    ],
    ids=["BOM", "UTF-16", "Windows-1252", "blank lines", "decimal commas", "capitals", "title"],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, content):
    assert speeds(tmp_path, content, [HIGH] * 5) == [1, 1, 1, 1.5, 2]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text('<>/="&;!-? \n0a.', max_size=4))
def test_no_typo_gives_a_traceback(tmp_path, position, length, typed):
    try:
        assert np.isfinite(
            speeds(tmp_path, CLEAN[:position] + typed + CLEAN[position + length :], [HIGH] * 5)
        ).all()
    except KinesyncError as error:
        assert error.line


def test_the_shipped_rules_pass_the_published_schema_as_they_stand():
    etree.XMLSchema(etree.parse(SCHEMA)).assertValid(etree.parse(locate("built-in", "fitness/rules.xml")))
