"""The volume of the free joints' convex hull. With so few points, trying every triangle is quickest."""

from itertools import combinations

import numpy as np

from kinesync.body.joints import Array

from .anatomy import FREE_JOINTS

_POINTS = len(FREE_JOINTS)
_TRIANGLES: list[tuple[int, ...]] = list(combinations(range(_POINTS), 3))
_TRIANGLE_CELLS = np.ravel_multi_index(tuple(np.transpose(_TRIANGLES)), (_POINTS,) * 3)
_LEVI_CIVITA = np.cross(np.eye(3)[:, None], np.eye(3)).reshape(9, 3)
# Left and right joints of a symmetric pose lie in one plane, and such a face would be counted twice.
_NUDGE = 1e-6 * np.sin(np.arange(3 * _POINTS) ** 2).reshape(_POINTS, 3)


def _boundaries() -> Array:
    """(triangles, tetrahedra): 1 or -1 for each of a tetrahedron's faces, by the way that it is wound."""
    tetrahedra = list(combinations(range(_POINTS), 4))
    signs = np.zeros((len(_TRIANGLES), len(tetrahedra)))
    for column, corners in enumerate(tetrahedra):
        for left_out in range(4):
            signs[_TRIANGLES.index(corners[:left_out] + corners[left_out + 1 :]), column] = (-1) ** left_out
    return signs


_BOUNDARIES = _boundaries()


def hull_volume(points: Array) -> Array:
    """Of (frames, 9, 3), which should lie near the origin."""
    count, points = len(points), points + _NUDGE
    skews = (_LEVI_CIVITA @ points.mT).reshape(count, 3, 3, _POINTS)
    crosses = (points[:, None] @ skews).reshape(count, 3, -1)
    # Six times the signed volume between each triangle and the origin.
    cones = (points @ crosses).reshape(count, 1, -1).take(_TRIANGLE_CELLS, axis=2)
    # A triangle is a face if all the other points are on one side of it, and that side is the inside.
    # These are a product per frame, since one for a whole block would set BLAS's threads spinning.
    sides = np.sign(cones @ _BOUNDARIES) @ _BOUNDARIES.T
    volume: Array = np.vecdot(cones, np.trunc(sides / (_POINTS - 3)))[:, 0] / 6
    return volume
