"""Who spoke when."""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from ..messages import Utterance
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

    @property
    def bodies(self) -> list[str]:
        return list(self._said)

    def add(self, said: Utterance) -> None:
        end = said.envelope.time - self._period.start
        time = end - said.duration if said.duration > 0 else end
        begin, last = self._period.begin, self._period.end
        if end >= begin and time < last:
            clipped = _Said(max(time, begin), min(end, last), said.body, said.typed, said.interrupted)
            self._said[said.body][said.envelope.source].append(clipped)

    def report(self, cast: Cast, findings: Findings) -> None:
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
