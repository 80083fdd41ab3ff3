"""What each trait may look at in each zone, and how much it likes to."""

from enum import Flag, auto
from typing import NamedTuple

from kinesync.messages import Listener
from kinesync.personality import Personality

from .temper import Temper


class Choice(Flag):
    EYES = auto()
    GLANCE = auto()
    """At the eyes, but only briefly."""
    BODY = auto()
    FEET = auto()
    BESIDE = auto()
    SLIDE = auto()
    DISTRACTION = auto()


EYES, GLANCE, BODY, FEET, BESIDE, SLIDE, DISTRACTION = Choice


class Habits(NamedTuple):
    reaction: Choice
    """What it does first when it is looked at."""
    eye_contact: Choice
    general_view: Choice
    periphery: Choice
    out_of_view: Choice


HABITS = {
    "extravert": Habits(
        reaction=EYES,
        eye_contact=EYES,
        general_view=EYES | BODY | SLIDE,
        periphery=EYES | BODY | SLIDE | DISTRACTION,
        out_of_view=EYES | BODY | SLIDE | DISTRACTION,
    ),
    "stable": Habits(
        reaction=EYES,
        eye_contact=EYES | BODY,
        general_view=EYES | BODY | BESIDE | SLIDE,
        periphery=EYES | BODY | BESIDE | SLIDE,
        out_of_view=EYES | BODY | SLIDE | DISTRACTION,
    ),
    "introvert": Habits(
        reaction=GLANCE,
        eye_contact=GLANCE | BODY | BESIDE | SLIDE,
        general_view=GLANCE | BODY | FEET | BESIDE | SLIDE,
        periphery=EYES | BODY | FEET | SLIDE | DISTRACTION,
        out_of_view=EYES | BODY | FEET | SLIDE | DISTRACTION,
    ),
    "neurotic": Habits(
        reaction=FEET | BESIDE,
        eye_contact=GLANCE | FEET | BESIDE,
        general_view=GLANCE | BODY | FEET | BESIDE | SLIDE,
        periphery=GLANCE | BODY | FEET | BESIDE | SLIDE | DISTRACTION,
        out_of_view=EYES | BODY | BESIDE | SLIDE | DISTRACTION,
    ),
}
IDLE, IDLE_DRIFT = SLIDE | DISTRACTION, 0.5
"""With no speaker."""

_NOTICEABLE = 0.3
_STARING, _DRIFTING = 5.0, 4.0
"""What a wholly critical mood adds to the weight of the eyes, and a wholly drifting one to distractions."""


def allowed(trait: str, zone: Listener.Zone, temper: Temper) -> Choice:
    """A temper adds to the table, unless the speaker is looking. An unknown zone counts as the periphery."""
    habits = HABITS[trait]
    if zone == Listener.ZONE_EYE_CONTACT:
        return habits.eye_contact
    choices = {
        Listener.ZONE_GENERAL_VIEW: habits.general_view,
        Listener.ZONE_OUT_OF_VIEW: habits.out_of_view,
    }.get(zone, habits.periphery)
    if temper.drift > _NOTICEABLE:
        choices |= DISTRACTION
    if temper.mood < -_NOTICEABLE:
        choices |= EYES
    return choices


def liking(choice: Choice, personality: Personality, mood: float, drift: float) -> float:
    """Its weight among the allowed choices."""
    eyes = personality.eye_contact * (1 + max(mood, 0.0))
    return {
        EYES: eyes + _STARING * max(-mood, 0.0),
        GLANCE: eyes,
        BODY: 0.25,
        FEET: personality.downward_gaze,
        BESIDE: 0.25,
        SLIDE: 0.3,
        DISTRACTION: 0.15 + _DRIFTING * drift**2,
    }[choice]
