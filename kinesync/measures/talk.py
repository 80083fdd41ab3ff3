"""Who spoke when."""

import math
from collections import defaultdict
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from ..messages import Turn, Utterance
from .cast import Cast
from .findings import Findings
from .stretches import Period
from .wired import Wired


class _Said(NamedTuple):
    time: float
    end: float
    body: str
    typed: bool
    interrupted: bool


class Talk:
    def __init__(self, period: Period, wired: Wired) -> None:
        self._period, self._wired = period, wired
        self._said: defaultdict[str, defaultdict[str, list[_Said]]] = defaultdict(lambda: defaultdict(list))
        """By body and module."""
        self._under_way: dict[tuple[str, str], tuple[float, float]] = {}
        """When each turn that has no `Utterance` yet began, and when it last fell silent."""

    @property
    def bodies(self) -> list[str]:
        return list(self._said)

    def add(self, said: Utterance) -> None:
        end = said.envelope.time - self._period.start
        time = end - said.duration if said.duration > 0 else end
        self._under_way.pop((said.body, said.envelope.source), None)
        self._keep(said.envelope.source, _Said(time, end, said.body, said.typed, said.interrupted))

    def add_turn(self, turn: Turn) -> None:
        key, time = (turn.body, turn.envelope.source), turn.envelope.time - self._period.start
        before = self._under_way.pop(key, None)
        if turn.phase == Turn.PHASE_SPEAKING:
            self._under_way[key] = before[0] if before else time, math.inf
        elif turn.phase == Turn.PHASE_PENDING and before:
            self._under_way[key] = before[0], min(before[1], time)

    def report(self, cast: Cast, findings: Findings) -> None:
        # A timed block mostly ends while somebody speaks.
        for (body, source), (time, end) in self._under_way.items():
            if time < (end := min(end, findings.end)):
                self._keep(source, _Said(time, end, body, typed=False, interrupted=False))
        self._under_way.clear()
        turns = sorted(said for body in self._said for said in self._by(body, cast))
        rows = [
            {"time": said.time, "duration": said.end - said.time, "role": cast.role_of(said.body)}
            | {"body": said.body, "typed": said.typed, "interrupted": said.interrupted}
            for said in turns
        ]
        findings.add_rows("speech", rows)
        turns = [said for said in turns if cast.role_of(said.body)]
        if not (turns and findings.duration):
            return
        changes = [(before, after) for before, after in pairwise(turns) if before.body != after.body]
        findings.add_rate("turns", len(changes), findings.duration)
        for name, role in cast.roles:
            spoken = sum(said.end - said.time for said in turns if said.body == role.body)
            findings.outcomes[f"{name}_speaking"] = min(1.0, spoken / findings.duration)
            if waits := [after.time - before.end for before, after in changes if after.body == role.body]:
                findings.outcomes[f"{name}_reply_time"] = fmean(waits)

    def _keep(self, source: str, said: _Said) -> None:
        begin, end = self._period.begin, self._period.end
        if said.end >= begin and said.time < end:
            clipped = said._replace(time=max(said.time, begin), end=min(said.end, end))
            self._said[said.body][source].append(clipped)

    def _by(self, body: str, cast: Cast) -> list[_Said]:
        """Words pass through several modules, and the last has them all. A person's displace a stand-in's."""
        by_source = self._said[body]
        fullest = max((by_source[source] for source in sorted(by_source)), key=len)
        made_up = {
            said for source, each in by_source.items() if self._wired.is_made_up(source) for said in each
        }
        partner = cast.partner
        has_taken_over = partner and partner.body == body and partner.stand_ins and not partner.is_simulated
        own = [said for said in fullest if said not in made_up]
        return own if own or has_taken_over else fullest
