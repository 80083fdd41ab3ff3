"""Works out who is the partner, and who the agent."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from ..errors import KinesyncError, suggest
from ..messages import Match, Presence
from .cast import Cast, Role
from .tracks import Track
from .wired import CROWD, RELAY, Wired


class Casting:
    """`partner` and `agent` each name a body, or a module that has one."""

    def __init__(self, wired: Wired, partner: str | None, agent: str | None) -> None:
        self._wired, self._partner, self._agent = wired, partner, agent
        self._kinds: dict[str, int] = {}
        """Of everybody in a world."""
        self._firsts: dict[int, str] = {}
        self._has_line_up = False

    @property
    def is_in_world(self) -> bool:
        return bool(self._kinds)

    def meet(self, presence: Presence) -> None:
        if presence.kind and presence.body not in self._kinds:
            self._kinds[presence.body] = presence.kind
            if not presence.anonymous:
                self._firsts.setdefault(presence.kind, presence.body)

    def see_line_up(self, match: Match) -> None:
        """A team's first player makes way for the first visitor, so the next agent is the one to measure."""
        agents = [body for body in match.near.players[1:] if self._kinds.get(body) == Presence.KIND_AGENT]
        if agents and not self._has_line_up:
            self._firsts[Presence.KIND_AGENT], self._has_line_up = agents[0], True

    def is_bystander(self, body: str) -> bool:
        """Whether it is in a world, and will have neither role."""
        kind = self._kinds.get(body)
        return kind is not None and body not in (self._firsts.get(kind), self._partner, self._agent)

    def is_tracked_by(self, source: str, body: str) -> bool:
        return self._kinds.get(body) == Presence.KIND_PERSON and not self._wired.is_made_up(source)

    def cast(
        self, tracks: Sequence[Track], couples: Sequence[tuple[str, str]], others: Collection[str]
    ) -> Cast:
        """`couples` are the agents and partners of `Coupling`. `others` are bodies known in other ways."""
        named = (body for couple in couples for body in couple)
        bodies = [*filter(None, dict.fromkeys([*(t.body for t in tracks), *named, *self._kinds, *others]))]
        partner, agent = (self._named(name, tracks, bodies) for name in (self._partner, self._agent))
        agent_body = agent.body if agent else self._likely_agent(tracks, couples, bodies, partner)
        if agent_body and not agent:
            agent = self._role(agent_body, tracks)
        if not partner and (body := self._likely_partner(tracks, couples, bodies, agent_body)):
            partner = self._role(body, tracks)
        if partner and agent and (partner.body, partner.track) == (agent.body, agent.track):
            raise KinesyncError(f"'{partner.body}' cannot be both the partner and the agent. Name another.")
        has_place = not self.is_in_world and any(
            self._wired.is_a(name, "capture.") and name in ("partner", "camera") for name in self._wired.uses
        )
        return Cast(partner, agent, has_place and not (partner and partner.track), self.is_in_world)

    def remarks(self, cast: Cast) -> Iterator[str]:
        if cast.lacks_partner:
            yield "No partner's body was ever tracked, so coupling and synchrony are not known."
        if partner := cast.partner:
            if partner.track and partner.stand_ins:
                others = ", ".join(f"'{each}'" for each in sorted(partner.stand_ins))
                yield (
                    f"The partner is the body that '{partner.track.source}' sent. What {others} sent under "
                    "the same name is left out, and so is coupling while the partner was not there."
                )
            if partner.is_simulated:
                yield "The partner is simulated."
            if partner.is_avatar:
                yield "No camera or tracker saw the partner, so their movement is their avatar's."
        given, counts = {"partner": self._partner, "agent": self._agent}, Counter(self._kinds.values())
        for name, role in cast.roles:
            if not given[name] and (count := counts[self._kinds.get(role.body, 0)]) > 1:
                yield f"The {name} is taken to be '{role.body}', one of {count}."

    def _named(self, name: str | None, tracks: Sequence[Track], bodies: list[str]) -> Role | None:
        if name is None:
            return None
        sent = [track for track in tracks if track.source == name]
        own = [track for track in sent if track.body == name or (len(sent) == 1 and name not in bodies)]
        if own:
            return self._role(own[0].body, tracks, own[0])
        if name not in bodies:
            raise KinesyncError(f"no body is named '{name}'. {suggest(name, bodies)}")
        return self._role(name, tracks)

    def _likely_agent(
        self,
        tracks: Sequence[Track],
        couples: Sequence[tuple[str, str]],
        bodies: list[str],
        partner: Role | None,
    ) -> str | None:
        if self.is_in_world:
            likely = [self._firsts.get(Presence.KIND_AGENT)]
        else:
            synthesised = [track.body for track in tracks if self._wired.is_a(track.source, "synthesis.")]
            likely = ["agent", *(agent for agent, _ in couples), *synthesised]
            if len(moved := sorted({track.body for track in tracks}, key=lambda b: (b != "partner", b))) == 2:
                likely += moved[::-1]
        taken = partner.body if partner else None
        free = [body for body in likely if body in bodies and body != taken]
        # In a duo each is the other's partner, so the one that is named so comes last.
        return min(free, key=lambda body: body == "partner", default=None)

    def _likely_partner(
        self,
        tracks: Sequence[Track],
        couples: Sequence[tuple[str, str]],
        bodies: list[str],
        agent: str | None,
    ) -> str | None:
        if self.is_in_world:
            likely = [self._firsts.get(Presence.KIND_PERSON), self._firsts.get(Presence.KIND_SIMULATED)]
        else:
            longest = sorted(tracks, key=lambda track: (-len(track.times), track.body))
            followed = (partner for own, partner in couples if own == agent)
            likely = ["partner", *followed, *(track.body for track in longest)]
        return next((body for body in likely if body in bodies and body != agent), None)

    def _role(self, body: str, tracks: Sequence[Track], chosen: Track | None = None) -> Role:
        own = [track for track in tracks if track.body == body]
        chosen = chosen or min(own, key=self._rank, default=None)
        is_made_up = chosen is not None and self._wired.is_made_up(chosen.source)
        if kind := self._kinds.get(body):
            is_person = kind == Presence.KIND_PERSON
            is_animated = chosen is not None and self._wired.is_a(chosen.source, CROWD)
            is_avatar = is_made_up if is_person else is_animated
            return Role(body, chosen, is_simulated=not is_person, is_avatar=is_avatar)
        if chosen and self._wired.is_a(chosen.source, RELAY):
            return Role(body, chosen)
        return Role(body, chosen, frozenset(each.source for each in own if each is not chosen), is_made_up)

    def _rank(self, track: Track) -> tuple[bool, bool, int, bool, bool, int]:
        """A person, then a stand-in, then an avatar. Of an agent, the poses that people saw."""
        wired, source = self._wired, track.source
        return (
            wired.is_made_up(source) or wired.is_a(source, RELAY),
            wired.is_a(source, CROWD),
            wired.yields_to.get(source, 0),
            source not in wired.shown,
            source == track.body,
            -len(track.times),
        )
