"""`kinesync expression`, on schematic faces."""

import json
import shutil

import numpy as np
import pytest
from sklearn.svm import SVR

from kinesync import KinesyncError
from kinesync.cli import main
from kinesync.messages import Face
from kinesync.testing import Harness
from kinesync_modules.analysis.face.examples import Example, read_examples
from kinesync_modules.analysis.face.expression import CUES, load_model, save_model
from kinesync_modules.analysis.face.fitting import fit, validate
from kinesync_modules.analysis.face.module import FaceAnalysis
from tests.face.faces import face, landmarks, record, record_study


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    record_study(folder)
    return folder


@pytest.fixture
def study(original, tmp_path):
    return shutil.copytree(original, tmp_path / "study")


def run(study, *more):
    return main(["expression", str(study), *map(str, more), "-o", str(study / "model.json")])


def noise(rng, people=3):
    return [
        Example(str(n % people), rng.normal(0, 0.03, len(CUES)), tuple(rng.uniform(-1, 1, 2)))
        for n in range(90)
    ]


def test_a_fitted_model_rates_a_stranger_as_its_raters_would(study, capsys):
    assert run(study) == 0
    printed = capsys.readouterr().out
    assert "of 3 people" in printed
    assert "Do not rely" not in printed

    harness = Harness(FaceAnalysis, {"expression": study / "model.json"})
    for points in [face(person=9)] * 30 + [face(smile=0.8, brows=(0.8, 0.8), person=9)] * 8:
        harness.advance(0.1)
        harness.send("face", landmarks(points))
    last = harness.published(Face)[-1]
    assert (last.valence, last.arousal) == pytest.approx((-0.8, 0.8), abs=0.2)

    assert run(study) == 2
    assert "already exists" in capsys.readouterr().err


def test_numpy_gives_what_scikit_learn_would(tmp_path):
    rng = np.random.default_rng(0)
    examples, fresh = noise(rng), rng.normal(0, 0.03, (10, len(CUES)))
    save_model(fit(examples), tmp_path / "model.json")
    model = load_model(tmp_path / "model.json")
    cues, arousal = np.array([each.cues for each in examples]), [each.ratings[1] for each in examples]
    expected = SVR(gamma=1).fit(cues / model.widths, arousal).predict(fresh / model.widths)
    assert [model(each)[1] for each in fresh] == pytest.approx(expected, abs=0.01)


def test_ratings_that_only_tell_people_apart_are_called_out():
    rng = np.random.default_rng(0)
    people = noise(rng, people=90)[:40]
    examples = [each._replace(cues=each.cues + rng.normal(0, 0.001, len(CUES))) for each in people * 4]
    assert sum("Do not rely" in line for line in validate(examples).describe()) == 2


def test_ratings_that_never_vary_give_a_model_all_the_same(tmp_path):
    examples = [each._replace(ratings=(0.5, 0)) for each in noise(np.random.default_rng(0))]
    save_model(fit(examples), tmp_path / "model.json")
    assert load_model(tmp_path / "model.json")(np.zeros(len(CUES))) == pytest.approx((0.5, 0), abs=0.01)


def test_labels_choose_among_faces_and_skip_the_unseen(tmp_path, caplog):
    record(tmp_path / "two.mcap", ((n / 10, landmarks(body=b)) for n in range(20) for b in ("ada", "bo")))
    (tmp_path / "two.csv").write_text("time,valence,arousal\n1,0,0\n")
    with pytest.raises(KinesyncError, match="line 2: several faces"):
        read_examples(tmp_path / "two.mcap", (-1, 1))
    (tmp_path / "two.csv").write_text("time,valence,arousal,body,person\n9,0,0,bo,B\n1.03,0,1,bo,\n")
    [example] = read_examples(tmp_path / "two.mcap", (-1, 1))
    assert (example.person, example.ratings) == ("b", (0, 1))
    assert "left out 1 of 2 labels, from line 2" in caplog.text


def _one_person(study):
    for path in study.glob("*.csv"):
        path.write_text("time,valence,arousal,person\n1,0,0,Ada\n")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda study: (study / "p1.csv").unlink(), "p1.mcap: it has no labels"),
        (lambda study: (study / "p1.csv").write_text("time,valence,arousal\n2500,0,0"), "no label falls"),
        (lambda study: record(study / "p1.mcap", []), "no face is seen"),
        (lambda study: (study / "p1.mcap").write_text("hello"), "not a Kinesync recording"),
        (lambda study: (study / "p1.mp4").touch(), "share its labels"),
        (_one_person, "all one person's"),
    ],
)
def test_a_spoilt_study_is_refused(study, capsys, spoil, cause):
    spoil(study)
    assert run(study) == 2
    assert cause in capsys.readouterr().err
    assert not (study / "model.json").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "later version"),
        ({"kind": "pack"}, "not an expression model"),
        ({"weights": [[1, 2]]}, "damaged"),
        ({"widths": [0] * len(CUES)}, "damaged"),
        ({"intercepts": [None, 0]}, "damaged"),
    ],
)
def test_a_bad_model_is_refused(tmp_path, change, cause):
    path = tmp_path / "model.json"
    save_model(fit(noise(np.random.default_rng(0))), path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(KinesyncError, match=cause):
        Harness(FaceAnalysis, {"expression": path})
