"""From a model's answer to `Targets`."""

from collections.abc import Callable, Collection, Sequence

from kinesync.animation.spatial import Quaternion, from_angles
from kinesync.messages import Layer, Targets

from .channels import CHANNELS, EYES, SIDES
from .sighting import along_x, along_y


def _half_along_y(pitch: float, yaw: float, roll: float) -> Quaternion:
    return along_y(pitch / 2, yaw / 2, roll / 2)


_BONES: dict[str, tuple[str, Callable[[float, float, float], Quaternion]]] = {
    "hips": ("pelvis", along_y),
    "chest": ("thorax", along_x),
    "neck": ("head", _half_along_y),
    "head": ("head", _half_along_y),
    **{
        side + bone: (f"{side}_{part}", along_x)
        for side in SIDES
        for bone, part in (("UpperArm", "upper_arm"), ("LowerArm", "forearm"), ("Hand", "hand"))
    },
}
"""The part that turns each bone. Clavicles are left out: the upper arms do not depend on them."""


class Aiming:
    """Steers only the bones that a model has learned, so that other layers keep the rest."""

    def __init__(self, channels: Collection[str]) -> None:
        learned = {name.rpartition("_")[0] for name in channels if name != "pelvis_yaw"}
        bones = {bone: how for bone, how in _BONES.items() if how[0] in learned}
        self._turns = [(CHANNELS.index(f"{part}_pitch"), turn) for part, turn in bones.values()]
        self._has_eyes = "eye" in learned
        self._blank = Targets(layer=Layer.LAYER_REACTIVE, body_frame=True)
        for bone in (*bones, *(f"{side}Eye" for side in SIDES if self._has_eyes)):
            self._blank.rotations.add(bone=bone)

    def targets(self, body: str, answer: Sequence[float], weight: float) -> Targets:
        turns = [turn(*answer[first : first + 3]) for first, turn in self._turns]
        if self._has_eyes:
            left, up = answer[EYES]
            turns += 2 * [from_angles(-up, 0.0, left)]
        targets = Targets(body=body, weight=weight)
        targets.MergeFrom(self._blank)
        for key, turn in zip(targets.rotations, turns, strict=True):
            rotation = key.rotation
            rotation.x, rotation.y, rotation.z, rotation.w = turn
        return targets
