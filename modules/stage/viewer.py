"""One open page: what it has asked to see, and what it has been sent."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from kinesync.messages import Input

from .console import Console
from .health import Health
from .room import Room
from .scene import Scene
from .traces import Choice, Traces
from .uplink import Uplink
from .world.guests import Guests
from .world.visit import Visit

if TYPE_CHECKING:
    from .playback.player import Player

_LONGEST_REQUEST = 20_000
_MOST_PLOTS = 48


@dataclass(frozen=True)
class Programme:
    """What all pages share. A run has an uplink, health and guests, and a recording has a player."""

    scene: Scene
    traces: Traces
    console: Console
    uplink: Uplink | None = None
    health: Health | None = None
    player: Player | None = None
    room: Room = field(default_factory=Room)
    guests: Guests | None = None


class Viewer:
    """`web/src/protocol.ts` describes the requests and the updates."""

    def __init__(self, programme: Programme, *, is_local: bool = True) -> None:
        self._programme = programme
        guests, world, uplink = programme.guests, programme.scene.world, programme.uplink
        self._visit = guests and uplink and Visit(guests, world, uplink.put, uplink.clock, is_local=is_local)
        self._view: str | None = None
        self._plots: list[Choice] = []
        self._scene_revision = self._world_revision = self._traces_revision = self._cuts = 0
        self._sent: dict[str, Any] = {}
        self._talk: dict[str, Any] | None = None

    def update(self) -> dict[str, Any]:
        programme, update = self._programme, dict[str, Any]()
        if player := programme.player:
            player.advance()
            update["playback"] = player.describe() | {"cut": player.cuts != self._cuts}
            if player.cuts != self._cuts:
                self._cuts, self._traces_revision = player.cuts, 0
        news, self._scene_revision = programme.scene.describe(self._scene_revision)
        visitor = None
        if (world := programme.scene.world).exists:
            visitor = (self._visit and self._visit.body) or ""
            update["world"], self._world_revision = world.describe(visitor, self._world_revision)
            update["visit"] = self._visit and self._visit.describe()
            present = {each["body"] for each in update["world"]["inhabitants"]}
            news["bodies"] = [body for body in news["bodies"] if body["name"] in present]
        if health := programme.health:
            modules = health.latest()
            update["recording"], update["soundRecorded"] = health.recording, health.records_sound
            update["problems"] = [f"{m['name']}: {m['problem']}" for m in modules or () if m["problem"]]
            if self._view == "wiring":
                update |= self._if_changed("modules", modules)
        if self._view == "plots":
            update |= self._if_changed("features", programme.traces.catalogue())
            update["traces"], self._traces_revision = programme.traces.describe(
                self._plots, self._traces_revision
            )
        update["room"] = programme.room.model_dump()
        return update | news | self._talk_if_changed() | programme.console.describe(visitor)

    def obey(self, request: str | bytes) -> bool:
        """False for a request that is malformed, or asks for what the page was not offered."""
        try:
            asked = json.loads(request) if len(request) <= _LONGEST_REQUEST else None
        except (ValueError, RecursionError):
            return False
        programme, visit = self._programme, self._visit
        if visit and programme.scene.world.exists and not visit.allows(asked):
            return False
        match asked:
            case {"view": "wiring" | "plots" | None as view, "plots": list(plots)}:
                return self._look(view, plots)
            case _ if programme.player:
                return programme.player.obey(asked)
            case _ if programme.uplink and (action := programme.console.action(asked)):
                if visit and programme.scene.world.exists and isinstance(action, Input):
                    return visit.pass_on(action)
                programme.uplink.put(action)
                return True
        return bool(visit and visit.obey(asked))

    def close(self) -> None:
        if self._visit:
            self._visit.close()

    def _look(self, view: str | None, plots: list[Any]) -> bool:
        if len(plots) > _MOST_PLOTS or not all(map(_is_choice, plots)):
            return False
        self._view, self._plots = view, [Choice(*plot) for plot in plots]
        self._traces_revision, self._sent = 0, {}
        return True

    def _talk_if_changed(self) -> dict[str, Any]:
        scene = self._programme.scene
        if not (scene.talk.has_begun or scene.voices.has_begun):
            return {}
        earlier, self._talk = self._talk, scene.talk.describe()
        return {} if self._talk == earlier else {"talk": self._talk}

    def _if_changed(self, key: str, value: object) -> dict[str, Any]:
        if value is self._sent.get(key):
            return {}
        self._sent[key] = value
        return {key: value}


def _is_choice(plot: object) -> bool:
    return isinstance(plot, list) and [type(part) for part in plot] == [str, str]
