"""`decision.dialogue`."""

from functools import partial

from kinesync import KinesyncError, Module, every, on
from kinesync.errors import attempt
from kinesync.extras import require_extra
from kinesync.messages import Cue, Readiness, Say, Turn, Utterance

from .engines import engine_for, warnings_about
from .memory import Chat, Memory
from .reply import Reply
from .settings import DialogueSettings
from .talk import OwnTurn, Talk

_VOICES_REPORT = 1.0
"""Seconds within which an interrupted voice tells how far it got."""


class DialogueDecision(Module):
    """Answers a person with a language model, which is embedded or on a server."""

    class Settings(DialogueSettings):
        pass

    settings: Settings
    publishes = (Say, Readiness)
    needs = ("partner",)

    def setup(self) -> None:
        require_extra("speech", "Replying")
        settings = self.settings
        self._engine = engine_for(settings)
        self._talk = Talk(Memory(settings.memory, settings.memory_size, self.recall("talk", ())))
        self._person, self._voice = Turn(), Turn()
        self._reply: Reply | None = None
        self._anticipated: Chat | None = None
        self._is_loaded = self._is_loading = self._engine_is_busy = False
        self._question: Utterance | None = None
        for warning in warnings_about(settings):
            self.log.warning("%s", warning)

    def diagnose(self) -> list[str]:
        return self._engine.diagnose()

    def start(self) -> None:
        if self._talk.memory.exchanges:  # After a restart, the voice may still wait for the rest of a turn.
            self._say(interrupt=True)
        self._load()

    def stop(self) -> None:
        self._abandon_reply()
        self._engine.close()

    @on("partner", Turn)
    def follow_person(self, turn: Turn) -> None:
        if turn.body == self.settings.body:
            return
        if turn.phase != self._person.phase:
            self._talk.person_has_floor = turn.phase != Turn.PHASE_UNSPECIFIED
            if turn.phase == Turn.PHASE_SPEAKING:
                self._give_way()
        self._person = turn
        self._proceed()

    @on("partner", Utterance)
    def hear(self, utterance: Utterance) -> None:
        if utterance.body == self.settings.body or not utterance.text.strip():
            return
        if self._talk.turn or utterance.typed:
            self._give_way()
        self._talk.hear(utterance.text)
        self._talk.person_has_floor = self._person.phase == Turn.PHASE_SPEAKING and not utterance.typed
        self._question = utterance
        self._proceed()

    @on("own", Turn)
    def follow_voice(self, voice: Turn) -> None:
        if voice.body != self.settings.body:
            return
        self._voice = voice
        if turn := self._talk.turn:
            turn.has_sounded |= voice.phase == Turn.PHASE_SPEAKING
            if turn.is_cut:  # A voice that has made no sound reports no words.
                self._end_if_silent(turn)
        self._proceed()

    @on("own", Utterance)
    def note_what_was_said(self, said: Utterance) -> None:
        turn = self._talk.turn
        if said.body == self.settings.body and turn and turn.is_written:
            self._end_turn(said.text, cut_short=turn.is_cut and said.interrupted)

    @on("controls", Cue)
    def begin_afresh(self, cue: Cue) -> None:
        """For the next person."""
        if cue.kind != Cue.KIND_START or cue.body not in ("", self.settings.body):
            return
        self._say(interrupt=True)
        self._abandon_reply()
        self._talk = Talk(Memory(self.settings.memory, self.settings.memory_size))
        self.remember("talk", [])
        if self._question and self._question.envelope.cause >= cue.envelope.cause:  # It overtook the cue.
            self.hear(self._question)
        self.at(self.now + _VOICES_REPORT, self._greet)

    @every(hz=1)
    def wait_for_nobody_who_is_gone(self) -> None:
        if self._person.phase and not self.hears(self._person.envelope.source):
            self.follow_person(Turn())
        if (turn := self._talk.turn) and turn.is_written:
            self.at(self.now + _VOICES_REPORT, partial(self._end_if_silent, turn))

    @property
    def _has_voice(self) -> bool:
        return self._voice.HasField("envelope") and self.hears(self._voice.envelope.source)

    def _proceed(self) -> None:
        """Begin whatever is next. The engine gets one job at a time."""
        talk = self._talk
        if self._is_loading:
            return
        if talk.is_due and not self._is_loaded:
            self._load()
        elif talk.is_due:
            self._begin_turn()
            chat = talk.memory.chat(self.settings.instructions)
            self._reply = Reply(chat, seed=int(self.rng.integers(2**31)), length=self.settings.length)
            self._say(more=True)
        if self._engine_is_busy or not self._is_loaded:
            return
        if self._reply:
            self._engine_is_busy = True
            self._reply.begin(self._engine)
            self.background(self._reply.take, then=partial(self._pass_on, self._reply))
        elif not talk.turn or (talk.turn.has_sounded and not talk.turn.is_cut):  # The first sound goes first.
            self._anticipate()

    def _load(self) -> None:
        self._is_loading = True
        self.publish(Readiness(preparing="" if self.settings.server else "Loading its language model ..."))
        self.background(partial(attempt, self._engine.load), then=self._loaded)

    def _loaded(self, failure: KinesyncError | None) -> None:
        self._is_loading, self._is_loaded = False, not failure
        self._report(str(failure or ""))
        self.publish(Readiness(), time=self.now)
        if failure and self._talk.is_due:
            self._finish_writing(self._begin_turn(), self.settings.fallback)
        self._greet()
        self._proceed()

    def _greet(self) -> None:
        if self.settings.greeting and self._talk.is_unopened and not self._is_loading:
            self._finish_writing(self._begin_turn(), self.settings.greeting)

    def _anticipate(self) -> None:
        history = self._talk.memory.history(self.settings.instructions)
        if history != self._anticipated:
            self._anticipated, self._engine_is_busy = history, True
            # If it fails, so will the reply, which says why.
            self.background(partial(attempt, partial(self._engine.anticipate, history)), then=self._freed)

    def _freed(self, _: object = None) -> None:
        self._engine_is_busy = False
        self._proceed()

    def _pass_on(self, reply: Reply, words: str | None) -> None:
        turn = self._talk.turn if reply is self._reply else None
        if words is not None:
            if turn:
                turn.written += words
                self._say(words, more=True)
            self.background(reply.take, then=partial(self._pass_on, reply))
            return
        if turn:
            self._reply = None
            self._report(reply.failure and f"no reply: {reply.failure}")
            broken_off = "... " if turn.written else ""
            self._finish_writing(turn, broken_off + self.settings.fallback if reply.failure else "")
        self._freed()

    def _begin_turn(self) -> OwnTurn:
        turn = self._talk.begin_turn()
        self.remember("talk", self._talk.memory.exchanges)
        return turn

    def _finish_writing(self, turn: OwnTurn, last_words: str) -> None:
        self._say(last_words)
        turn.written, turn.is_written = turn.written + last_words, True
        if self._has_voice:
            self._talk.memory.answer(turn.written)  # Until the voice knows better.
        else:
            self._end_unreported(turn)

    def _give_way(self) -> None:
        turn = self._talk.turn
        if not self.settings.interruptible or (turn.is_cut if turn else self._has_voice):
            return
        self._say(interrupt=True)
        self._abandon_reply()
        if turn:
            turn.is_cut = turn.is_written = True
            self.at(
                self.now + (_VOICES_REPORT if self._has_voice else 0), partial(self._end_unreported, turn)
            )

    def _abandon_reply(self) -> None:
        if self._reply:
            self._reply.abandon()
        self._reply = None

    def _end_if_silent(self, turn: OwnTurn) -> None:
        if self._voice.phase == Turn.PHASE_UNSPECIFIED or not self._has_voice:
            self._end_unreported(turn)

    def _end_unreported(self, turn: OwnTurn) -> None:
        if turn is self._talk.turn:
            was_silent = turn.is_cut and self._has_voice and not turn.has_sounded
            self._end_turn("" if was_silent else turn.written, cut_short=turn.is_cut)

    def _end_turn(self, said: str, *, cut_short: bool) -> None:
        self._talk.end_turn(said, cut_short=cut_short)
        self.remember("talk", self._talk.memory.exchanges)
        self._proceed()

    def _say(self, text: str = "", *, more: bool = False, interrupt: bool = False) -> None:
        say = Say(body=self.settings.body, text=text, more=more, interrupt=interrupt)
        cause = self._question.envelope.cause if self._question and not interrupt else None
        self.publish(say, time=self.now, cause=cause)

    def _report(self, failure: str) -> None:
        self.problem = ""  # So that a failure is logged each time.
        self.problem = " ".join(failure.split())
