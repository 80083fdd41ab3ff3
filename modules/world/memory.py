"""What a restarted world needs to carry on, as JSON."""

from typing import Any

from google.protobuf.json_format import MessageToDict, ParseDict

from kinesync.messages import Errand, Presence, Whereabouts

from .group import Gathering
from .roster import Roster
from .vectors import pair
from .world import World


def snapshot(world: World, roster: Roster) -> dict[str, Any]:
    gathering, seat_near = world.group.gathering, world.group.seat_near
    return {
        "claims": [MessageToDict(claim) for claims in roster.claims.values() for claim in claims.values()],
        "bodies": {
            name: {
                "at": pair(body.walker.at),
                "facing": body.walker.facing,
                "seat": body.seat.name if body.seat and body.sitting else "",
                "agent": body.agent,
                "following": body.following,
                "errand": MessageToDict(body.errand),
                "progress": body.progress,
            }
            for name, body in world.bodies.items()
        },
        "gathering": gathering
        and [gathering.leader.name, pair(gathering.at), gathering.facing, pair(gathering.sight)],
        "seat_near": None if seat_near is None else pair(seat_near),
    }


def restore(world: World, roster: Roster, kept: dict[str, Any]) -> None:
    for claim in kept["claims"]:
        roster.note(ParseDict(claim, Presence()))
    for name, was in kept["bodies"].items():
        if body := world.enter(name, complex(*was["at"]), was["facing"], was["agent"], was["seat"]):
            body.following = was["following"]
    if kept["gathering"]:
        leader, at, facing, sight = kept["gathering"]
        if leader in world.bodies:
            world.group.gather(Gathering(world.bodies[leader], complex(*at), facing, complex(*sight)))
    if kept["seat_near"]:
        world.group.seat(complex(*kept["seat_near"]))
    for name, body in world.bodies.items():
        was = kept["bodies"][name]
        body.errand, body.progress = ParseDict(was["errand"], Errand()), was["progress"]
        if body.progress == Whereabouts.PROGRESS_UNDER_WAY:
            world.order(body.errand)
