"""Writes a loop of postures as a movement file, with few enough keys to edit by hand."""

import numpy as np

from ...body.joints import Array
from ..curves import closed_curve
from ..movement_file import channel_limits
from ..posture import CHANNELS, FILE_UNITS, STANDING, per_channel

_IS_LENGTH = FILE_UNITS == 1
_IS_LIFT = per_channel({"foot.up": 1, "hips.jump": 1}) == 1
_GRAINS = np.where(_IS_LENGTH, 0.005, 1.0)
_TOLERANCES = np.where(_IS_LENGTH, 0.012, per_channel({"arm": 3, "twist": 6, "neck": 4, "heel": 6}, 2))
"""How far the played curve may be from the loop, in the file's units."""
_PAIRS = {"arms": ("left_arm", "right_arm"), "feet": ("left_foot", "right_foot")}

_Key = dict[str, dict[str, float]]


def movement_text(postures: Array, duration: float, *, sided: bool) -> str:
    """`postures` (frames, channels) are at even phases from 0 to below 1."""
    values = _rounded(np.clip(postures / FILE_UNITS, *channel_limits()))
    standing = _rounded(STANDING / FILE_UNITS)
    keys: dict[int, _Key] = {0: {}}
    for channel, track in enumerate(values.T):
        part, name = CHANNELS[channel].split(".")
        frames = _key_frames(track, channel, from_rest=sided)
        for frame in frames[1:] if track[0] == standing[channel] else frames:
            keys.setdefault(frame, {}).setdefault(part, {})[name] = track[frame]

    lines = ["version: 1", f"duration: {duration:.2f}", *["sided: true"] * sided, "keys:"]
    for frame, key in sorted(keys.items()):
        lines.append(f"  - at: {frame / len(values):g}")
        for part, named in _paired(key).items():
            lines.append(
                f"    {part}: {{{', '.join(f'{name}: {value:g}' for name, value in named.items())}}}"
            )
    return "\n".join([*lines, ""])


def _rounded(values: Array) -> Array:
    rounded: Array = np.round(values / _GRAINS) * _GRAINS + 0.0  # Adding 0 turns -0 into 0.
    return rounded


def _key_frames(track: Array, channel: int, *, from_rest: bool) -> list[int]:
    """Adds the worst frame between each two keys until the curve through them is close enough."""
    tolerance = _TOLERANCES[channel]
    if np.abs(track - track[0]).max() <= tolerance:
        return [0]
    phases = np.arange(len(track)) / len(track)
    frames = [0]
    if _IS_LIFT[channel]:
        # Both ends of a stay on the floor are keys, so that the foot does not hover in between.
        beside_a_lift = np.roll(track, 1) + np.roll(track, -1) > 0
        frames = sorted({0, *np.flatnonzero((track == 0) & beside_a_lift).tolist()})
    while True:
        curve = closed_curve(
            dict(zip(phases[frames], track[frames], strict=True)), phases, from_rest=from_rest
        )
        errors = np.abs(curve - track)
        spans = zip(frames, [*frames[1:], len(track)], strict=True)
        worst = [start + int(errors[start:end].argmax()) for start, end in spans]
        if not (added := [frame for frame in worst if errors[frame] > tolerance]):
            return frames
        frames = sorted(frames + added)


def _paired(key: _Key) -> _Key:
    """The same key, saying `arms` or `feet` where both sides agree."""
    names = {left: pair for pair, (left, right) in _PAIRS.items() if key.get(left) == key.get(right)}
    covered = {_PAIRS[pair][1] for pair in names.values()}
    return {names.get(part, part): named for part, named in key.items() if part not in covered}
