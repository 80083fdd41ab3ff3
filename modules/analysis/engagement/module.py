"""`analysis.engagement`."""

from kinesync import Module, every, on
from kinesync.messages import Drive, Engagement, Face, Gaze, Input, Presence, Scene, Whereabouts

from .attention import Attention, Sign
from .attractions import Attractions

_RATE = 5


class EngagementAnalysis(Module):
    """Says how closely each visitor attends: by their eyes, or else their head, or else their page's view."""

    publishes = (Engagement,)
    needs = ("world",)

    def setup(self) -> None:
        self._attractions = Attractions()
        self._visitors: dict[str, Attention] = {}

    @on("world", Scene)
    def furnish(self, scene: Scene) -> None:
        self._attractions.furnish(scene)

    @on("world", Presence)
    def admit_or_drop(self, presence: Presence) -> None:
        body = presence.body
        if presence.status == Presence.STATUS_GONE:
            self._visitors.pop(body, None)
            self._attractions.agents.pop(body, None)
        elif presence.kind == Presence.KIND_AGENT:
            self._attractions.agents.setdefault(body, None)
        elif body not in self._visitors:
            self._visitors[body] = Attention(body)
        elif presence.status == Presence.STATUS_AWAY:
            self._visitors[body].lose_page()

    @on("world", Whereabouts)
    def locate(self, where: Whereabouts) -> None:
        if where.body in self._attractions.agents:
            self._attractions.agents[where.body] = where
        else:
            self.notice(where)

    @on("people", Drive, Face, Gaze)
    def notice(self, sign: Sign) -> None:
        if attention := self._visitors.get(sign.body):
            attention.notice(sign, self.now)

    @on("people", Input)
    def hear_control(self, control: Input) -> None:
        if control.control == "camera.leave" and (attention := self._visitors.get(control.body)):
            attention.lose_camera()

    @every(hz=_RATE)
    def tick(self) -> None:
        for attention in self._visitors.values():
            self.publish(attention.step(self._attractions, self.now, 1 / _RATE))
