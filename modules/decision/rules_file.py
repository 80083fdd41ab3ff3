"""Reads rules from XML, and checks them against `rules.xsd` and a scenario's vocabulary."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from kinesync import KinesyncError
from kinesync.errors import suggest
from kinesync.formats.files import DEEPEST_NESTING, read_document
from kinesync.schema import fold, with_decimal_point

from .rules import Action, Condition, Rule, RuleSet, Vocabulary
from .signals import SIGNAL

FORMAT_VERSION = 1
SCHEMA = Path(__file__).with_name("rules.xsd")

_Element: TypeAlias = etree._Element
_PREAMBLE = re.compile(r"\A[^<]*(?=<)(<\?xml\s[^>]*\?>)?|^```\s*\Z", re.IGNORECASE | re.MULTILINE)
"""A title, a pasted fence, and the declaration, whose encoding no longer applies to decoded text."""
_XS = "{http://www.w3.org/2001/XMLSchema}"

_log = logging.getLogger(__name__)


def read_rules(path: Path, vocabulary: Vocabulary) -> RuleSet:
    return _Reader(path, vocabulary).read()


class _Reader:
    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        self._path = path
        self._vocabulary = vocabulary
        self._xsd = etree.fromstring(SCHEMA.read_bytes())

    def read(self) -> RuleSet:
        root = self._parse()
        self._tidy(root, self._xsd)
        if (version := root.get("version", "1")).isdecimal() and int(version) > FORMAT_VERSION:
            raise self._error(root, f"this Kinesync reads rules version {FORMAT_VERSION}. Upgrade it.")
        schema = etree.XMLSchema(self._xsd)
        if not schema.validate(root):
            problem = next(iter(schema.error_log))
            raise KinesyncError(_plain(problem.message), self._path, problem.line)
        return RuleSet([self._rule(element) for element in root], float(root.get("every", "1")))

    def _parse(self) -> _Element:
        text = _PREAMBLE.sub(lambda found: "\n" * found[0].count("\n"), read_document(self._path))
        for found in re.finditer(r"<!--.*?(?:-->|\Z)|<!(DOCTYPE|ENTITY)", text, re.DOTALL | re.IGNORECASE):
            if found[1]:
                line = text.count("\n", 0, found.start()) + 1
                raise KinesyncError("a DTD or an entity is not allowed. Remove it.", self._path, line)
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(text.encode(), parser)
        except etree.XMLSyntaxError as error:
            cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
            raise KinesyncError(
                f"not valid XML: {cause}. Check its tags and quotes.", self._path, error.lineno
            ) from None
        for element in root.iter():
            if sum(1 for _ in element.iterancestors()) >= DEEPEST_NESTING:
                raise self._error(element, f"nested more than {DEEPEST_NESTING} levels deep. Flatten it.")
        return root

    def _tidy(self, element: _Element, parent_type: _Element) -> None:
        """Even out case and decimal commas, and answer a wrong name with the nearest one in the schema."""
        allowed = parent_type.findall(f"{_XS}element") or parent_type.findall(f"*/{_XS}element")
        declarations = {each.attrib["name"]: each for each in allowed}
        element.tag = self._known(element, "element", etree.QName(element).localname, declarations)
        declaration = declarations[element.tag]
        type_name = declaration.get("type")
        own_type = self._xsd.find(f"{_XS}complexType[@name='{type_name}']") if type_name else declaration[0]
        assert own_type is not None

        types = {each.attrib["name"]: each.attrib["type"] for each in own_type.findall(f"{_XS}attribute")}
        written = {key: value.strip() for key, value in element.attrib.items() if not key.startswith("{")}
        element.attrib.clear()
        for key, value in written.items():
            name = self._known(element, f"attribute of <{element.tag}>", key, types)
            if name in element.attrib:
                raise self._error(element, f"'{name}' is given twice. Remove one.")
            element.set(name, value if types[name] == "xs:string" else with_decimal_point(value))
        if not len(element) and not (element.text or "").strip():
            element.text = None
        for child in element:
            self._tidy(child, own_type)

    def _rule(self, element: _Element) -> Rule:
        conditions = [self._condition(child) for child in element if child.tag == "when"]
        actions = [self._action(child) for child in element if child.tag != "when"]
        if not actions:
            raise self._error(element, "this rule does nothing. Add <set>, <add>, <multiply> or <approach>.")
        return Rule(conditions, actions, float(element.get("weight", "1")))

    def _condition(self, element: _Element) -> Condition:
        variable = self._variable(element, "variable", self._vocabulary.variables)
        choices, duration = self._vocabulary.variables.get(variable), float(element.get("for", "0"))
        tests = ("above", "below") if choices is None else ("is", "is-not")
        given = set(element.attrib) - {"variable", "for"}
        if not given or not given.issubset(tests):
            kind = "a number" if choices is None else "text"
            raise self._error(element, f"'{variable}' is {kind}. Test it with '{tests[0]}' or '{tests[1]}'.")
        if choices is None:
            above, below = (float(element.attrib[test]) if test in given else None for test in tests)
            if variable in self._vocabulary.shares:
                self._require_shares(element, variable, sorted(given))
            if above is not None and below is not None and above >= below:
                raise self._error(element, f"nothing is above {above:g} and below {below:g}. Swap them.")
            return Condition(variable, above=above, below=below, duration=duration)
        equals, differs = (
            self._known(element, variable, element.attrib[test], choices) if test in given else None
            for test in tests
        )
        return Condition(variable, equals=equals, differs=differs, duration=duration)

    def _require_shares(self, element: _Element, variable: str, tests: Iterable[str]) -> None:
        for test in tests:
            if not 0 <= (threshold := float(element.attrib[test])) <= 1:
                share = threshold / 100
                mend = f"For {threshold:g} %, write {share:g}" if 0 < share <= 1 else "Write it as in 0.8"
                cause = f"'{variable}' runs from 0 to 1, so '{test}' cannot be {threshold:g}."
                raise self._error(element, f"{cause} {mend}.")

    def _action(self, element: _Element) -> Action:
        parameter = self._known(
            element, "parameter", element.attrib["parameter"], self._vocabulary.parameters
        )
        value = element.attrib["value"]
        low, high = sorted((float(value), float(element.get("upto", value))))
        if element.tag == "set":
            self._warn_if_beyond_bounds(element, parameter, low, high)
        target = element.get("variable")
        if target is not None:
            numbers = [name for name, choices in self._vocabulary.variables.items() if choices is None]
            target = self._variable(element, "numeric variable", numbers)
        return Action(str(element.tag), parameter, (low, high), target)

    def _warn_if_beyond_bounds(self, element: _Element, name: str, low: float, high: float) -> None:
        """No error, since bounds may come from settings, and one file may serve several."""
        parameter = self._vocabulary.parameters[name]
        if low < parameter.lowest or high > parameter.highest:
            beyond = high if high > parameter.highest else low
            cause = f"'{name}' is kept between {parameter.lowest:g} and {parameter.highest:g}"
            _log.warning("%s", self._error(element, f"{cause}, so it will never be {beyond:g}."))

    def _variable(self, element: _Element, what: str, names: Iterable[str]) -> str:
        """Any signal may be named, since only the run shows which of them come."""
        written = element.attrib["variable"]
        if fold(written).startswith(SIGNAL) and fold(written) != SIGNAL:
            return fold(written)
        if fold(written).startswith(SIGNAL[:-1]):
            names = [*names, SIGNAL + (written.partition(".")[2] or "NAME")]
        return self._known(element, what, written, names)

    def _known(self, element: _Element, what: str, written: str, names: Iterable[str]) -> str:
        by_folded = {fold(name): name for name in names}
        if fold(written) not in by_folded:
            raise self._error(
                element, f"'{written}' is no {what} here. {suggest(written, by_folded.values())}"
            )
        return by_folded[fold(written)]

    def _error(self, element: _Element, cause: str) -> KinesyncError:
        return KinesyncError(cause, self._path, element.sourceline)


def _plain(message: str) -> str:
    """The validator's complaint without its jargon, and with a mend."""
    message = re.sub(r"\[facet '\w+'\] ", "", message)
    message = re.sub(
        r"is not a valid value of the atomic type.*", "is not a number. Write it as in 0.5.", message
    )
    message = re.sub(r"Missing child element.*", "It does nothing. Add an action such as <set>.", message)
    message = re.sub(r"Character content.*", "It holds loose text. Put that in a <!-- comment -->.", message)
    return message.replace("is required but missing.", "is missing. Add it.")
