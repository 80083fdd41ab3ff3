"""A made wearer, who faces +Z."""

from kinesync.animation.spatial import IDENTITY, about_y, multiply, place
from kinesync_modules.capture.trackers.three_point import Tracked


def standing(eyes=1.63, **others):
    """With the hands held out in front."""
    hands = {"left_hand": (0.2, eyes - 0.5, 0.25), "right_hand": (-0.2, eyes - 0.5, 0.25)}
    places = {"head": (0.0, eyes, 0.08)} | hands | others
    return {name: Tracked(at, IDENTITY) for name, at in places.items() if at}


def arms_out(eyes=1.63, span=1.42, **others):
    return standing(eyes, **others) | {
        "left_hand": Tracked((span / 2, 0.87 * eyes, 0.0), about_y(1.5708)),
        "right_hand": Tracked((-span / 2, 0.87 * eyes, 0.0), about_y(-1.5708)),
    }


def moved(parts, turn, shift=(0.0, 0.0, 0.0)):
    turning = about_y(turn)
    return {name: Tracked(place(shift, turning, at), multiply(turning, q)) for name, (at, q) in parts.items()}
