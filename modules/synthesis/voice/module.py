"""`synthesis.voice`."""

import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import Field

from kinesync import KinesyncError, Module, every, on
from kinesync.errors import attempt
from kinesync.extras import has_extra, require_extra
from kinesync.inference import Abort
from kinesync.messages import Audio, Clause, Message, Readiness, Say, Turn, Utterance

from .choice import Choice
from .clauses import Piece, sayable
from .espeak import find_espeak, to_phonemes
from .miming import caption, mime
from .piper import Piper
from .speaker import Speaker
from .spoken import Spoken

_CAPTIONS_ONLY = "Its words appear as captions, with no sound: %s"


@dataclass
class _Agent:
    choice: Choice
    speaker: Speaker
    is_ready: bool
    loaded: Piper | None = None
    piper: Piper | None = None
    """What this turn sounds with. A turn that began with no voice ends with none."""
    failure: str = ""
    abort: Abort | None = None
    wakes: float = math.inf


class VoiceSynthesis(Module):
    """Speaks what it is told to, a clause at a time, while the rest is still being written."""

    class Settings(Module.Settings, Choice):
        body: str = "agent"
        """Whose voice it is."""
        bodies: dict[str, Choice] = Field(default_factory=dict)
        """Further bodies, each with those of the voice's settings in which it differs."""
        optional: bool = False
        """Give captions with no sound while the voice is missing or being fetched, and in a simulation."""

    settings: Settings
    publishes = (Audio, Clause, Turn, Utterance, Readiness)
    needs = ("decision",)

    def setup(self) -> None:
        main = self.settings
        if main.body in main.bodies:
            raise KinesyncError(f"'{main.body}' is already the module's own body. Remove it from 'bodies'.")
        choices = {main.body: main, **{body: each.filled_from(main) for body, each in main.bodies.items()}}
        for choice in choices.values():
            if not (choice.is_mute or main.optional):
                _require_extra()
            choice.check()
        self._agents = {
            body: _Agent(
                choice, Speaker(body, self._send, choice.speed), is_ready=choice.is_mute or main.optional
            )
            for body, choice in choices.items()
        }
        self._voiced = [agent for agent in self._agents.values() if not agent.choice.is_mute]
        self._mime = caption if main.optional else mime

    def diagnose(self) -> list[str]:
        found = attempt(_require_tools) if self._voiced else None
        faults = [str(found)] if isinstance(found, KinesyncError) else []
        if has_extra("speech"):
            faults += [fault for agent in self._voiced for fault in agent.choice.diagnose()]
        if faults and self.settings.optional:
            self.log.warning(_CAPTIONS_ONLY, faults[0])
            return []
        return faults

    def start(self) -> None:
        for agent in self._agents.values():
            self._proceed(agent)
        optional = self.settings.optional
        self.publish(Readiness(preparing="Loading its voice ..." if self._voiced and not optional else ""))
        if self._voiced and not (optional and self.simulated):
            choices, seed = [agent.choice for agent in self._voiced], int(self.rng.integers(1_000_000))
            self.background(partial(_load_all, choices, seed), then=self._loaded)

    def stop(self) -> None:
        for agent in self._voiced:
            if agent.abort:
                agent.abort()

    @on("decision", Say)
    def say(self, say: Say) -> None:
        if not (agent := self._agents.get(say.body or self.settings.body)):
            body = say.body[:40]
            mend = f"Give '{self.name}' the setting bodies: {{{body}: {{}}}}."
            self.problem = self.problem or f"'{body}' is told to speak, but has no voice. {mend}"
            return
        envelope = say.envelope
        if say.interrupt:
            agent.speaker.interrupt(self.now, envelope.cause)
            if agent.abort:
                agent.abort()
        self.losses.skipped += not agent.speaker.write(
            envelope.source, say.text, more=say.more, cause=envelope.cause
        )
        self._proceed(agent)

    @every(hz=2)
    def close_abandoned_turns(self) -> None:
        for agent in self._agents.values():
            for author in agent.speaker.authors:
                if not self.hears(author):
                    agent.speaker.write(author, "", more=False)
                    self._proceed(agent)

    def _loaded(self, voices: list[Piper | KinesyncError]) -> None:
        self.publish(Readiness())
        failures = [voice for voice in voices if isinstance(voice, KinesyncError)]
        if failures and self.settings.optional:
            self.log.info(_CAPTIONS_ONLY, failures[0])
        for agent, voice in zip(self._voiced, voices, strict=True):
            agent.is_ready, agent.loaded = True, voice if isinstance(voice, Piper) else None
            if not self.settings.optional:
                self._note(agent, voice)
            self._proceed(agent)

    def _proceed(self, agent: _Agent) -> None:
        now = self.now
        due = agent.speaker.advance(now)
        while agent.is_ready and (piece := agent.speaker.next_piece(now)):
            words, choice = sayable(piece.text), agent.choice
            if not agent.speaker.is_in_mid_turn:
                agent.piper = agent.loaded
            if agent.piper and words:
                agent.abort = Abort()
                speak = partial(
                    agent.piper.speak, words, speed=choice.speed, speaker=choice.speaker, abort=agent.abort
                )
                self.background(partial(attempt, speak), then=partial(self._made, agent, piece))
            else:
                agent.speaker.place(piece, self._mime(words, choice.speed), now)
                due = agent.speaker.advance(now)
        if due < agent.wakes:
            agent.wakes = due
            self.at(due, partial(self._wake, agent, due))

    def _wake(self, agent: _Agent, due: float) -> None:
        if due == agent.wakes:
            agent.wakes = math.inf
            self._proceed(agent)

    def _made(self, agent: _Agent, piece: Piece, made: Spoken | KinesyncError) -> None:
        if not agent.speaker.is_waiting_for(piece):
            return
        self._note(agent, made)
        if isinstance(made, KinesyncError):
            made = self._mime(sayable(piece.text), agent.choice.speed)
        agent.speaker.place(piece, made, self.now)
        self._proceed(agent)

    def _note(self, agent: _Agent, outcome: object) -> None:
        agent.failure = f"It has no sound: {outcome}" if isinstance(outcome, KinesyncError) else ""
        self.problem = next((each.failure for each in self._voiced if each.failure), "")

    def _send(self, message: Message, time: float, cause: float) -> None:
        self.publish(message, time=time, cause=cause)


def _require_extra() -> None:
    require_extra("speech", "A voice other than 'none'")


def _require_tools() -> None:
    _require_extra()
    find_espeak()


def _load_all(choices: list[Choice], seed: int) -> list[Piper | KinesyncError]:
    loaded: dict[Path, Piper] = {}

    def load(choice: Choice) -> Piper:
        _require_tools()
        if (model := choice.locate()) not in loaded:
            loaded[model] = Piper(model, seed)
        config = loaded[model].config
        config.speaker_number(choice.speaker)
        to_phonemes("1", config.language)  # An old espeak-ng may lack the language.
        return loaded[model]

    return [attempt(partial(load, choice)) for choice in choices]
