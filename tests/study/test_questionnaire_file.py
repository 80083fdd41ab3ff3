"""Questionnaire files, as people write them."""

import pytest

from kinesync import KinesyncError
from kinesync.study.questionnaire_file import read_questionnaire


def read(folder, *items, scale="scale: 5", name="mood.yaml"):
    """The first item is on line 4."""
    path = folder / name
    path.write_text("\n  ".join([f"title: Mood\n{scale}\nitems:", *items]), "utf-8")
    return read_questionnaire(path)


@pytest.mark.parametrize(
    ("scale", "labels"),
    [
        ("3", ("", "", "")),
        ("[No, Maybe, Yes]", ("No", "Maybe", "Yes")),
        ("[-1, 0, +1]", ("-1", "0", "+1")),
        ("[Low, ~, '', High]", ("Low", "", "", "High")),
        ("{points: 4, anchors: [Low, High]}", ("Low", "", "", "High")),
        ("{Points: 5, Anchors: [Low, Fair, High]}", ("Low", "", "Fair", "", "High")),
    ],
)
def test_anchors_are_spread_over_the_points(tmp_path, scale, labels):
    shared, own = read(tmp_path, "a: Calm", "b: {text: Glad, scale: 2}", scale=f"scale: {scale}").items
    assert (shared.kind, shared.text, shared.options, own.options) == ("likert", "Calm", labels, ("", ""))


def test_words_and_numbers_stay_as_written(tmp_path):
    options = ["Yes", "no", "1", "2.50", "010", "1:30", "1_000", "2024-01-01", "=1+1", "<b>"]
    (item,) = read(tmp_path, f"on: {{text: 1.10, options: [{', '.join(options)}], optional: yes}}").items
    assert (item.name, item.text, item.kind, item.optional) == ("on", "1.10", "choice", True)
    assert list(item.options) == options


def test_it_is_named_after_its_file_as_a_column_can_be(tmp_path):
    assert read(tmp_path, "a: Calm", name="my mood.v2.yaml").name == "my_mood_v2"


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("calm: Again", "'calm' is given twice"),
        ("Calm: Again", "'Calm' and 'calm' are too alike"),
        ("b: {text: B, subscale: calm}", "'calm' is used twice, and each item and subscale is a column"),
        ("b: {text: B, subscale: Ease}", "'Ease' and 'ease' are too alike"),
        ("b: {text: B, subscale: ease, scale: 7}", "'b' has 7 points and 'calm' 5"),
        ("a.b: B", "'a.b' cannot name a column"),
        ("b: {text: B, reverse: true}", "Did you mean 'reversed'?"),
        ("b: {text: Well, then}", "in quotes"),
        ("b: {text: Why?, kind: text}", "question mark in quotes"),
        ("b: {text: B, kind: lickert}", "Did you mean 'likert'?"),
        ("b: {text: B, kind: text, reversed: true}", "'reversed' is for likert items"),
        ("b: {text: B, options: [One]}", "offers no choice"),
        ("b: {text: B, options: [None, Some]}", "would read 'None' as a missing value"),
        ("b: {text: B, options: [Yes, yes]}", "too alike"),
        ("b: {text: B, scale: {points: 4, anchors: [a, b, c]}}", "3 anchors do not spread evenly over 4"),
        ("b: {text: B, scale: 1}", "greater than or equal to 2"),
        ("b: {subscale: ease}", "'text' is missing"),
        ("b:", "'b' is empty"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, item, cause):
    with pytest.raises(KinesyncError) as raised:
        read(tmp_path, "calm: {text: Calm, subscale: ease}", item)
    assert cause in raised.value.cause
    assert (raised.value.file.name, raised.value.line) == ("mood.yaml", 5)


def test_a_rating_needs_a_scale(tmp_path):
    with pytest.raises(KinesyncError, match="line 4: 'a' has no scale"):
        read(tmp_path, "a: Calm", scale="")


def test_a_newer_file_is_refused_for_its_version_and_not_for_its_keys(tmp_path):
    with pytest.raises(KinesyncError, match="line 2: this Kinesync reads questionnaire version 1, not 2"):
        read(tmp_path, "a: {slider: true}", scale="version: 2")
