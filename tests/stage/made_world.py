"""Stands in for a world and its guide before a real stage."""

from functools import cache
from pathlib import Path

from kinesync.messages import Envelope, Input, Presence, Whereabouts
from kinesync.world.scene_file import load_scene

GALLERY = Path(__file__).parents[2] / "scenarios/tour/scene.yaml"


@cache
def gallery():
    return load_scene(GALLERY)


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
