"""Carries out a script's actions, one after another."""

from collections.abc import Callable
from typing import assert_never

from kinesync import Module
from kinesync.messages import Errand, Spot

from ..script import Run, actions
from .agent import Agent
from .company import Company
from .game import Game
from .minding import Minding
from .questions import Questions
from .steps import Steps, together, until, wait

_BREATH = 0.35
"""Seconds after a line."""
_GATHERING, _SITTING = 7.0, 15.0
"""Seconds at most that it waits for the group."""
_STILL = 1.0
"""Seconds for which nobody must have walked."""
_ORDERS = {"follow": Errand.KIND_LEAD, "sit": Errand.KIND_SEAT_GROUP, "free": Errand.KIND_DISMISS_GROUP}
_PAUSES = (actions.Speak, actions.Go, actions.Call)
"""After these, the guide may see to its visitors."""


class Performance:
    def __init__(
        self,
        agents: dict[str, Agent],
        company: Company,
        minding: Minding,
        seats: set[str],
        module: Module,
        keep_place: Callable[[], None],
    ) -> None:
        self.questions, self.game = Questions(company, module), Game(agents, company, module)
        self._agents, self._company, self._minding, self._seats = agents, company, minding, seats
        self._guide = next(iter(agents.values()))
        self._module, self._keep_place = module, keep_place

    def perform(self, run: Run, prelude: Steps) -> Steps:
        """It goes on after the script's end, for those who raise a hand."""
        yield from prelude
        while not run.finished:
            run.see_visitors([each.name for each in self._company.counted])
            if (action := run.next()) is not None:
                self._keep_place()
                yield from self._act(action, run)
                if isinstance(action, _PAUSES):
                    yield from self._pause(run)
            yield
        self._keep_place()
        while True:
            yield from self._minding.give_the_floor(run.line)
            yield

    def call_off(self) -> Steps:
        """Ends whatever an earlier performance left half done."""
        self._minding.is_on_duty = True
        for agent in self._agents.values():
            self.questions.call_off(agent)
            self.game.call_off(agent)
        yield from together(*(agent.break_off() for agent in self._agents.values()))

    def note_homes(self) -> None:
        """Where the agents stood as the run began."""
        found = {body: agent.me.whereabouts for body, agent in self._agents.items()}
        homes = {body: [at.x, at.z, at.facing] for body, at in found.items() if at}
        self._module.remember("homes", homes | self._module.recall("homes", {}))

    def start_over(self) -> Steps:
        yield from self.call_off()
        self._guide.legs.order_group(Errand.KIND_DISMISS_GROUP)
        ways_home = (
            self._agents[body].move_to(Errand(kind=Errand.KIND_GO, spot=Spot(x=x, z=z), facing=facing))
            for body, (x, z, facing) in self._module.recall("homes", {}).items()
            if body in self._agents
        )
        yield from together(*ways_home)

    def _act(self, action: actions.Action, run: Run) -> Steps:
        agents = self._agents
        match action:
            case actions.Speak():
                yield from agents[action.agent].say(action.text)
                yield from wait(_BREATH)
            case actions.Ask():
                yield from self.questions.ask(agents[action.agent], action, run)
            case actions.Go():
                yield from self._go(agents[action.agent], action)
            case actions.Gather():
                yield from self._gather(agents[action.agent], _ORDERS[action.how])
            case actions.Look():
                yield from agents[action.agent].look(action.target)
            case actions.Point():
                yield from agents[action.agent].point(action.target)
            case actions.Gesture():
                yield from agents[action.agent].gesture(action.name, action.times)
            case actions.Wait():
                yield from self._wait(action.seconds, run)
            case actions.AwaitVisitors():
                yield from until(lambda: len(self._company.counted) >= action.count)
            case actions.Bear():
                agents[action.agent].bear(action.dominance, action.friendliness)
            case actions.NewGame():
                self.game.begin()
            case actions.Call():
                yield from self.game.call(action, run)
            case _:
                assert_never(action)

    def _pause(self, run: Run) -> Steps:
        if not self._guide.is_presenting:
            yield from self._minding.give_the_floor(run.line)
            yield from self._minding.call_a_drifter(run.line)

    def _wait(self, seconds: float, run: Run) -> Steps:
        end = self._module.now + seconds
        while self._module.now < end:
            yield from self._pause(run)
            yield

    def _go(self, agent: Agent, go: actions.Go) -> Steps:
        if go.leads:
            self._minding.is_on_duty = True
            yield from agent.move_to(Errand(kind=Errand.KIND_LEAD, target=go.target))
            yield from self._let_the_group_settle(_GATHERING)
        if go.target in self._seats:
            yield from agent.move_to(Errand(kind=Errand.KIND_SIT, target=go.target))
        elif not go.leads:
            yield from agent.move_to(Errand(kind=Errand.KIND_GO, target=go.target))

    def _gather(self, agent: Agent, order: Errand.Kind) -> Steps:
        self._minding.is_on_duty = order != Errand.KIND_DISMISS_GROUP
        if order == Errand.KIND_LEAD:
            yield from agent.move_to(Errand(kind=order))
            yield from self._let_the_group_settle(_GATHERING)
            return
        agent.legs.order_group(order)
        if order == Errand.KIND_SEAT_GROUP:
            yield from self._let_the_group_settle(_SITTING)

    def _let_the_group_settle(self, at_most: float) -> Steps:
        still = 0.0
        while still < _STILL and at_most > 0:
            dt = yield
            is_astir = any(
                each.whereabouts and each.whereabouts.following and each.is_walking
                for each in self._company.present
            )
            still, at_most = 0.0 if is_astir else still + dt, at_most - dt
