import pytest

pytest.importorskip("pyrvo", reason="needs the world extra")
pytest.importorskip("shapely", reason="needs the world extra")

from kinesync.messages import Presence
from tests.world.navigating import DONE, FAILED, Place, at, speed


@pytest.fixture
def hall(tmp_path):
    hall = Place(tmp_path)
    hall.announce("ann", "bo")
    return hall


def test_a_body_backs_up_to_its_seat_and_takes_time_to_sit_and_to_rise(hall):
    assert hall.run("ann", "sit", "Blue") == DONE
    seat = hall["ann"].seat
    assert (seat.x, seat.y, seat.z) == (6, 0.5, 1)
    assert at(hall["ann"]) == pytest.approx((5.6, 1), abs=0.03)
    assert hall["ann"].facing == pytest.approx(-90, abs=3)
    sitting = [where for where in hall.track("ann") if where.HasField("seat")]
    assert not any(map(speed, sitting))
    assert sum(where.progress != DONE for where in sitting) / 20 == pytest.approx(1.3, abs=0.11)

    ordered = hall.harness.now
    assert hall.run("ann", "stand") == DONE
    assert not any(where.HasField("seat") for where in hall.track("ann", ordered + 0.01))
    assert next(where for where in hall.track("ann", ordered) if speed(where)).envelope.time > ordered + 1.25
    assert hall.states("blue") == [("free", ""), ("assigned", "ann"), ("occupied", "ann"), ("free", "")]


def test_of_two_who_want_one_seat_the_first_gets_it(hall):
    hall.order("ann", "sit", "red")
    assert hall.run("bo", "sit", "red") == FAILED
    assert hall.run("bo", "sit", spot=(6, 0)) == DONE
    assert hall["bo"].seat.z == 1
    hall.announce("cy")
    assert hall.run("cy", "sit") == FAILED


def test_a_seat_is_freed_by_leaving_or_by_a_change_of_mind(hall):
    hall.order("ann", "sit", "red")
    hall.order("bo", "sit", "blue")
    hall.advance(1)
    hall.announce("ann", status=Presence.STATUS_GONE)
    hall.order("bo", "go", "side")
    hall.advance(0.1)
    assert hall.states("red")[1:] == [("assigned", "ann"), ("free", "")]
    assert hall.states("blue")[1:] == [("assigned", "bo"), ("free", "")]


def test_whoever_stands_at_the_access_point_makes_way(hall):
    assert hall.run("bo", "go", "red") == DONE
    assert hall.run("ann", "sit", "red") == DONE


def test_a_drive_stands_a_sitter_up_but_does_not_move_another(hall):
    hall.run("ann", "sit", "red")
    sat = at(hall["ann"])
    hall.run("bo", "go", spot=(4, 0), facing=90)
    hall.drive("bo", 3, forward=1)
    assert at(hall["ann"]) == sat
    hall.run("bo", "go", "side")
    hall.drive("ann", 3, forward=1)
    assert not hall["ann"].HasField("seat")
    assert hall["ann"].x < 4.5


def test_a_seat_behind_a_table_is_passed_over(tmp_path):
    scene = """
floor: [8, 8]
entrance: {at: [0, 3]}
obstacles: {table: {at: [0, 0.7]}}
seats: {blocked: {at: [0, 0]}, open: {at: [3, -3]}}
"""
    room = Place(tmp_path, scene)
    room.announce("ann")
    assert room.run("ann", "sit", "blocked") == FAILED
    assert room.run("ann", "sit") == DONE
    assert room["ann"].seat.x == 3


def test_rows_fill_from_the_aisle_and_empty_from_the_wall(tmp_path):
    seats = [f"s{row}{x}: {{at: [{3.7 - 0.6 * x}, {1.3 * row}]}}" for row in range(3) for x in range(4)]
    rows = Place(tmp_path, f"floor: [8, 8]\nentrance: {{at: [-2, 0]}}\nseats: {{{', '.join(seats)}}}")
    rows.announce(*"abcd")
    for body, seat in zip("abcd", ("s13", "s12", "s11", "s10"), strict=True):
        assert rows.run(body, "sit", seat) == DONE
    assert rows.run("d", "go", spot=(-2, 0)) == DONE
