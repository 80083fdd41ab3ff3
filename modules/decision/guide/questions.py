"""Puts questions to the visitors."""

from kinesync import Module
from kinesync.messages import Answer, HeadGesture, Question, Utterance

from ..script import Poll, Run
from ..script.actions import Ask
from .agent import Agent
from .company import Company
from .steps import Steps, together, wait

_AFTERWARDS = 0.6
"""Seconds from the result to the next action."""


class Questions:
    def __init__(self, company: Company, module: Module) -> None:
        self._company, self._module = company, module
        self._poll: Poll | None = None

    def ask(self, agent: Agent, ask: Ask, run: Run) -> Steps:
        module = self._module
        number = module.recall("questions", 0) + 1
        module.remember("questions", number)
        poll = self._poll = Poll(agent.body, number, ask, self._company.voters, module.now)
        module.publish(poll.message(module.now))
        yield from together(self._put(agent, ask, poll), self._await_answers(poll))
        run.answered(poll.result(module.rng))
        self._poll = None
        module.publish(poll.message(module.now))
        yield from wait(_AFTERWARDS)

    def hear(self, message: Answer | Utterance | HeadGesture) -> None:
        if self._poll and self._poll.hear(message):
            self._tell(self._poll)

    def call_off(self, agent: Agent) -> None:
        self._poll = None
        self._module.publish(Question(body=agent.body, number=self._module.recall("questions", 0)))

    def _put(self, agent: Agent, ask: Ask, poll: Poll) -> Steps:
        yield from agent.say(ask.text)
        poll.start_clock(self._module.now)
        self._tell(poll)

    def _await_answers(self, poll: Poll) -> Steps:
        voters = self._company.voters
        while not poll.is_over(self._module.now):
            yield
            if voters != (voters := self._company.voters):
                poll.attend(voters)
                self._tell(poll)

    def _tell(self, poll: Poll) -> None:
        self._module.publish(poll.message(self._module.now), time=self._module.now)
