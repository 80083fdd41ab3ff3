"""Stands in for a world and its guide before a real stage."""

from functools import cache
from pathlib import Path

from kinesync.messages import Envelope, Input, Match, Presence, Whereabouts
from kinesync.world.scene_file import load_scene

GALLERY = Path(__file__).parents[2] / "scenarios/tour/scene.yaml"


@cache
def gallery():
    return load_scene(GALLERY)


@cache
def scene_of(scenario):
    return load_scene(GALLERY.parents[1] / scenario / "scene.yaml")


def match(server="a", near=("a", "b"), far=("c",), **fields):
    return Match(
        body=server,
        near=Match.Team(name="Blue", colour="#2f6fd0", players=near, points=7, sets=1),
        far=Match.Team(name="Red", colour="#d2433a", players=far, points=12),
        **fields,
    )


def inhabitant(body, name="", kind=Presence.KIND_PERSON, status=Presence.STATUS_HERE, where=None, **flags):
    envelope = Envelope(source="world")
    return (
        Presence(envelope=envelope, body=body, name=name, kind=kind, status=status, **flags),
        Whereabouts(envelope=envelope, body=body, **(where or {})),
    )


def published(stage, kind=object):
    """What the stage would have published since the last call."""
    stage.uplink.put(Input())  # Or it would wait for something.
    return [each for each in stage.uplink.take() if isinstance(each, kind) and each != Input()]
