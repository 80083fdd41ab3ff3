"""The landmarks that `FaceLandmarks` carries. Left and right are the person's own."""

_SIDED = {
    "eye_outer": (263, 33),
    "eye_inner": (362, 133),
    "upper_lid_outer": (387, 160),
    "upper_lid": (386, 159),
    "upper_lid_inner": (385, 158),
    "lower_lid_outer": (373, 144),
    "lower_lid": (374, 145),
    "lower_lid_inner": (380, 153),
    "brow_tail": (300, 70),
    "brow_outer": (293, 63),
    "brow": (334, 105),
    "brow_inner": (296, 66),
    "brow_head": (336, 107),
    "nostril": (327, 98),
    "mouth_corner": (291, 61),
    "upper_lip_outer": (270, 40),
    "upper_lip_peak": (267, 37),
    "lower_lip_outer": (321, 91),
    "lower_lip_inner": (314, 84),
    "opening_corner": (308, 78),
    "opening_top": (311, 81),
    "opening_bottom": (402, 178),
    "cheek": (425, 205),
    "jaw": (397, 172),
    "ear": (454, 234),
}
_MIDDLE = {
    "forehead": 10,
    "nose_root": 168,
    "nose_bridge": 195,
    "nose_tip": 1,
    "nose_base": 2,
    "upper_lip": 0,
    "opening_top": 13,
    "opening_bottom": 14,
    "lower_lip": 17,
    "chin": 152,
}

MESH_VERTICES: dict[str, int] = {
    **{f"left_{name}": left for name, (left, _) in _SIDED.items()},
    **{f"right_{name}": right for name, (_, right) in _SIDED.items()},
    **_MIDDLE,
}
"""Each landmark's number in MediaPipe's mesh of 468. Recordings rely on this order."""
LANDMARKS = tuple(MESH_VERTICES)


def middle(name: str) -> int:
    """The place in `LANDMARKS` of a landmark on the face's midline."""
    return LANDMARKS.index(name)


def pair(name: str) -> list[int]:
    """The places in `LANDMARKS` of a left landmark and of its twin on the right."""
    return [LANDMARKS.index(f"{side}_{name}") for side in ("left", "right")]
