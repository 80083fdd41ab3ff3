"""One body's turns: what is still to be said, and when each clause sounds."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from kinesync.messages import Audio, Clause, Message, Turn, Utterance
from kinesync.speech.sound import to_audio

from .clauses import Cutter, Piece
from .spoken import Spoken

LEAD = 0.12
"""Seconds by which a clause is sent before it sounds, at least, so that a page can start it on time."""
_HORIZON = 4.0
"""The next clause is made once no more than this is left to sound. So an interruption wastes little."""
_SHORT_GAP = 0.8
_LONGEST_TURN, _MOST_TURNS = 100_000, 64

Send = Callable[[Message, float, float], None]
"""Takes a message, its time and its cause."""


class _Placed(NamedTuple):
    text: str
    start: float
    end: float

    def said_by(self, now: float) -> str:
        """The words that are at least half out, if every letter takes as long."""
        if now >= self.end:
            return self.text
        letters = int(len(self.text) * max(0, now - self.start) / (self.end - self.start))
        if " " not in self.text.strip():
            return self.text[:letters]
        before, after = self.text.rfind(" ", 0, letters + 1), f"{self.text} ".find(" ", letters)
        return self.text[: after if after - letters < letters - before else max(before, 0)]


@dataclass
class _Turn:
    author: str
    cause: float
    is_open: bool = True
    length: int = 0
    cutter: Cutter = field(default_factory=Cutter)
    making: Piece | None = None
    placed: list[_Placed] = field(default_factory=list)
    first_sound: float = math.inf
    last_sound: float = -math.inf


class Speaker:
    """It is told the time. Call `advance` after any change, and at the time that it last returned."""

    def __init__(self, body: str, send: Send, speed: float = 1.0) -> None:
        self._body, self._send, self._speed = body, send, speed
        self._turns: deque[_Turn] = deque()
        self._phase: Turn.Phase | None = None
        self._free_at = -math.inf
        self._resumes = math.inf
        """When the present run of sound begins, which no long gap divides."""

    @property
    def authors(self) -> list[str]:
        """Those who have yet to complete a turn."""
        return [turn.author for turn in self._turns if turn.is_open]

    @property
    def is_in_mid_turn(self) -> bool:
        return bool(self._turns and self._turns[0].placed)

    def write(self, author: str, text: str, *, more: bool, cause: float = 0.0) -> bool:
        """False if there was no room for the text."""
        turn = next((each for each in self._turns if each.is_open and each.author == author), None)
        if turn is None:
            if not (text or more) or len(self._turns) >= _MOST_TURNS:
                return not text
            self._turns.append(turn := _Turn(author, cause))
        turn.cutter.add(text[: max(0, _LONGEST_TURN - turn.length)])
        turn.length, turn.is_open = turn.length + len(text), more
        return turn.length <= _LONGEST_TURN

    def next_piece(self, now: float) -> Piece | None:
        """One that should be made now, and then given to `place`."""
        if not self._turns or (turn := self._turns[0]).making or now < self._free_at - _HORIZON:
            return None
        turn.making = turn.cutter.take(is_complete=not turn.is_open)
        return turn.making

    def is_waiting_for(self, piece: Piece) -> bool:
        return bool(self._turns) and self._turns[0].making is piece

    def place(self, piece: Piece, spoken: Spoken, now: float) -> None:
        turn = self._turns[0]
        turn.making = None
        if not spoken.duration:
            turn.placed.append(_Placed(piece.text, turn.last_sound, turn.last_sound))
            return
        start = max(self._free_at, now + LEAD)
        if now >= turn.last_sound + _SHORT_GAP:
            self._resumes = start
        turn.first_sound, turn.last_sound = min(turn.first_sound, start), start + spoken.duration
        turn.placed.append(_Placed(piece.text, start, turn.last_sound))
        self._free_at = turn.last_sound + piece.pause / self._speed
        if len(spoken.samples):
            self._send(to_audio(spoken.samples, spoken.rate, self._body), start, turn.cause)
        self._send(spoken.to_clause(self._body, " ".join(piece.text.split())), start, turn.cause)

    def interrupt(self, now: float, cause: float) -> None:
        self._send(Audio(body=self._body), now, cause)
        self._send(Clause(body=self._body), now, cause)
        if self._turns:
            self._report(self._turns[0], now, is_cut=True)
        self._turns.clear()
        self._free_at = -math.inf

    def advance(self, now: float) -> float:
        """Tells of the phase, and of turns that are over. Returns when there will next be news."""
        ended = now
        while self._turns and _is_all_placed(turn := self._turns[0]) and now >= turn.last_sound:
            ended = now if now > turn.last_sound + _SHORT_GAP else turn.last_sound
            self._report(self._turns.popleft(), now, is_cut=False)
        if not self._turns:
            self._enter(Turn.PHASE_UNSPECIFIED, ended, ended)
            return math.inf
        turn = self._turns[0]
        if self._resumes <= now < turn.last_sound + _SHORT_GAP:
            self._enter(Turn.PHASE_SPEAKING, self._resumes, turn.cause)
        else:
            self._enter(Turn.PHASE_PENDING, now, turn.cause)
        moments = self._resumes, self._free_at - _HORIZON, turn.last_sound, turn.last_sound + _SHORT_GAP
        return min((moment for moment in moments if moment > now), default=math.inf)

    def _enter(self, phase: Turn.Phase, time: float, cause: float) -> None:
        if phase != self._phase:
            self._phase = phase
            self._send(Turn(body=self._body, phase=phase), time, cause)

    def _report(self, turn: _Turn, now: float, *, is_cut: bool) -> None:
        text = " ".join("".join(each.said_by(now) for each in turn.placed if each.start <= now).split())
        end = min(now, turn.last_sound) if turn.first_sound <= now else now
        if text or turn.first_sound <= now:
            duration = max(0, end - turn.first_sound)
            said = Utterance(body=self._body, text=text, duration=duration, interrupted=is_cut)
            self._send(said, end, turn.cause)


def _is_all_placed(turn: _Turn) -> bool:
    return not (turn.is_open or turn.making or turn.cutter.uncut)
