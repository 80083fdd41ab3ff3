import pytest

from kinesync import KinesyncError
from kinesync.world import load_scene
from kinesync.world.geometry import point
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("world")

ROOM = "floor: [6, 4]\nentrance: {at: [0, 1]}\n"


def load(folder, text):
    (folder / "scene.yaml").write_text(text)
    return load_scene(folder / "scene.yaml")


def test_a_seat_is_reached_from_its_front(tmp_path):
    scene = load(tmp_path, ROOM + "Seats: {1: {At: [2, 0], facing: -90, colour: RED}}")
    assert scene.seats[0].name == "1"
    assert point(scene.seats[0].access) == pytest.approx((1.38, 0), abs=1e-6)
    assert sorted(map(point, scene.floor)) == [(-3, -2), (-3, 2), (3, -2), (3, 2)]


def test_a_row_is_numbered_from_its_sitters_right(tmp_path):
    scene = load(tmp_path, ROOM + "rows: {A: {at: [0, -1], facing: 180, count: 3, spacing: 1}}")
    assert [(seat.name, round(seat.at.x)) for seat in scene.seats] == [("A 1", 1), ("A 2", 0), ("A 3", -1)]


def test_a_picture_carries_its_image_from_beside_the_scene(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/a.png").write_bytes(image := (ROOT / "docs/images/wiring.png").read_bytes())
    scene = load(tmp_path, ROOM + "pictures: {a: {at: [0, 1, 0], image: art\\a.png}}")
    assert scene.pictures[0].image == image


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (ROOM + "obstacles:\n  a: {at: [0, 1]}", 2, "inside a wall or a piece of furniture"),
        ("floor: [6, 4]\nentrance: {at: [9, 1]}", 2, "not on the floor"),
        ("entrance: {at: [0, 1]}\nfloor: [[0, 0], [4, 4], [4, 0], [0, 4]]", 2, "crosses itself"),
        (ROOM + "obstacles:\n  a: {at: [2, 1], kind: tabel}", 4, "'table'"),
        (ROOM + "obstacles:\n  a: {at: [2, 1], colour: gren}", 4, "'green'"),
        (ROOM + "floor_colour: #102030", 3, "needs quotes"),
        (ROOM + "places:\n  a: {at: [1,5, 2]}", 4, "2 numbers"),
        (ROOM + "places:\n  a: {at: [.nan, 2]}", 4, "finite"),
        (ROOM + "places:\n  a: {at: [1, 1]}\n  A: {at: [2, 1]}", 3, "but for case"),
        (ROOM + "seats: {a: {at: [2, 0]}}\nplaces:\n  A: {at: [2, 1]}", 5, "also a seat"),
        (ROOM + "pictures:\n  a: {at: [0, 1, 0], image: lost.png}", 4, "no such file"),
        (ROOM + "pictures:\n  a: {at: [0, 1, 0], image: scene.yaml}", 4, "not a JPEG"),
        (ROOM + f"walls: [&w {{along: {[[2, 0], [2, 1]] * 50}}}{', *w' * 10}]", 3, "straight pieces"),
        (ROOM + "obstacles:\n  a: {at: [-34, 1]}", 4, "outside the room"),
        (ROOM + "obstacles:\n  a: {at: [2, 1], colour: #ff0000}\n  b: {at: [1, 1]}", 5, "in quotes"),
        ("floor: [800, 600]\nentrance: {at: [0, 1]}", 1, "in metres"),
        (ROOM + "seats: {a 1: {at: [2, 0]}}\nrows:\n  A: {at: [0, -1], count: 2}", 5, "also under 'seats'"),
        (ROOM + "rows:\n  A: {at: [0, -1], count: 20}", 4, "outside the room"),
        (ROOM + "version: 2", 3, "version"),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, text, line, words):
    with pytest.raises(KinesyncError, match=words) as raised:
        load(tmp_path, text)
    assert raised.value.line == line
