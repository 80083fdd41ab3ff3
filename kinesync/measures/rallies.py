"""Rallies of volleyball."""

from statistics import fmean

from ..messages import Match, Touch
from .cast import Cast
from .findings import Findings
from .stretches import Period


class Rallies:
    def __init__(self, period: Period) -> None:
        self._period = period
        self._touches: dict[int, list[tuple[float, str]]] = {}
        self._served: set[int] = set()
        self._finished: set[int] = set()
        self._in_play = 0

    def add_touch(self, touch: Touch) -> None:
        if touch.rally and (time := self._period.place(touch.envelope.time)) is not None:
            self._touches.setdefault(touch.rally, []).append((time, touch.body))
            if touch.number == 1:
                self._served.add(touch.rally)

    def add_match(self, match: Match) -> None:
        in_play = match.rally if match.phase == Match.PHASE_RALLY else 0
        if in_play != self._in_play and self._period.place(match.envelope.sent) is not None:
            self._finished.add(self._in_play)
        self._in_play = in_play

    def report(self, cast: Cast, findings: Findings) -> None:
        if not (self._touches or self._in_play or self._finished):
            return
        whole = self._served & self._finished
        own = {
            rally: sum(cast.role_of(body) == "partner" for _, body in touches)
            for rally, touches in self._touches.items()
        }
        rows = [
            {"time": touches[0][0], "duration": touches[-1][0] - touches[0][0], "rally": rally}
            | {"touches": len(touches), "partner_touches": own[rally], "whole": rally in whole}
            for rally, touches in self._touches.items()
        ]
        findings.add_rows("rallies", rows)
        if whole:
            findings.outcomes["rally_length"] = fmean(len(self._touches[rally]) for rally in whole)
        if cast.partner:
            findings.add_rate("partner_touches", sum(own.values()), findings.duration)
