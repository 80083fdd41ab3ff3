"""Reads a scene file into the `Scene` message."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from ..errors import KinesyncError
from ..extras import require_extra
from ..formats.images import LARGEST_IMAGE, read_image
from ..formats.yaml_document import YamlDocument
from ..messages import Position, Scene, Spot
from ..schema import fold
from . import scene_format as written
from .geometry import Point, ahead, point, sights, solids

_ACCESS = 0.62
"""Metres in front of a seat's middle."""
_EYE_LEVEL = 1.5
_MOST_SEATS = 200
_OUTSIDE = 0.05
"""Metres beyond the floor's edge at which a thing's middle may still be."""
_MOST_WALLS = 1000
"""Straight pieces. Planning a route through many more would stall the world."""


def load_scene(path: Path) -> Scene:
    require_extra("world", "A scene")
    document = YamlDocument.read(path)
    file = document.validate(written.SceneFile)
    scene = Scene(
        title=file.title,
        floor=map(_spot, file.floor),
        floor_colour=file.floor_colour,
        entrance=_spot(file.entrance.at),
        entrance_facing=file.entrance.facing,
        walls=(piece for wall in file.walls for piece in _walls(wall)),
        obstacles=(_obstacle(*named) for named in file.obstacles.items()),
        pictures=_pictures(file.pictures, document),
        seats=(_seat(*named) for named in _all_seats(file, document)),
        court=_court(file.court) if file.court else None,
    )
    things = {fold(name): sight for name, sight in sights(scene).items()}
    for name, place in file.places.items():
        x, y, z = place.sight or things.get(fold(name), (place.at[0], _EYE_LEVEL, place.at[1]))
        scene.places.add(name=name, at=_spot(place.at), facing=place.facing, sight=Position(x=x, y=y, z=z))
    _check_layout(scene, document)
    return scene


def _spot(at: Point) -> Spot:
    return Spot(x=at[0], z=at[1])


def _walls(wall: written.Wall) -> Iterator[Scene.Wall]:
    for start, end in pairwise(map(_spot, wall.along)):
        yield Scene.Wall(
            start=start, end=end, height=wall.height, thickness=wall.thickness, colour=wall.colour
        )


def _obstacle(name: str, obstacle: written.Obstacle) -> Scene.Obstacle:
    width, depth, height = obstacle.size
    looks = obstacle.model_dump(include={"kind", "facing", "colour"})
    return Scene.Obstacle(name=name, at=_spot(obstacle.at), width=width, depth=depth, height=height, **looks)


def _court(court: written.Court) -> Scene.Court:
    width, length = court.size
    return Scene.Court(width=width, length=length, net_height=court.net_height, colour=court.colour)


def _all_seats(file: written.SceneFile, document: YamlDocument) -> Iterator[tuple[str, written.Seat]]:
    """A row's are numbered from the sitters' right."""
    yield from file.seats.items()
    names = set(map(fold, file.seats))
    for name, row in file.rows.items():
        for index in range(row.count):
            seat = f"{name} {index + 1}"
            if fold(seat) in names:
                raise document.error(("rows", name), f"'{seat}' is also under 'seats'. Rename one.")
            names.add(fold(seat))
            at = ahead(row.at, row.facing, 0, row.spacing * (index - (row.count - 1) / 2))
            yield seat, row.model_copy(update={"at": at})
        if len(names) > _MOST_SEATS:
            raise document.error(("rows", name), f"that makes over {_MOST_SEATS} seats. Use fewer.")


def _seat(name: str, seat: written.Seat) -> Scene.Seat:
    access = seat.access or ahead(seat.at, seat.facing, _ACCESS)
    looks = seat.model_dump(include={"kind", "facing", "height", "colour"})
    return Scene.Seat(name=name, at=_spot(seat.at), access=_spot(access), **looks)


def _pictures(pictures: dict[str, written.Picture], document: YamlDocument) -> Iterator[Scene.Picture]:
    room = LARGEST_IMAGE
    for name, picture in pictures.items():
        try:
            image = _read_image(document.path.parent, picture.image, room) if picture.image else b""
        except KinesyncError as error:
            raise document.error(("pictures", name, "image"), str(error)) from None
        room -= len(image)
        (x, y, z), (width, height) = picture.at, picture.size
        looks = picture.model_dump(include={"facing", "title", "style", "colours"})
        at = Position(x=x, y=y, z=z)
        yield Scene.Picture(name=name, at=at, width=width, height=height, image=image, **looks)


def _read_image(folder: Path, name: str, room: int) -> bytes:
    path = folder / name.replace("\\", "/")  # A scene written on Windows should open anywhere.
    if len(image := read_image(path)) > room:
        raise KinesyncError(
            f"a scene's images may have {LARGEST_IMAGE / 1e6:.0f} MB in all. Shrink some.", path
        )
    return image


def _check_layout(scene: Scene, document: YamlDocument) -> None:
    import shapely

    if len(scene.walls) > _MOST_WALLS:
        raise document.error(("walls",), f"the walls have over {_MOST_WALLS} straight pieces. Use fewer.")
    floor = shapely.Polygon(map(point, scene.floor))
    if not floor.is_valid:
        raise document.error(("floor",), "the floor's edge crosses itself. List its corners in order.")
    entrance = shapely.Point(point(scene.entrance))
    if not floor.contains(entrance):
        raise document.error(("entrance",), "the entrance is not on the floor. Move it.")
    if any(shapely.Polygon(outline).intersects(entrance) for outline in solids(scene)):
        raise document.error(("entrance",), "the entrance is inside a wall or a piece of furniture. Move it.")
    for key, things in (("obstacles", scene.obstacles), ("pictures", scene.pictures), ("seats", scene.seats)):
        for thing in things:
            if not floor.dwithin(shapely.Point(point(thing.at)), _OUTSIDE):
                is_written = (key, fold(thing.name)) in document.lines
                where = (key, thing.name) if is_written else ("rows", thing.name.rpartition(" ")[0])
                raise document.error(where, f"'{thing.name}' is outside the room. Move it.")
    seats = {fold(seat.name) for seat in scene.seats}
    if twice := next((place.name for place in scene.places if fold(place.name) in seats), None):
        raise document.error(("places", twice), f"'{twice}' is also a seat. Rename one.")
