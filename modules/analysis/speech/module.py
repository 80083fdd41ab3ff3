"""Hears who speaks when, and what they say."""

import math
from dataclasses import dataclass, field
from functools import partial

from kinesync import KinesyncError, every, on
from kinesync.adjustable import Adjustable
from kinesync.errors import attempt
from kinesync.extras import require_extra
from kinesync.messages import (
    Audio,
    Clause,
    Headset,
    Input,
    LiveSettings,
    Question,
    Readiness,
    Turn,
    Utterance,
)
from kinesync.models import is_at_hand
from kinesync.speech.words import words_of

from . import whisper
from .ear import Ear
from .keywords import Keywords
from .playback import Playback, is_run_of
from .settings import HearingSettings
from .transcribing import Transcribe, load
from .turns import Stretch

_GONE = 1.5
"""Seconds without a message after which a microphone or a controller has gone."""
_FORGOTTEN = 60.0
_PULLED, _LET_GO = 0.6, 0.3
_MOST_PEOPLE, _MOST_WAITING = 256, 16
_TYPING_ONLY = "Speech is not understood, though typing is: {}"


@dataclass
class _Person:
    heard: float
    ear: Ear | None = None
    pulled: float | None = None
    """When their trigger was last seen, while it is pulled."""
    told: Turn = field(default_factory=Turn)
    """By a source that has no sound."""
    phase: Turn.Phase = Turn.PHASE_UNSPECIFIED


class SpeechAnalysis(Adjustable):
    """Turns each body's sound into turns and text, but not the voices on its input `echo`."""

    class Settings(HearingSettings):
        pass

    settings: Settings
    publishes = (Turn, Utterance, Readiness, LiveSettings)
    needs = ("sound",)
    adjustable = ("push_to_talk", "pause")

    def setup(self) -> None:
        missing = attempt(partial(require_extra, "speech", "Hearing"))
        if missing and not self.settings.optional:
            raise missing
        self._deafness = _TYPING_ONLY.format(missing) if missing else ""
        """Why optional hearing ignores sound, if it does."""
        self._last_ignored = -math.inf
        self._questions: dict[str, Question] = {}
        self._keywords = Keywords(self.settings.keywords, english=self.settings.language == "en")
        if self.settings.model_folder:
            whisper.check_folder(self.settings.model_folder)
        self._playback = Playback()
        self._people: dict[str, _Person] = {}
        self._transcribe: Transcribe | None = None
        self._busy = False

    def start(self) -> None:
        self.offer_settings()
        if self.simulated and self.settings.optional:
            self._deafness = _TYPING_ONLY.format("a simulation ignores sound while 'optional' is true.")
        elif self._deafness:
            self.log.info("%s", self._deafness)
        if self.simulated or self.settings.optional:  # Loading can wait for sound, which may never come.
            self.publish(Readiness())
        else:
            self._prepare()

    def diagnose(self) -> list[str]:
        fault = self._deafness
        if not fault and self._must_fetch():
            fault = f"{self.settings.chosen_model} is not here yet. Run once with a network."
        if fault and self.settings.optional:
            self.log.warning("%s", fault)
            return []
        return [fault] if fault else []

    @on("sound", Audio)
    def hear(self, audio: Audio) -> None:
        if ear := self._ear_of(audio.body):
            ear.hear(audio, self.settings.pause, self.settings.push_to_talk)
            self._attend(audio.body)

    @on("sound", Input)
    def use(self, used: Input) -> None:
        if used.control not in ("talk.press", "talk.release", "microphone.join", "microphone.leave"):
            return
        if ear := self._ear_of(used.body):
            if used.control == "talk.press":
                ear.turns.press()
            elif used.control == "talk.release":
                ear.turns.release()
            elif used.control == "microphone.leave":
                ear.fall_silent()
                ear.echo.forget()
                self._attend(used.body)

    @on("sound", Headset)
    def feel(self, headset: Headset) -> None:
        if (person := self._people.get(headset.body)) and person.ear:
            pull = max(headset.left_trigger, headset.right_trigger)
            self._set_trigger(person, pull > (_PULLED if person.pulled is None else _LET_GO))

    @on("sound", Turn)
    def pass_turn(self, turn: Turn) -> None:
        if person := self._person(turn.body):
            person.told = turn
            self._attend(turn.body)

    @on("sound", Utterance)
    def pass_utterance(self, utterance: Utterance) -> None:
        passed = Utterance(keyword=self._keywords.find(utterance.text))
        passed.MergeFrom(utterance)
        self.publish(passed)

    @on("echo", Audio)
    def expect_sound(self, audio: Audio) -> None:
        self._playback.add_sound(audio, self.now)

    @on("echo", Clause)
    def expect_text(self, clause: Clause) -> None:
        self._playback.add_text(clause)

    @on("questions", Question)
    def expect_answers(self, question: Question) -> None:
        self._questions.pop(question.body, None)
        if question.open:
            self._questions[question.body] = question
        self._keywords.offer([choice for each in self._questions.values() for choice in each.choices])

    @every(hz=2)
    def notice_absence(self) -> None:
        for body, question in list(self._questions.items()):
            if not self.hears(question.envelope.source):
                self.expect_answers(Question(body=body))
        if self._deafness and self.now - self._last_ignored > _GONE:
            self.problem = ""
        for body, person in list(self._people.items()):
            if person.pulled is not None and self.now - person.pulled > _GONE:
                self._set_trigger(person, False)
            if person.ear and self.now - person.heard > _GONE:
                person.ear.fall_silent()
            if person.told.phase and not self.hears(person.told.envelope.source):
                person.told = Turn()
            self._attend(body)
            if not person.phase and self.now - person.heard > _FORGOTTEN:
                del self._people[body]

    def _person(self, body: str) -> _Person | None:
        if body not in self._people and len(self._people) >= _MOST_PEOPLE:
            self.losses.skipped += 1
            return None
        return self._people.setdefault(body, _Person(self.now))

    def _ear_of(self, body: str) -> Ear | None:
        if self._deafness:  # It is a problem only while a microphone is on.
            self.problem, self._last_ignored = self._deafness, self.now
            return None
        if not (self._transcribe or self._busy):
            self._prepare()
        if not (person := self._person(body)):
            return None
        person.heard, person.ear = self.now, person.ear or Ear(self._playback)
        return person.ear

    def _set_trigger(self, person: _Person, pulled: bool) -> None:
        if person.ear and pulled != (person.pulled is not None):
            (person.ear.turns.press if pulled else person.ear.turns.release)()
        person.pulled = self.now if pulled else None

    def _attend(self, body: str) -> None:
        """Publishes whatever has become of a person."""
        person = self._people[body]
        phase, time = person.told.phase, None
        if ear := person.ear:
            while len(ear.finished) > _MOST_WAITING:
                ear.finished.popleft()
                self.losses.skipped += 1
            while ear.finished and ear.finished[0].text is not None:
                self._utter(body, ear, ear.finished.popleft())
            if ear.turns.speaking:
                phase, time = Turn.PHASE_SPEAKING, ear.turns.began
            elif ear.finished:
                phase, time = Turn.PHASE_PENDING, ear.finished[-1].end
            self._work()
        if phase != person.phase:
            person.phase = phase
            self.publish(Turn(body=body, phase=phase), time=time, cause=time)

    def _utter(self, body: str, ear: Ear, stretch: Stretch) -> None:
        if agents_words := self._playback.words_throughout(stretch.start, stretch.end):
            # It fell silent as the agent did, so it may be an echo that has grown louder.
            ear.echo.forget()
        if not (text := stretch.text):
            return
        # People call out a choice as it is being offered.
        if is_run_of(words := words_of(text), agents_words) and not self._keywords.choice_in(words):
            return
        keyword, duration = self._keywords.find(text), stretch.end - stretch.start
        said = Utterance(body=body, text=text, keyword=keyword, duration=duration)
        self.publish(said, time=stretch.end, cause=stretch.end)

    def _work(self) -> None:
        """One stretch at a time, and finished turns before those that may yet go on."""
        if self._busy or not self._transcribe:
            return
        ears = [person.ear for person in self._people.values() if person.ear]
        finished = sorted((each for ear in ears for each in ear.finished), key=lambda each: each.end)
        stretches = [*finished, *(ear.turns.draft for ear in ears)]
        if stretch := next((each for each in stretches if each and each.text is None), None):
            self._busy = True
            self.background(partial(self._transcribe, stretch.samples), then=partial(self._done, stretch))

    def _done(self, stretch: Stretch, text: str) -> None:
        stretch.text = text
        self._resume()

    def _resume(self) -> None:
        self._busy = False
        for body in self._people:
            self._attend(body)

    def _must_fetch(self) -> bool:
        return not is_at_hand(self.settings.chosen_model, whisper.PUBLISHED)

    def _prepare(self) -> None:
        self._busy = True
        fetching = f"Fetching {self.settings.chosen_model}, once."
        self.publish(Readiness(preparing=fetching if self._must_fetch() else "Loading its model."))
        self.background(self._load, then=self._loaded)

    def _load(self) -> Transcribe | KinesyncError:
        try:
            return attempt(partial(load, self.settings, self._keywords))
        except ImportError as error:
            return KinesyncError(f"the 'speech' extra does not load ({error}). Install it again.")

    def _loaded(self, result: Transcribe | KinesyncError) -> None:
        if isinstance(result, KinesyncError):
            self.problem = _TYPING_ONLY.format(result)
            self._transcribe = lambda samples: ""
            if self.settings.optional:
                self._deafness, self._last_ignored = self.problem, self.now
        else:
            self._transcribe = result
        self.publish(Readiness())
        self._resume()
