"""The imitation game as a behaviour of the alive-communication engine."""

import math

from numpy.random import Generator

from kinesync.animation.easing import clamp
from kinesync.messages import Mode
from kinesync.synchrony import Synchrony

from ..coupling import Aspect, Reading
from ..engine import SHORTEST_CHANGE, Behaviour, Initiator, Situation
from ..rules import Parameter
from .mover import Mover
from .settings import ImitationSettings
from .turns import Change, Scene, Turns

_STILL = 0.12
"""Metres a second."""
_TOGETHER = 0.7
"""The correlation from which two bodies are doing the same."""
_HIGHEST_CHANCE = 0.5
"""A repeated movement matches its own past, which says nothing against two people who keep it up together."""
_LATE = 1.1
"""Seconds of lag at which coupling has fallen to about a third."""
_NEWS = 3.5
"""Seconds for which a change is given as the reason, and its effects are put down to the agent."""
_PHRASE = 14.0
"""Seconds after which a leader tires of a phrase."""


class Game(Behaviour):
    aspects = (Aspect("speed", 1.0),)

    def __init__(self, settings: ImitationSettings, rng: Generator) -> None:
        self.synchrony: Synchrony | None = None
        """Set it before each step. Its lag is positive when the agent follows."""
        self.mover = Mover(settings, rng)
        self.parameters = {
            "lead": Parameter(0, 0, 1),
            "proposal_size": Parameter(0, 0, 0.4),
            "tempo": Parameter(1, 0.4, 1.8),
            "size": Parameter(1, 0.4, 1.1),
            "variability_growth": Parameter(0, 0, 1),
            "innovation_per_cycle": Parameter(0.002, 0, 1),
        }
        self._turns = Turns(rng)
        self._noticed: Mode | None = None
        self._news, self._news_time = "", -math.inf
        self._now = self._phrase_began = 0.0
        self._partner_moves = self._partner_led = self._partner_proposes = False
        self._usual_misfit = 0.05
        for name in ("lead", "proposal_size", "proposal_rate"):
            self.keep_to(settings, name)

    def keep_to(self, settings: ImitationSettings, changed: str) -> None:
        """Only the setting that changed overrules what rules have made of its parameter."""
        self.mover.settings = settings
        if changed in self.parameters:
            self.parameters[changed].value = getattr(settings, changed)
        elif changed == "proposal_rate":
            # A rate that grows by g a second first strikes after the root of pi / 2g, on average.
            wait = 60 / settings.proposal_rate - SHORTEST_CHANGE if settings.proposal_rate else math.inf
            self.parameters["variability_growth"].value = math.pi / 2 / wait**2

    @property
    def leader(self) -> Initiator:
        if not (self.synchrony and self._are_together):
            return "none"
        if self._turns.leading:
            return "agent" if self._turns.was_followed else "none"
        return "partner" if self._partner_led else "none"

    @property
    def role(self) -> str:
        return "leader" if self._turns.leading else "follower"

    @property
    def reason(self) -> str:
        if self._now - self._news_time < _NEWS:
            return self._news
        if self._turns.leading:
            return "leads" if self._turns.was_followed else "invites the partner to follow"
        return "follows" if self._partner_moves else "waits for a movement"

    def likeness(self) -> float:
        if not (synchrony := self.synchrony):
            return 0.0
        chance = clamp(synchrony.chance, 0, _HIGHEST_CHANCE)
        beyond_chance = max(synchrony.correlation - chance, 0) / (1 - chance)
        return beyond_chance * math.exp(-((synchrony.lag / _LATE) ** 2))

    def is_still(self, reading: Reading) -> bool:
        return float(reading["speed"]) < _STILL

    def notice(self) -> Mode | None:
        noticed, self._noticed = self._noticed, None
        return noticed

    def interpret(self, partner: Reading) -> Mode | None:
        """A late follower's pace always differs, so changes are noticed from synchrony instead."""
        return None

    def co_regulation(self, situation: Situation) -> Mode | None:
        is_tired = self._turns.was_followed and situation.now - self._phrase_began > _PHRASE
        return self._play(situation) or (Mode.MODE_INNOVATION if is_tired else None)

    def variability(self, situation: Situation) -> Mode | None:
        if situation.entered and situation.initiator == "agent":
            size = self.parameters["proposal_size"].value
            is_welcome = situation.forced or self.leader != "none"
            if not (size and self.parameters["lead"].value and is_welcome):
                return Mode.MODE_CO_REGULATION
            self.mover.propose(size)
            self._tell(situation, "slips in a proposal")
        return self._play(situation)

    def innovation(self, situation: Situation) -> Mode | None:
        if situation.entered and situation.initiator == "agent":
            if not (self.parameters["lead"].value and situation.partner):
                return Mode.MODE_CO_REGULATION
            if not self._turns.leading:
                self._turns.begin(situation.now, leading=True)
            if self._phrase_began != situation.now:
                self._think_of_another(situation)
        wanted = self._play(situation)
        return (
            Mode.MODE_CO_REGULATION if situation.initiator == "agent" and not self.mover.leading else wanted
        )

    @property
    def _are_together(self) -> bool:
        return self.synchrony is not None and self.synchrony.correlation >= _TOGETHER

    @property
    def _is_settled(self) -> bool:
        return self._now - self._news_time > _NEWS + 1.5

    def _play(self, situation: Situation) -> Mode | None:
        self._now, turns, mover = situation.now, self._turns, self.mover
        least = _STILL if self._partner_moves else 1.3 * _STILL
        self._partner_moves = float(situation.partner.get("speed", 0)) >= least
        change = None
        if situation.partner:
            lag = self.synchrony.lag if self.synchrony else 0.0
            is_phrase_new = situation.now - self._phrase_began < _PHRASE / 2
            scene = Scene(situation.now, self._are_together, lag, self._partner_moves, is_phrase_new)
            may_lead = turns.leading or not situation.forced  # Under a cue, only innovation takes the lead.
            change = turns.step(scene, self.parameters["lead"].value * may_lead)
        else:
            turns.begin(situation.now, leading=False)
        mover.leading = turns.leading
        mover.tempo, mover.size = self.parameters["tempo"].value, self.parameters["size"].value
        if change == Change.TAKES:
            self._think_of_another(situation)
            return Mode.MODE_INNOVATION
        if change:
            self._tell(situation, change.value)
        self._watch_for_a_new_leader()
        self._watch_for_a_proposal(situation)
        return None

    def _watch_for_a_new_leader(self) -> None:
        if self._turns.leading or not self._partner_moves:
            self._partner_led = False
        elif not self._partner_led and self._are_together and self._is_settled:
            self._partner_led, self._noticed = True, Mode.MODE_INNOVATION

    def _watch_for_a_proposal(self, situation: Situation) -> None:
        """A follower who departs from the movement by far more than they usually do."""
        if not self.synchrony or self.leader != "agent":
            return
        misfit = 1 - self.synchrony.correlation
        is_unusual = misfit > 3 * self._usual_misfit + 0.01
        if is_unusual and not self._partner_proposes and self._is_settled:
            self._noticed = Mode.MODE_VARIABILITY
        self._partner_proposes = is_unusual
        self._usual_misfit += (misfit - self._usual_misfit) * situation.dt / (_PHRASE if is_unusual else 2)

    def _think_of_another(self, situation: Situation) -> None:
        self.mover.think_of_another()
        self._phrase_began = situation.now
        self._tell(situation, Change.TAKES.value)

    def _tell(self, situation: Situation, news: str) -> None:
        self._news, self._news_time = news, situation.now
