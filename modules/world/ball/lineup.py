"""Who plays in which position, as people come and go, and who serves."""

from collections.abc import Sequence

from kinesync.world.court import Half


class Lineup:
    def __init__(self, near: Sequence[str], far: Sequence[str]) -> None:
        self.agents = {Half.NEAR: list(near), Half.FAR: list(far)}
        """In the positions 1 and on. One who has made way keeps its place in the rotation."""
        self.stand_ins: dict[str, str] = {}
        """The person who plays for each reserve."""
        self.serving = Half.NEAR
        self._swapping: set[str] = set()

    @property
    def server(self) -> str:
        first = self.agents[self.serving][0]
        return self.stand_ins.get(first, first)

    def players(self, half: Half) -> list[str]:
        return [self.stand_ins.get(agent, agent) for agent in self.agents[half]]

    def reserves(self, half: Half) -> list[str]:
        return [agent for agent in self.stand_ins if agent in self.agents[half]]

    def half_of(self, body: str) -> Half | None:
        return next((half for half in Half if body in self.players(half)), None)

    def give_serve(self, half: Half) -> None:
        """With a rotation, so that its next player serves."""
        self.serving = half
        self.agents[half].append(self.agents[half].pop(0))

    def ask_to_swap(self, person: str) -> None:
        if person in self.stand_ins.values():
            self._swapping.add(person)

    def revise(self, people: Sequence[str]) -> None:
        """Have these people play, in this order, as far as there are places."""
        self.stand_ins = {agent: person for agent, person in self.stand_ins.items() if person in people}
        for agent, person in list(self.stand_ins.items()):
            half = self.half_of(person)
            if half and person in self._swapping and self._bring_on(person, half.other):
                del self.stand_ins[agent]
        self._swapping.clear()
        for person in people:
            if not self.stand_ins:
                self.serving = Half.NEAR
            if person not in self.stand_ins.values() and not self._bring_on(person, Half.NEAR):
                self._bring_on(person, Half.FAR)

    def _bring_on(self, person: str, half: Half) -> bool:
        """For the agent who would serve soonest."""
        agents = self.agents[half]
        in_turn = agents if half is self.serving else agents[1:] + agents[:1]
        agent = next((each for each in in_turn if each not in self.stand_ins), None)
        if agent:
            self.stand_ins[agent] = person
        return agent is not None
