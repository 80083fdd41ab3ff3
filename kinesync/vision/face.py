"""Follows one face from picture to picture."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..body.face import MESH_VERTICES
from ..body.joints import Array
from .models import FACE_DETECTOR, FACE_LANDMARKS, load_model
from .network import Detection, Detector, Network, Picture, Region

_MARGIN = 1.5
"""The side of the square that the landmark model expects, in sizes of the face."""
_SEARCH = 2.2
"""The side of the square that is searched for a face, in sides of the hint."""
_REACH, _AGREEMENT = 0.7, 0.09
"""The largest offsets at which a face is still the expected one, and at which its crop still fits."""
_SMALLEST_FACE = 20
"""Pixels."""

_KEPT = list(MESH_VERTICES.values())
_LEFT_EYE, _RIGHT_EYE = MESH_VERTICES["left_eye_outer"], MESH_VERTICES["right_eye_outer"]
# The head's axes rest on vertices that neither speech nor expression moves.
_LEFT_EDGE, _RIGHT_EDGE = [356, 454, 323], [127, 234, 93]
_NOSE = [197, 195, 5, 4]
"""Level with the edges, on a head held upright."""


@dataclass(frozen=True, eq=False)
class FaceSighting:
    """The angles are in degrees from straight at the camera, with the signs of `HeadPose`."""

    yaw: float
    pitch: float
    roll: float
    points: Array
    """(`LANDMARKS`, 3) along the head's left, up and forward, from between the eyes' outer corners."""


class FaceTracker:
    def __init__(self, models: Path | None = None) -> None:
        self._detector = Detector(load_model(FACE_DETECTOR, models), grids=((16, 2), (8, 6)))
        self._network = Network(load_model(FACE_LANDMARKS, models))
        self._followed: Region | None = None

    def track(self, picture: Picture, hint: Region | None = None) -> FaceSighting | None:
        """The face within `hint`, a square about 1.5 times its size; or else the one followed so far."""
        # The landmark model cannot be left to follow alone: once a quick move leaves the face half out of
        # its crop, it goes on fitting a face to hair or neck, as confident as ever.
        expected = hint or self._followed
        found = self._detect_near(picture, expected) if expected else None
        if found is None and hint is None:
            found = max(self._detector.find(picture), key=lambda face: face.size, default=None)
        mesh = None if found is None else self._mesh(picture, self._crop(found))
        self._followed = None if mesh is None else _region_of(mesh)
        return None if mesh is None else _sighting(mesh)

    def _detect_near(self, picture: Picture, expected: Region) -> Detection | None:
        search = replace(expected, side=_SEARCH * expected.side)
        faces = [face for face in self._detector.find(picture, search) if _offset(face, expected) < _REACH]
        return min(faces, key=lambda face: _offset(face, expected), default=None)

    def _crop(self, face: Detection) -> Region:
        """The last picture's landmarks give a steadier crop than the detector's box, while they agree."""
        if self._followed and _offset(face, self._followed) < _AGREEMENT:
            return self._followed
        right_eye, left_eye = face.points[:2]
        across, down = left_eye - right_eye
        return Region(face.centre[0], face.centre[1], _MARGIN * face.size, math.atan2(down, across))

    def _mesh(self, picture: Picture, region: Region) -> Array | None:
        """(468, 3) in pixels: right, down and away."""
        if region.side < _MARGIN * _SMALLEST_FACE:
            return None
        vertices, [presence] = self._network.run(picture, region, (0, 1))
        if presence <= 0:
            return None
        vertices = vertices.reshape(-1, 3) / self._network.size
        return np.column_stack((region.to_picture(vertices[:, :2]), vertices[:, 2] * region.side))


def _offset(face: Detection, region: Region) -> float:
    """From centre to centre, in sides of the region."""
    return math.dist(face.centre, (region.x, region.y)) / region.side


def _region_of(mesh: Array) -> Region:
    across, down, _ = mesh[_LEFT_EYE] - mesh[_RIGHT_EYE]
    angle = math.atan2(down, across)
    axes = Region(0, 0, 1, angle).axes
    upright = mesh[:, :2] @ axes.T
    least, most = upright.min(axis=0), upright.max(axis=0)
    x, y = (least + most) / 2 @ axes
    return Region(x, y, _MARGIN * max(most - least), angle)


def _sighting(mesh: Array) -> FaceSighting:
    mesh = mesh * (1, -1, -1)  # Now a head that faces the camera has its left, up and forward as x, y and z.
    left_edge, right_edge = mesh[_LEFT_EDGE].mean(axis=0), mesh[_RIGHT_EDGE].mean(axis=0)
    left = _unit(left_edge - right_edge)
    up = _unit(np.cross(mesh[_NOSE].mean(axis=0) - (left_edge + right_edge) / 2, left))
    forward = np.cross(left, up)

    eyes = mesh[[_LEFT_EYE, _RIGHT_EYE]]
    points = (mesh[_KEPT] - eyes.mean(axis=0)) @ np.column_stack((left, up, forward)) / math.dist(*eyes)
    return FaceSighting(
        yaw=math.degrees(math.atan2(forward[0], forward[2])),
        pitch=math.degrees(math.atan2(forward[1], math.hypot(forward[0], forward[2]))),
        roll=math.degrees(math.atan2(-left[1], up[1])),
        points=points,
    )


def _unit(vector: Array) -> Array:
    unit: Array = vector / np.linalg.norm(vector)
    return unit
