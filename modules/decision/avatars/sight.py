"""Where a visitor looks in the world, from the best sign that there is."""

from math import atan2, hypot, radians

from kinesync.animation.spatial import ORIGIN, Quaternion, Vector, about_y, from_angles, multiply, place
from kinesync.latest import Latest
from kinesync.messages import Drive, Gaze, HeadPose, Headset, Position
from kinesync.world.placed import pose_of

from ..gaze import Eyeline
from ..gaze.eyeline import AHEAD


class Sight:
    def __init__(self, body: str) -> None:
        self.view = Latest[Vector](2.0)
        self.page_headset = Latest[tuple[Vector, Quaternion]](0.5)
        self._room_headset = Latest[Quaternion](0.5)
        self._body = body
        self._is_hidden = False

    def notice(self, sign: Drive | Headset, now: float) -> None:
        if isinstance(sign, Drive):
            # A hidden page is hardly run at all, so this holds until it says otherwise.
            self._is_hidden = sign.hidden
            if any(view := (sign.view.x, sign.view.y, sign.view.z)):
                self.view.put(view, now)
        elif (pose := pose_of(sign.head)) and sign.in_world:
            self.page_headset.put(pose, now)
        elif pose:
            self._room_headset.put(pose[1], now)

    def headset(self, own: Eyeline, facing: float, now: float) -> tuple[Vector, Quaternion] | None:
        """In the world. A tracker's room goes along with the avatar, whose front is the room's +Z."""
        if pose := self.page_headset.get(now):
            return pose
        in_room = self._room_headset.get(now)
        return in_room and (own.origin, multiply(about_y(facing), in_room))

    def gaze(
        self, own: Eyeline, facing: float, face: HeadPose | None, eyes: Quaternion | None, now: float
    ) -> Gaze:
        """`facing` is the avatar's, in radians. `face` and `eyes` are the person's, if they are tracked."""
        view, origin = self.view.get(now), own.origin
        if headset := self.headset(own, facing, now):
            basis, (origin, head) = Gaze.BASIS_HEAD, headset
        elif self._is_hidden:
            return Gaze(body=self._body, basis=Gaze.BASIS_VIEW, in_world=True)
        elif face:
            turn = from_angles(radians(-face.pitch), 0.0, radians(face.yaw))
            basis, head = Gaze.BASIS_HEAD, multiply(towards(view) if view else about_y(facing), turn)
        elif view:
            basis, head = Gaze.BASIS_VIEW, towards(view)
        else:
            basis, head = Gaze.BASIS_UNSPECIFIED, own.head
        in_head = place(ORIGIN, eyes, AHEAD) if eyes else AHEAD
        return Gaze(
            body=self._body,
            basis=Gaze.BASIS_EYES if eyes else basis,
            valid=True,
            in_world=True,
            gaze=_position(in_head),
            origin=_position(origin),
            direction=_position(place(ORIGIN, head, in_head)),
        )


def towards(direction: Vector) -> Quaternion:
    """From straight ahead, without a tilt."""
    x, y, z = direction
    return from_angles(-atan2(y, hypot(x, z)), 0.0, atan2(x, z))


def _position(vector: Vector) -> Position:
    return Position(x=vector[0], y=vector[1], z=vector[2])
