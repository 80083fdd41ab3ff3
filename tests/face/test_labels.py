import pytest

from kinesync import KinesyncError
from kinesync_modules.analysis.face.labels import read_labels

CLEAN = "start,end,valence,arousal\n0.5,2,-0.25,1\n61.5,63,0.5,0\n"


def read(tmp_path, content, **options):
    path = tmp_path / "labels.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(label.start, label.end, *label.ratings) for label in read_labels(path, **options)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.upper().replace("-", "\N{MINUS SIGN}"),
        "Valence and arousal over time\n,,,\n" + CLEAN.replace("\n", "\n\n") + "70,71,,\n# Rater 2\n",
        'Arousal,Note,Begin Time,End Time,Valence (-1 to 1)\n1,"a\nb",0:00.5,0:02,-.25\n0,,0:01:01.5,1:03,.5',
        "start (ms),end (ms),valence,arousal\n500,2000,-0.25,1\n61500,63000,0.5,0\n",
    ],
)
def test_files_as_people_save_them_read_alike(tmp_path, content):
    assert read(tmp_path, content) == [(0.5, 2, -0.25, 1), (61.5, 63, 0.5, 0)]


def test_a_moment_on_another_scale(tmp_path):
    assert read(tmp_path, "time,valence,arousal\n3,1,7\n", scale=(1, 9)) == [(3, 3, -1, 0.5)]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "there is no header"),
        ("time,valence,arousal\n", 1, "no ratings"),
        ("Study\ntime,valance,arousal\n1,0,0", 2, "Did you mean 'valence'"),
        ("start,valence,arousal\n1,0,0", 1, "'end' is missing"),
        ("time,valence,arousal,Valence\n1,0,0,0", 1, "two columns"),
        ("time (frames),valence,arousal\n1,0,0", 2, "cannot be in 'frames'"),
        (CLEAN + "4,5,7,0", 4, "--scale"),
        (CLEAN + "4,5,happy,0", 4, "not a number"),
        (CLEAN + "4,5,0.5,", 4, "Give both"),
        (CLEAN + "4,5", 4, "ends before"),
        (CLEAN + "inf,5,0,0", 4, "not a number"),
        (CLEAN + "5,4,0,0", 4, "before it starts"),
        (CLEAN + "4,5,0,5,0,5", 4, "decimal points"),
        ('time,valence,arousal,note\n1,0,0,"oh\n2,0,0,\n', 2, "quote"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, content, line, cause):
    with pytest.raises(KinesyncError, match=cause) as raised:
        read(tmp_path, content)
    assert (raised.value.file.name, raised.value.line) == ("labels.csv", line)
