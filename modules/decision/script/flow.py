"""What can be told about a script's course without running it."""

from collections.abc import Callable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter

from .actions import Ask
from .program import Aim, Assign, Dare, Do, Fork, Instruction, Jump, Pick, Round, takes_time
from .variables import BUILT_IN, mentioned, sole_variable

_START = -1


class Flow:
    def __init__(self, instructions: Sequence[Instruction]) -> None:
        self._instructions = instructions
        self._end = len(instructions)
        self._after = {_START: [0], self._end: []}
        self._after |= {at: _successors(each, at) for at, each in enumerate(instructions)}
        self._reached = _spread([_START], self._after.__getitem__)
        self._before: dict[int, list[int]] = {at: [] for at in self._after}
        for at in self._reached:
            for successor in self._after[at]:
                self._before[successor].append(at)
        for at, fork in enumerate(instructions):
            if isinstance(fork, Fork) and self._covers_every_value(fork, at):
                self._after[at].remove(fork.otherwise)
                self._before[fork.otherwise].remove(at)

    def values(self, variable: str, at: int) -> set[str] | None:
        """All that a variable can hold as an instruction is reached. None if that cannot be told."""
        if at not in self._reached:
            return None
        values: set[str] = set()
        asked, open_questions = {(variable, at)}, [(variable, at)]
        while open_questions:
            variable, at = open_questions.pop()
            if variable in BUILT_IN and variable != "answer":
                return None
            for before in self._before[at]:
                given = [""] if before == _START else _given(self._instructions[before], variable)
                for text in [f"{{{variable}}}"] if given is None else given:
                    if not mentioned(text):
                        values.add(text)
                    elif (source := sole_variable(text)) is None:
                        return None
                    elif (source, before) not in asked:
                        asked.add((source, before))
                        open_questions.append((source, before))
        return values

    def restless_jump(self) -> int | None:
        """The jump back of a loop that can go round for ever with no time passing."""
        instant = {at for at in self._reached - {_START, self._end} if not _waits(self._instructions[at])}
        trapped = instant - _spread(self._reached - instant, self._before.__getitem__)
        # Counting or chance may lead out of a loop in the end, unless there is no way out at all.
        unchanging = {at for at in instant if not isinstance(self._instructions[at], Assign | Round | Pick)}
        endless = {at for at in trapped if not self._is_end_of_round(at)}
        for suspects in (unchanging, endless, trapped):
            try:
                TopologicalSorter({at: suspects.intersection(self._after[at]) for at in suspects}).prepare()
            except CycleError as error:
                return int(max(error.args[1]))
        return None

    def _covers_every_value(self, fork: Fork, at: int) -> bool:
        """Whether nothing is left for the way past a branch that has no `otherwise`."""
        values = self.values(fork.variable, at) if len(self._before[fork.otherwise]) > 1 else None
        return values is not None and all(fork.way(value) != fork.otherwise for value in values)

    def _is_end_of_round(self, at: int) -> bool:
        jump = self._instructions[at]
        return isinstance(jump, Jump) and isinstance(self._instructions[jump.to], Round)


def _spread(starts: Iterable[int], neighbours: Callable[[int], list[int]]) -> set[int]:
    found, edge = set[int](), set(starts)
    while edge:
        found |= edge
        edge = {neighbour for at in edge for neighbour in neighbours(at)} - found
    return found


def _successors(instruction: Instruction, at: int) -> list[int]:
    match instruction:
        case Jump():
            return [instruction.to]
        case Pick():
            return instruction.starts
        case Round():
            return [at + 1, instruction.done]
        case Fork():
            return [*(case.to for case in instruction.cases), instruction.otherwise]
    return [at + 1]


def _given(instruction: Instruction, variable: str) -> Sequence[str] | None:
    """The texts that an instruction may put in a variable. None if it leaves it alone."""
    match instruction:
        case Do(versions=[Ask() as ask, *_]) if variable == "answer":
            return [*ask.choices, instruction.default]
        case Assign() if instruction.variable == variable:
            return [f"{{{variable}}} + {instruction.value}" if instruction.adds else instruction.value]
        case Round() if instruction.variable == variable:
            return instruction.values
    return None


def _waits(instruction: Instruction) -> bool:
    match instruction:
        case Do() | Dare():
            return takes_time(instruction.versions[0])
        case Aim():
            return takes_time(instruction.action(instruction.name))
    return False
