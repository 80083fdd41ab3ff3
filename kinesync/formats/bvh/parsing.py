"""The text of a BVH file."""

import math
import re
from array import array
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...body.joints import Array
from ...errors import KinesyncError, suggest
from ..text import quote, read_lines
from .document import Document, Node

_CHANNELS = [f"{axis}{kind}" for kind in ("position", "rotation") for axis in "XYZ"]
_KEYWORDS = ("JOINT", "End", "OFFSET", "CHANNELS", "}")
_WORD = re.compile(r"[{}]|[^\s{}]+")
_DEEPEST = 128
_MOST_NODES = 5000
_LARGEST_NUMBER = 1e9
_FRAME_TIMES = (1e-4, 5.0)
_CUT_SHORT = "It was probably cut short. Export or copy it again."


def parse(path: Path) -> Document:
    return _Parser(path).document()


class _Parser:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = enumerate(read_lines(path), start=1)
        self._line = 1
        self._words: deque[str] = deque()
        self._nodes: list[Node] = []
        self._columns = 0

    def document(self) -> Document:
        while (word := self._next("HIERARCHY")).upper() != "HIERARCHY":
            if word.upper() in ("ROOT", "MOTION"):
                raise self._error(f"'HIERARCHY' is missing before {quote(word)}. Add it.")
            self._words.clear()  # A title or a comment.
        self._expect("ROOT")
        self._tree()
        while self._expect("MOTION", "ROOT") == "ROOT":
            self._tree()
        if not self._columns:
            raise self._error("no joint has CHANNELS, so nothing moves. Export it with its animation.")

        frames = self._labelled("Frames")
        frames_line = self._line
        if frames < 1 or not frames.is_integer():
            raise self._error(f"'Frames' cannot be {frames:g}. Give the number of frames, at least 1.")
        frame_time = self._labelled("Frame Time")
        if not _FRAME_TIMES[0] <= frame_time <= _FRAME_TIMES[1]:
            raise self._error(f"'Frame Time' cannot be {frame_time:g}. Give seconds, such as 0.033333.")

        # The count is only compared, never trusted with an allocation.
        values = self._frames()
        if len(values) != frames:
            mend = _CUT_SHORT if len(values) < frames else ""
            cause = f"'Frames' says {frames:.0f}, but the file holds {len(values)}."
            mend = (
                f"{mend} If the frames are all there, write 'Frames: {len(values)}'." if len(values) else mend
            )
            raise KinesyncError(f"{cause} {mend.strip()}", self._path, frames_line)
        return Document(self._path, self._nodes, frame_time, values)

    def _tree(self) -> None:
        """With a stack and not recursion, so that depth cannot exhaust Python's own."""
        stack = [self._open(None)]
        while stack:
            node = stack[-1]
            match self._expect(*_KEYWORDS):
                case "JOINT":
                    stack.append(self._open(node))
                case "End":
                    stack.append(self._open(node, is_end=True))
                case "OFFSET":
                    node.offset = np.array([self._number(self._next("a number")) for _ in range(3)])
                case "CHANNELS":
                    self._channels(node)
                case "}":
                    stack.pop()
            if len(stack) > _DEEPEST or len(self._nodes) > _MOST_NODES:
                raise self._error(
                    f"a skeleton may have {_MOST_NODES} joints, nested {_DEEPEST} deep, and this has more. "
                    "Export only the body's bones."
                )

    def _open(self, parent: Node | None, *, is_end: bool = False) -> Node:
        """Read a name, which may hold spaces, and the brace after it."""
        line, words = self._line, []
        while self._words and self._words[0] != "{":
            words.append(self._words.popleft())
        self._expect("{")
        name = f"{parent.name} End Site" if parent and is_end else " ".join(words).strip("\"'")
        node = Node(name, parent, line, is_end)
        self._nodes.append(node)
        if parent:
            parent.children.append(node)
        return node

    def _channels(self, node: Node) -> None:
        count = self._number(self._next("the number of channels"))
        if count not in range(10):
            raise self._error(f"a joint cannot have {count:g} channels. It usually has 3 or 6.")
        for _ in range(int(count)):
            channel = self._expect(*_CHANNELS, "Xscale", "Yscale", "Zscale")
            axis = "XYZ".index(channel[0])
            if channel.endswith("position"):
                node.moves[axis] = self._columns
            elif channel.endswith("rotation"):
                node.turns.append((axis, self._columns))
            self._columns += 1

    def _labelled(self, label: str) -> float:
        """The number on a line such as 'Frames: 100'."""
        text = " ".join([self._next(f"'{label}:'"), *self._words])
        self._words.clear()
        found = re.fullmatch(label.replace(" ", " ?") + r" ?:? ?(\S+)", text, re.IGNORECASE)
        if not found:
            raise self._error(f"found {quote(text)} where '{label}:' and a number belong. Correct it.")
        return self._number(found[1])

    def _frames(self) -> Array:
        values, line_numbers = array("d"), array("q")
        for words in self._rows():
            try:
                values.fromlist(list(map(float, words)))
            except ValueError:
                values.fromlist([self._number(word) for word in words])
            line_numbers.append(self._line)
        table = np.frombuffer(values).reshape(len(line_numbers), self._columns)
        sound = (table.max(axis=1) <= _LARGEST_NUMBER) & (table.min(axis=1) >= -_LARGEST_NUMBER)
        for frame in np.flatnonzero(~sound)[:1]:
            self._line = line_numbers[frame]
            raise self._unusable(str(table[frame, np.argmax(abs(table[frame]))]))
        return table

    def _rows(self) -> Iterator[list[str]]:
        for self._line, text in self._lines:  # noqa: B020
            words = text.split()
            if len(words) == self._columns:
                yield words
            elif words:
                cause = f"this frame has {len(words)} values, but the joints have {self._columns} channels."
                last = not text.endswith("\n") and len(words) < self._columns
                raise self._error(
                    f"{cause} {_CUT_SHORT if last else 'Correct the line, or export it again.'}"
                )

    def _number(self, word: str) -> float:
        try:
            number = float(word.replace(",", "."))
        except ValueError:
            number = math.nan
        if not abs(number) <= _LARGEST_NUMBER:
            raise self._unusable(word)
        return number

    def _unusable(self, word: str) -> KinesyncError:
        return self._error(
            f"found {quote(word)} where a number up to {_LARGEST_NUMBER:,.0f} belongs. Correct it."
        )

    def _expect(self, *choices: str) -> str:
        word = self._next(f"'{choices[-1]}'")
        for choice in choices:
            if word.upper() == choice.upper():
                return choice
        if word.upper() == "MOTION":
            raise self._error("the motion begins before the skeleton is complete. Add the missing '}'.")
        raise self._error(f"{quote(word)} does not belong here. {suggest(word[:40], choices)}")

    def _next(self, wanted: str) -> str:
        while not self._words:
            self._line, text = next(self._lines, (self._line, ""))
            if not text:
                raise self._error(f"the file ends before {wanted}. {_CUT_SHORT}")
            if not text.lstrip().startswith(("#", "//")):
                self._words.extend(_WORD.findall(text))
        return self._words.popleft()

    def _error(self, cause: str) -> KinesyncError:
        return KinesyncError(cause, self._path, self._line)
