"""Which gestures are the same gesture when done with the other side."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from kinesync.body.joints import Array

from ..features.catalogue import FEATURE_NAMES, mirror_image, select

_IMAGES = [FEATURE_NAMES.index(mirror_image(name)[0]) for name in FEATURE_NAMES]
_SIGNS = np.array([mirror_image(name)[1] for name in FEATURE_NAMES])
_TELLING = select(["*_position_*", "*_amplitude"])
_LEFT_SPEEDS, _RIGHT_SPEEDS = select(["left_*_speed"]), select(["right_*_speed"])
_NAMES_A_SIDE = re.compile(r"(?<![a-z])(left|right)(?![a-z])|(?<![A-Z])(Left|Right|LEFT|RIGHT)(?![a-z])")


def mirrored(features: Array) -> Array:
    """The features that the mirror image of this motion has."""
    image: Array = features[..., _IMAGES] * _SIGNS
    return image


def on_the_left(features: Array) -> Array:
    """These features or their mirror image, whichever moves the left side more."""
    leftness = np.nansum(features[:, _LEFT_SPEEDS] - features[:, _RIGHT_SPEEDS])
    return features if leftness >= 0 else mirrored(features)


def one_sided(takes: Mapping[str, Sequence[Array]]) -> set[str]:
    """The gestures whose name gives a side, or whose mirror image is another of these gestures."""
    typical = {
        name: np.mean([np.nan_to_num(take).mean(axis=0) for take in own], axis=0)
        for name, own in takes.items()
    }

    def apart(a: Array, b: Array) -> float:
        return float(np.linalg.norm((a - b)[_TELLING]))

    return {
        name
        for name, own in typical.items()
        if _NAMES_A_SIDE.search(name)
        or any(
            apart(mirrored(own), other) < 0.4 * min(apart(own, other), apart(own, mirrored(own)))
            for other in typical.values()
        )
    }
