"""Who is in the world, when several sources may speak for one body."""

import copy
from collections.abc import Callable

from kinesync.messages import Presence

_UNHEARD_FOR = 20.0
"""Seconds after which a source takes its visitors along."""


class Roster:
    def __init__(self) -> None:
        self.claims: dict[str, dict[str, Presence]] = {}
        """For each body, what each source last said of it."""
        self._silent_since: dict[str, float] = {}
        self._absent: set[str] = set()

    def note(self, presence: Presence) -> None:
        claims = self.claims.setdefault(presence.body, {})
        if presence.status == Presence.STATUS_GONE:
            claims.pop(presence.envelope.source, None)
        else:
            claims[presence.envelope.source] = presence
        if not claims:
            del self.claims[presence.body]

    def listen(self, hears: Callable[[str], bool], now: float) -> None:
        """A source's claims are set aside, not dropped, so that its visitors come back if it does."""
        sources = {source for claims in self.claims.values() for source in claims}
        self._silent_since = {each: self._silent_since.get(each, now) for each in sources if not hears(each)}
        self._absent = {each for each, since in self._silent_since.items() if now - since >= _UNHEARD_FOR}

    def presence(self, body: str) -> Presence | None:
        """A page's word counts before a tracker's."""
        claims = [claim for source, claim in self.claims.get(body, {}).items() if source not in self._absent]
        if not claims:
            return None
        presence = copy.copy(
            min(claims, key=lambda claim: (claim.unclaimed, claim.status == claim.STATUS_AWAY))
        )
        presence.ClearField("envelope")
        presence.status = presence.status or Presence.STATUS_HERE
        if presence.kind != Presence.KIND_SIMULATED:
            presence.kind = Presence.KIND_PERSON
        return presence
