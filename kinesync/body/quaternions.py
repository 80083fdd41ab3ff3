"""Rotations as unit quaternions (..., 4), ordered x, y, z, w. SciPy's would cost each process its import."""

import numpy as np

from .joints import Array

IDENTITY = np.array([0.0, 0.0, 0.0, 1.0])
_CONJUGATE: Array = np.array([-1.0, -1.0, -1.0, 1.0])


def _product_table() -> Array:
    """(16, 4): what each pair of components adds to a Hamilton product."""
    table = np.zeros((4, 4, 4))
    for axis in range(3):
        following, last = (axis + 1) % 3, (axis + 2) % 3
        table[axis, 3, axis] = table[3, axis, axis] = table[axis, following, last] = 1
        table[axis, axis, 3] = table[following, axis, last] = -1
    table[3, 3, 3] = 1
    return table.reshape(16, 4)


_PRODUCT = _product_table()


def _pairs(a: Array, b: Array) -> Array:
    outer = a[..., :, None] * b[..., None, :]
    return outer.reshape(*outer.shape[:-2], 16)


def multiply(a: Array, b: Array) -> Array:
    """The rotation `b`, then `a`."""
    return _pairs(a, b) @ _PRODUCT


def inverse(q: Array) -> Array:
    return q * _CONJUGATE


def _matrix_table() -> Array:
    """(16, 9): a matrix is quadratic in q, since it takes each axis v to q v q*."""
    basis = np.eye(4)
    turned = multiply(multiply(basis[:, None, None], basis[:3]), inverse(basis)[None, :, None])
    return turned[..., :3].swapaxes(-1, -2).reshape(16, 9)


_MATRIX = _matrix_table()


def to_matrix(q: Array) -> Array:
    return (_pairs(q, q) @ _MATRIX).reshape(*q.shape[:-1], 3, 3)


def from_matrix(matrix: Array) -> Array:
    """The quaternions of rotation matrices (..., 3, 3), with w >= 0."""
    flat = matrix.reshape(*matrix.shape[:-2], 9)
    lopsided = (flat @ _MATRIX.T).reshape(*matrix.shape[:-2], 4, 4)
    # This is 4 q qT. Any row is a multiple of q, and the one with the largest diagonal is the most exact.
    outer = (lopsided + lopsided.swapaxes(-1, -2)) / 2 + np.eye(4)
    best = np.argmax(np.diagonal(outer, axis1=-2, axis2=-1), axis=-1)
    q = np.take_along_axis(outer, best[..., None, None], axis=-2)[..., 0, :]
    unit: Array = q / np.linalg.norm(q, axis=-1, keepdims=True) * np.where(q[..., 3:] < 0, -1, 1)
    return unit


def rotate(q: Array, vectors: Array) -> Array:
    turned: Array = (to_matrix(q) @ vectors[..., None])[..., 0]
    return turned


def about(axis: Array, radians: Array | float) -> Array:
    """A turn about a unit axis."""
    half = np.asarray(radians)[..., None] / 2
    vector = axis * np.sin(half)
    return np.concatenate([vector, np.broadcast_to(np.cos(half), (*vector.shape[:-1], 1))], axis=-1)
