"""Reads a script, and refuses what would go wrong in the middle of a visit."""

import hashlib
from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path

from kinesync.errors import suggest
from kinesync.formats.files import read_document
from kinesync.formats.yaml_document import YamlDocument
from kinesync.messages import Scene
from kinesync.schema import Location, fold
from kinesync.world.geometry import point

from .actions import Ask, Speak
from .compiling import PLACE, Compiler, by_fold
from .flow import Flow
from .program import Aim, Assign, Dare, Do, Fork, Instruction, Round, Script
from .quoting import quoted
from .steps import ScriptFile
from .variables import BUILT_IN, mentioned, sole_variable


def load_script(path: Path, scene: Scene, gestures: Collection[str], callable: Collection[str]) -> Script:
    """`gestures` are all that an agent can show, and `callable` those that can be judged too."""
    text = read_document(path)
    document = YamlDocument.parse(path, quoted(text))
    file = document.validate(ScriptFile)
    if len(by_fold(file.agents)) < len(file.agents):
        raise document.error(("agents",), "an agent is listed twice. Remove one.")
    compiler = Compiler(document, file.agents, scene, gestures, callable)
    compiler.compile(file.steps)
    checker = _Checker(document, compiler, scene)
    checker.check_steps()
    remarks = file.remarks.model_dump()
    for kind, versions in remarks.items():
        for index, version in enumerate(versions):
            checker.check_variables(mentioned(version), ("remarks", kind, index), "name")
    return Script(
        path,
        tuple(file.agents),
        compiler.instructions,
        [document.error(where, "").line or 1 for where in compiler.locations],
        remarks,
        {fold(word): said for word, said in file.words.items()},
        hashlib.sha256(text.encode()).hexdigest()[:16],
    )


class _Checker:
    def __init__(self, document: YamlDocument, compiled: Compiler, scene: Scene) -> None:
        self._error = document.error
        self._instructions, self._locations = compiled.instructions, compiled.locations
        self._flow = Flow(self._instructions)
        own = {each.variable for each in self._instructions if isinstance(each, Assign | Round)}
        self._variables = [*sorted(own - {""}), *BUILT_IN]
        self._is_reachable = _reachability(scene)

    def check_steps(self) -> None:
        for at, (instruction, where) in enumerate(zip(self._instructions, self._locations, strict=True)):
            self.check_variables(_variables_in(instruction), where)
            if isinstance(instruction, Aim):
                self._check_aim(instruction, at, where)
            elif isinstance(instruction, Fork):
                self._check_fork(instruction, at)
        if (jump := self._flow.restless_jump()) is not None:
            cause = "this loop can go round for ever without waiting. Put 'wait: 1' on each way round it."
            raise self._error(self._locations[jump], cause)

    def check_variables(self, names: Iterable[str], where: Location, *further: str) -> None:
        known = [*further, *self._variables]
        for name in names:
            if name not in known:
                raise self._error(
                    where, f"unknown variable '{name[:60]}': no step sets it. {suggest(name, known)}"
                )

    def _check_aim(self, aim: Aim, at: int, where: Location) -> None:
        names = self._flow.values(variable, at) if (variable := sole_variable(aim.name)) else {aim.name}
        if names is None:
            cause = f"{aim.name} might not be a {aim.kind}. Give it its values by 'set', 'for each' or 'ask'."
            raise self._error(where, cause)
        for name in sorted(names):
            if not name:
                cause = f"{aim.name} may be empty here. Set it first, or give its question a 'default'."
                raise self._error(where, cause)
            if fold(name) not in aim.known:
                source = f", which {aim.name} can be" if variable else ""
                cause = f"unknown {aim.kind} '{name[:60]}'{source}. {suggest(name, aim.known.values())}"
                raise self._error(where, cause)
            if aim.kind == PLACE and not self._is_reachable(aim.known[fold(name)]):
                cause = f"nobody can walk to '{name}' from the entrance. Move it, or clear a way to it."
                raise self._error(where, cause)

    def _check_fork(self, fork: Fork, at: int) -> None:
        if (values := self._flow.values(fork.variable, at)) is None:
            return
        for case in fork.cases:
            if not any(map(case.holds, values)):
                mend = suggest(case.where[-1], sorted(value or "unanswered" for value in values))
                raise self._error(case.where, f"'{fork.variable}' is never '{case.where[-1]}' here. {mend}")


def _variables_in(instruction: Instruction) -> list[str]:
    match instruction:
        case Do():
            texts = [each.text for each in instruction.versions if isinstance(each, Speak | Ask)]
        case Dare():
            texts = [instruction.versions[0].text]
        case Aim(name=text) | Assign(value=text):
            texts = [text]
        case Round():
            texts = list(instruction.values)
        case Fork():
            return [instruction.variable]
        case _:
            return []
    return [name for text in texts for name in mentioned(text)]


def _reachability(scene: Scene) -> Callable[[str], bool]:
    from kinesync.world.routes import Routes

    routes = Routes(scene)
    goals = {each.name: each.at for each in scene.places} | {each.name: each.access for each in scene.seats}
    return cache(lambda name: routes.reaches(point(scene.entrance), point(goals[name])))
