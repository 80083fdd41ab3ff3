import pytest

from kinesync import KinesyncError
from kinesync.sweep.grid import Axis, Grid


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("0:1:0.25", ["0", "0.25", "0.5", "0.75", "1"]),
        ("0:0.3:0.1", ["0", "0.1", "0.2", "0.3"]),
        ("20:-5:-10", ["20", "10", "0"]),
        ("0, 1:2:1, 5", ["0", "1", "2", "5"]),
        ("mirror,same", ["mirror", "same"]),
        ("[0, 1],{a: 1, b: 2}", ["[0, 1]", "{a: 1, b: 2}"]),
        ("'a,b',it's,Jo's", ["'a,b'", "it's", "Jo's"]),
        (r"C:\takes\a.bvh,1,true", [r"C:\takes\a.bvh", "1", "true"]),
    ],
)
def test_values_are_listed_or_stepped(written, values):
    assert list(Axis.parse(f"x={written}").values) == values


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["x"], "write MODULE.SETTING="),
        (["x=1,,2"], "a value is missing"),
        (["x=0:1"], "not a range"),
        (["x=0:1:0,25"], "never lead"),
        (["x=1:0:0.5"], "never lead"),
        (["x=0:0.1:1"], "in that order"),
        (["x=0,1,0,2"], "write 0.5 with a point"),
        (["x=1,1.0"], "given twice"),
        (["x=0:1:1e-30"], "Use larger steps"),
        (["x=1:2000:1", "y=1:2000:1"], "over the limit"),
        (["x=1", "X=2"], "varied twice"),
    ],
)
def test_a_grid_that_cannot_be_meant_is_refused(flags, cause):
    with pytest.raises(KinesyncError, match=cause):
        Grid.parse(flags, seeds=1)
