"""BVH, from any tool and for any tool."""

from .reading import read_bvh
from .writing import write_bvh

__all__ = ["read_bvh", "write_bvh"]
