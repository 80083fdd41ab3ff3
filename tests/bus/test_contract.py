import math

import pytest

from kinesync.bus.contract import parse
from kinesync.messages import Ball, Drive, Engagement, Errand, Question, Stroke, Touch, Whereabouts


@pytest.mark.parametrize("number", [math.nan, math.inf])
@pytest.mark.parametrize(
    "make",
    [
        lambda number: Errand(spot={"x": number}),
        lambda number: Errand(facing=number),
        lambda number: Drive(view={"y": number}),
        lambda number: Engagement(level=number),
        lambda number: Whereabouts(velocity_z=number),
        lambda number: Whereabouts(seat={"y": number}),
        lambda number: Ball(x=number),
        lambda number: Stroke(aim={"z": number}),
        lambda number: Touch(at={"x": number}),
        lambda number: Question(remaining=number),
    ],
)
def test_a_worlds_message_reaches_no_module_unless_its_numbers_are_finite(make, number):
    good, bad = make(1.0), make(number)
    assert parse(type(good), good.SerializeToString()) == good
    assert parse(type(bad), bad.SerializeToString()) is None
