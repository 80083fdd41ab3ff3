"""One performance of a script: where it has got to, and its variables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from kinesync.schema import fold

from .actions import Action, Ask, Call, Go, NewGame, Speak
from .program import Aim, Assign, Dare, Do, Fork, Jump, Pick, Rewind, Round, Script, takes_time
from .variables import LONGEST_TEXT, fill, total

_Version = TypeVar("_Version")

_MOST_STEPS = 500
"""With no time passing."""
_STEPS_AN_ACTION = 10
"""An action weighs more than a step, since it is sent to other modules."""


class Run:
    def __init__(self, script: Script, rng: np.random.Generator, place: Any = None) -> None:
        """With a `place` in the same script, it takes up the action that was under way there."""
        self.finished = False
        self.problem = ""
        self._script, self._rng = script, rng
        self._next = self._current = self._hurried = 0
        self._values = {"visitors": "0", "winners": "0", "points": "0"}
        self._rounds: dict[str, int] = {}
        self._picked: dict[str, int] = {}
        self._goals: dict[str, str] = {}
        self._default = ""
        if isinstance(place, dict) and place.get("script") == script.digest:
            self._next = self._current = place["at"]
            self._values |= place["values"]
            self._rounds |= place["rounds"]
            self._picked |= place["picked"]
        self.see_visitors([])

    def next(self) -> Action | None:
        """None once it is `finished`, or after too many steps at once: then ask again at the next tick."""
        while self._hurried < _MOST_STEPS:
            self._current = self._next
            if self._current >= len(self._script.instructions):
                self.finished, self.problem = True, ""
                return None
            self._hurried += 1
            if action := self._step():
                self._pace(action)
                return action
        self._current, self._hurried = self._next, 0
        if not self.problem:
            line = self._script.lines[min(self._current, len(self._script.lines) - 1)]
            self.problem = f"{self._script.path}, line {line}: this loop never waits. Put 'wait: 1' in it."
        return None

    def answered(self, result: str) -> None:
        self._values["answer"] = result or self._default

    def scored(self, standings: Sequence[tuple[str, int]]) -> None:
        best = max((points for _, points in standings), default=0)
        winners = [name for name, points in standings if points == best > 0]
        self._values |= {"winner": self._joined(winners), "winners": str(len(winners)), "points": str(best)}

    def see_visitors(self, names: Sequence[str]) -> None:
        self._values |= {"visitors": str(len(names)), "names": self._joined(names)}

    def line(self, kind: str, name: str) -> str:
        """A remark of the guide's own to a visitor: `mild`, `firm` or `raised_hand`."""
        return fill(self._pick(self._script.remarks[kind], kind), self._values | {"name": name})

    def place(self) -> dict[str, Any]:
        return {
            "script": self._script.digest,
            "at": self._current,
            "values": dict(self._values),
            "rounds": dict(self._rounds),
            "picked": dict(self._picked),
        }

    def _step(self) -> Action | None:
        instruction, here = self._script.instructions[self._next], str(self._next)
        self._next += 1
        match instruction:
            case Do():
                self._default = instruction.default
                return self._prepared(self._pick(instruction.versions, here))
            case Aim():
                name = instruction.known.get(fold(fill(instruction.name, self._values)))
                return instruction.action(name) if name else None
            case Dare():
                return self._called(self._pick(instruction.versions, here), instruction.chance)
            case Assign(variable, value, adds):
                value = fill(value, self._values)
                self._values[variable] = total(self._values.get(variable, ""), value) if adds else value
            case Jump():
                self._next = instruction.to
            case Pick():
                self._next = self._pick(instruction.starts, here)
            case Fork():
                self._next = instruction.way(self._values.get(instruction.variable, ""))
            case Rewind():
                self._rounds[str(self._next)] = 0
            case Round() if (done := self._rounds.get(here, 0)) < instruction.count:
                self._rounds[here] = done + 1
                if instruction.variable:
                    self._values[instruction.variable] = fill(instruction.values[done], self._values)
            case Round():
                self._next = instruction.done
        return None

    def _prepared(self, action: Action) -> Action | None:
        match action:
            case NewGame():
                self.scored([])
            case Speak():
                text = fill(action.text, self._values).strip()
                return replace(action, text=text) if text else None
            case Ask():
                self.answered("")
                return replace(action, text=fill(action.text, self._values))
        return action

    def _called(self, call: Call, chance: float) -> Call:
        words = self._script.words.get(fold(call.gesture), call.gesture.replace("_", " "))
        self._values["gesture"] = words
        if self._rng.random() < chance:
            return replace(call, text=f"{fill(call.text, self._values)}: {words}!")
        return replace(call, text=f"{words[:1].upper()}{words[1:]}!", genuine=False)

    def _pace(self, action: Action) -> None:
        is_there = isinstance(action, Go) and self._goals.get(action.agent) == action.target
        if isinstance(action, Go):
            self._goals[action.agent] = action.target
        if takes_time(action) and not is_there:
            self._hurried, self.problem = 0, ""
        else:
            self._hurried += _STEPS_AN_ACTION

    def _pick(self, versions: Sequence[_Version], key: str) -> _Version:
        """Never the same twice running."""
        if len(versions) == 1:
            return versions[0]
        others = [index for index in range(len(versions)) if index != self._picked.get(key)]
        self._picked[key] = others[self._rng.integers(len(others))]
        return versions[self._picked[key]]

    def _joined(self, names: Sequence[str]) -> str:
        parts = [", ".join(names[:-1]), *names[-1:]]
        return f" {self._script.words.get('and', 'and')} ".join(filter(None, parts))[:LONGEST_TEXT]
