"""What a gateway holds, with a copy on disk for the process that follows its crash.

A source forgets an event once the gateway has it, so from then on only this copy can save it.
"""

import logging
import sqlite3
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

OVERHEAD = 400
"""Bytes that Python needs for each entry, so that tiny messages are bounded too."""
_MOST_STATES = 4096
_LARGEST_STATES = 32_000_000
_SCHEMA = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;  -- It must outlast a process, not a power cut.
    CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS entries (
        shelf TEXT, number INTEGER, arrived REAL, topic TEXT, payload BLOB, PRIMARY KEY (shelf, number)
    );
"""

_log = logging.getLogger(__name__)


class Entry(NamedTuple):
    number: int
    """Its place in the order of arrival."""
    arrived: float
    topic: str
    """What a later entry must share to supersede it."""
    payload: bytes
    is_private: bool = False
    """A picture or sound, of which the disk learns only that it was there."""

    @property
    def size(self) -> int:
        return len(self.payload) + len(self.topic) + OVERHEAD


class Journal:
    """Everything is also in memory, so a full disk costs only the copy."""

    def __init__(self, file: Path) -> None:
        self._database: sqlite3.Connection | None = None
        with self._giving_up_on_error():
            self._database = sqlite3.connect(file)
            self._database.executescript(_SCHEMA)
        self._notes: dict[str, str] = dict(self.execute("SELECT name, value FROM notes"))

    def recall(self, name: str) -> str:
        return self._notes.get(name, "")

    def note(self, name: str, value: str) -> None:
        if value != self.recall(name):
            self._notes[name] = value
            self.execute("REPLACE INTO notes VALUES (?, ?)", name, value)

    def execute(self, statement: str, *values: object) -> list[Any]:
        with self._giving_up_on_error():
            if self._database:
                return self._database.execute(statement, values).fetchall()
        return []

    def commit(self) -> None:
        """A crash keeps all that was changed since the last commit, or none of it."""
        with self._giving_up_on_error():
            if self._database:
                self._database.commit()

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    @contextmanager
    def _giving_up_on_error(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            _log.warning("A crash of the gateway would now lose or repeat events: %s.", error)
            self.close()


class Shelf:
    """Entries in the order of their numbers."""

    def __init__(self, journal: Journal, name: str) -> None:
        self.size = 0
        self._journal, self._name = journal, name
        self._entries: OrderedDict[int, Entry] = OrderedDict()
        query = "SELECT number, arrived, topic, payload FROM entries WHERE shelf = ? ORDER BY number"
        for row in journal.execute(query, name):
            self._hold(Entry(*row))

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __contains__(self, entry: Entry) -> bool:
        return entry.number in self._entries

    @property
    def last_number(self) -> int:
        return next(reversed(self._entries), 0)

    def add(self, entry: Entry) -> None:
        self._hold(entry)
        row = (
            self._name,
            entry.number,
            entry.arrived,
            entry.topic,
            b"" if entry.is_private else entry.payload,
        )
        self._journal.execute("REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", *row)

    def merge(self, entries: Iterable[Entry]) -> None:
        """Put in their places those that are not here already."""
        for entry in entries:
            if entry not in self:
                self.add(entry)
        self._entries = OrderedDict(sorted(self._entries.items()))

    def remove(self, entry: Entry) -> None:
        self.size -= self._entries.pop(entry.number).size
        self._journal.execute("DELETE FROM entries WHERE shelf = ? AND number = ?", self._name, entry.number)

    def empty(self) -> list[Entry]:
        entries = list(self)
        for entry in entries:
            self.remove(entry)
        return entries

    def remove_blanks(self) -> int:
        """Drop what is left of private entries after a restart. Returns how many."""
        blanks = [entry for entry in self if not entry.payload]
        for entry in blanks:
            self.remove(entry)
        return len(blanks)

    def _hold(self, entry: Entry) -> None:
        self._entries[entry.number] = entry
        self.size += entry.size


class States(Shelf):
    """Only the last entry of each topic."""

    def __init__(self, journal: Journal, name: str) -> None:
        self._by_topic: dict[str, Entry] = {}
        super().__init__(journal, name)
        self.remove_blanks()

    def last(self, topic: str) -> Entry | None:
        return self._by_topic.get(topic)

    def add(self, entry: Entry) -> None:
        if superseded := self.last(entry.topic):
            self.remove(superseded)
        super().add(entry)
        while len(self) > _MOST_STATES or self.size > _LARGEST_STATES:
            self.remove(next(iter(self)))

    def remove(self, entry: Entry) -> None:
        super().remove(entry)
        del self._by_topic[entry.topic]

    def _hold(self, entry: Entry) -> None:
        super()._hold(entry)
        self._by_topic[entry.topic] = entry
