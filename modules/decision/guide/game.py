"""The calls of a game such as Simon Says."""

from collections.abc import Mapping

from kinesync import Module
from kinesync.animation import IDLE
from kinesync.messages import Challenge

from ..script import Referee, Run
from ..script.actions import Call
from .agent import Agent
from .company import Company
from .steps import Steps, together, until, wait

_LATENESS = (0.4, 0.9)
"""Seconds by which those who play along follow the caller."""
_RESTING = 1.5
"""Seconds in which everybody comes to rest after a call."""


class Game:
    def __init__(self, agents: Mapping[str, Agent], company: Company, module: Module) -> None:
        self.referee = Referee()
        self._agents, self._company, self._module = agents, company, module

    def begin(self) -> None:
        for score in self.referee.new_game(self._players):
            self._module.publish(score)

    def call(self, call: Call, run: Run) -> Steps:
        caller, module = self._agents[call.agent], self._module
        joining = [self._agents[body] for body in call.joined_by if call.genuine]
        yield from together(self._announce(caller, call), self._show(caller, joining, call))
        module.publish(Challenge(body=call.agent, gesture=call.gesture, genuine=call.genuine))
        for score in self.referee.close(module.now):
            module.publish(score)
        run.scored(self.referee.standings({body: each.name for body, each in self._company.visitors.items()}))
        for agent in caller, *joining:
            agent.show(IDLE)
        yield from wait(_RESTING)

    def call_off(self, agent: Agent) -> None:
        self._module.publish(Challenge(body=agent.body))

    @property
    def _players(self) -> list[str]:
        return [each.body for each in self._company.present]

    def _announce(self, caller: Agent, call: Call) -> Steps:
        yield from caller.say(call.text)
        yield from wait(call.seconds)

    def _show(self, caller: Agent, joining: list[Agent], call: Call) -> Steps:
        phrase = call.text.rpartition(": ")[0]
        yield from until(lambda: caller.voice.letters_said > len(phrase) or not caller.voice.line)
        self.referee.open(call, self._players, self._module.now)
        self._module.publish(
            Challenge(body=call.agent, gesture=call.gesture, genuine=call.genuine, open=True)
        )
        caller.show(call.gesture)
        yield from together(*(self._join_in(agent, call.gesture) for agent in joining))

    def _join_in(self, agent: Agent, gesture: str) -> Steps:
        yield from wait(self._module.rng.uniform(*_LATENESS))
        agent.show(gesture)
