"""Turns a script's nested steps into instructions."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError

from kinesync.errors import suggest
from kinesync.formats.yaml_document import YamlDocument
from kinesync.messages import Scene
from kinesync.schema import Location, explain, fold, unspaced_colon
from kinesync.speech.words import words_of
from kinesync.world.geometry import sights

from . import actions, steps
from .program import Aim, Assign, Case, Dare, Do, Fork, Instruction, Jump, Pick, Rewind, Round
from .variables import BUILT_IN, number, sole_variable

PLACE = "place or seat"
_MOST_INSTRUCTIONS = 2000
_MOST_CHOICES = 9
_VERBS = {fold(verb): kind for verb, kind in steps.VERBS.items()}


def by_fold(names: Iterable[str]) -> dict[str, str]:
    return {fold(name): name for name in names}


class Compiler:
    def __init__(
        self,
        document: YamlDocument,
        agents: Collection[str],
        scene: Scene,
        gestures: Collection[str],
        callable: Collection[str],
    ) -> None:
        self.instructions: list[Instruction] = []
        self.locations: list[Location] = []
        self._error = document.error
        self._agents = by_fold(agents)
        self._goals = by_fold([*(each.name for each in scene.places), *(each.name for each in scene.seats)])
        self._sights = by_fold([*sights(scene), *agents, actions.GROUP])
        self._gestures, self._callable = by_fold(sorted(gestures)), by_fold(sorted(callable))
        self._labels: dict[str, int] = {}
        self._go_tos: list[tuple[Jump, str, Location]] = []

    def compile(self, block: Any) -> None:
        self._block(block, ("steps",))
        labels = by_fold(self._labels)
        for jump, label, where in self._go_tos:
            if fold(label) in self._goals and fold(label) not in labels:
                raise self._error(where, f"'go to' leads to a label. To walk there, write 'go: {label}'.")
            jump.to = self._labels[self._find(label, labels, "label", where)]

    @property
    def _here(self) -> int:
        return len(self.instructions)

    def _emit(self, instruction: Instruction, where: Location) -> None:
        if self._here == _MOST_INSTRUCTIONS:
            raise self._error(where, f"the script has over {_MOST_INSTRUCTIONS} steps. Shorten it.")
        self.instructions.append(instruction)
        self.locations.append(where)

    def _find(self, name: str, known: Mapping[str, str], kind: str, where: Location) -> str:
        if fold(name) not in known:
            raise self._error(where, f"unknown {kind} '{name[:60]}'. {suggest(name, known.values())}")
        return known[fold(name)]

    def _block(self, block: Any, where: Location) -> None:
        if block is None:
            raise self._error(where, "there are no steps here. Indent some below it, or remove it.")
        if not isinstance(block, list):
            self._step(self._read(block, where), where)
            return
        for index, written in enumerate(block):
            self._step(self._read(written, (*where, index)), (*where, index))

    def _read(self, written: Any, where: Location) -> steps.Step:
        if not (isinstance(written, dict) and written):
            mend = unspaced_colon(written) or "Write one as in '- say: Hello'"
            raise self._error(where, f"'{str(written or '')[:60]}' is not a step. {mend}.")
        verbs = [key for key in written if fold(key) in _VERBS]
        if not verbs:
            first = next(iter(written))
            raise self._error(where, f"unknown step '{first[:60]}'. {suggest(first, steps.VERBS)}")
        if len(verbs) > 1:
            cause = f"'{verbs[0]}' and '{verbs[1]}' are two steps. Start each with a dash of its own."
            raise self._error((*where, verbs[1]), cause)
        kind = _VERBS[fold(verbs[0])]
        try:
            return kind.model_validate(written)
        except ValidationError as error:
            inner, cause = explain(error, kind, written)
            raise self._error((*where, *inner), cause) from None

    def _step(self, step: steps.Step, where: Location) -> None:
        match step:
            case steps.Acted():
                name = step.by or next(iter(self._agents))
                self._acted(step, self._find(name, self._agents, "agent", (*where, "by")), where)
            case steps.Wait():
                self._emit(Do([actions.Wait(step.wait)]), where)
            case steps.WaitForVisitors():
                self._emit(Do([actions.AwaitVisitors(step.wait_for_visitors)]), where)
            case steps.Game():
                self._emit(Do([actions.NewGame()]), where)
            case steps.Set(set=values) | steps.Add(add=values):
                adds = isinstance(step, steps.Add)
                for name, value in values.items():
                    inner = (*where, "add" if adds else "set", name)
                    if adds and number(value) is None and not sole_variable(value):
                        raise self._error(
                            inner, f"cannot add '{value[:60]}'. Write a number or a {{variable}}."
                        )
                    self._emit(Assign(self._own_variable(name, inner), value, adds), inner)
            case steps.Branch():
                self._fork(sole_variable(step.branch) or fold(step.branch), step.when, where)
            case steps.Label():
                if fold(step.label) in by_fold(self._labels):
                    raise self._error(where, f"the label '{step.label[:60]}' is given twice. Rename one.")
                self._labels[step.label] = self._here
            case steps.GoTo():
                self._emit(jump := Jump(), where)
                self._go_tos.append((jump, step.go_to, where))
            case steps.Repeat():
                self._loop(Round(step.repeat) if step.repeat else None, step.steps, where)
            case steps.ForEach():
                variable = self._own_variable(sole_variable(step.for_each) or step.for_each, where)
                self._loop(Round(len(step.in_), variable, step.in_), step.steps, where)
            case steps.Versions():
                self._emit(pick := Pick(), where)
                pick.starts = self._ways(enumerate(step.versions), (*where, "versions"))

    def _acted(self, step: steps.Acted, agent: str, where: Location) -> None:
        match step:
            case steps.Say():
                self._emit(Do([actions.Speak(agent, text) for text in step.say]), where)
            case steps.Ask():
                self._ask(step, agent, where)
            case steps.Go(go=name) | steps.Lead(lead=name):
                going = partial(actions.Go, agent, leads=isinstance(step, steps.Lead))
                self._emit(Aim(going, name, PLACE, self._goals), where)
            case steps.Look(look=name) | steps.Point(point=name):
                aiming = actions.Look if isinstance(step, steps.Look) else actions.Point
                others = {key: each for key, each in self._sights.items() if each != agent}
                self._emit(Aim(partial(aiming, agent), name, "sight", others), where)
            case steps.Gesture():
                showing = partial(actions.Gesture, agent, times=step.times)
                self._emit(Aim(showing, step.gesture, "gesture", self._gestures), where)
            case steps.Group():
                self._emit(Do([actions.Gather(agent, step.group)]), where)
            case steps.Attitude(attitude=dials):
                self._emit(Do([actions.Bear(agent, dials.dominance, dials.friendliness)]), where)
            case steps.Call():
                self._call(step, agent, where)

    def _ask(self, step: steps.Ask, agent: str, where: Location) -> None:
        choices = tuple(fold(each) if fold(each) in ("yes", "no") else each for each in step.choices)
        if not 2 <= len(choices) <= _MOST_CHOICES:
            cause = f"a question needs 2 to {_MOST_CHOICES} choices. List them as in [tea, coffee]."
            raise self._error((*where, "choices"), cause)
        if len(set(map(words_of, choices)) - {()}) < len(choices):
            raise self._error(
                (*where, "choices"), "two choices read the same, or one has no words. Reword it."
            )
        default = step.default and self._find(step.default, by_fold(choices), "choice", (*where, "default"))
        self._emit(
            Do([actions.Ask(agent, text, choices, step.seconds) for text in step.ask], default or ""), where
        )
        if step.when:
            self._fork("answer", step.when, where)

    def _call(self, step: steps.Call, agent: str, where: Location) -> None:
        names = list(self._callable) if step.call == ["any"] and self._callable else step.call
        gestures = [self._find(name, self._callable, "gesture to call", where) for name in names]
        players = tuple(self._find(name, self._agents, "agent", (*where, "with")) for name in step.with_)
        calls = [actions.Call(agent, step.phrase, each, True, step.seconds, players) for each in gestures]
        self._emit(Dare(calls, step.chance), where)

    def _own_variable(self, name: str, where: Location) -> str:
        if fold(name) in BUILT_IN:
            raise self._error(where, f"'{name}' is built in, and cannot be changed. Choose another name.")
        if not sole_variable(f"{{{name}}}"):
            raise self._error(where, f"'{name[:60]}' cannot name a variable. Use letters, digits and spaces.")
        return fold(name)

    def _fork(self, variable: str, blocks: Mapping[str, Any], where: Location) -> None:
        self._emit(fork := Fork(variable), where)
        starts = self._ways(blocks.items(), (*where, "when"))
        fork.otherwise = self._here
        for key, start in zip(blocks, starts, strict=True):
            inner = (*where, "when", key)
            if fold(key) == "otherwise":
                fork.otherwise = start
            elif (limit := re.fullmatch(r"(over|under) +(.+)", key.lower())) and number(limit[2]) is not None:
                fork.cases.append(Case("over" if limit[1] == "over" else "under", limit[2], start, inner))
            else:
                fork.cases.append(Case("is", "" if fold(key) == "unanswered" else key, start, inner))

    def _ways(self, blocks: Iterable[tuple[str | int, Any]], where: Location) -> list[int]:
        """Blocks that all lead on to what follows the last. Returns where each starts."""
        starts, exits = [], []
        for key, block in blocks:
            starts.append(self._here)
            self._block(block, (*where, key))
            self._emit(leave := Jump(), where)
            exits.append(leave)
        for leave in exits:
            leave.to = self._here
        return starts

    def _loop(self, counted: Round | None, block: Any, where: Location) -> None:
        if counted:
            self._emit(Rewind(), where)
        start = self._here
        if counted:
            self._emit(counted, where)
        self._block(block, (*where, "steps"))
        self._emit(Jump(start), where)
        if counted:
            counted.done = self._here
