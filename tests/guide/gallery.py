"""The guide in a `Harness`, with a plain world and voice that can be made to fail."""

import math

from kinesync.animation import Animator, load_repertoire
from kinesync.body import to_skeleton
from kinesync.messages import Clause, Engagement, Errand, Presence, Say, Turn, Whereabouts
from kinesync.scenarios import scenarios
from kinesync.testing import Harness
from kinesync_modules.decision.guide.module import GuideDecision

SCENE = scenarios()["tour"].with_name("scene.yaml")
TICK, WALK, LINE = 0.1, 1.0, 2.0
"""Seconds that a tick, any errand and any line take."""
_AT_REST = to_skeleton(Animator(load_repertoire("built-in", "built-in")).step(0.1), "")


class Gallery:
    """The agents stand at the origin and face +Z, wherever they are sent."""

    def __init__(self, folder, steps, *, agents=("guide",), seen=False, **settings):
        script = folder / "script.yaml"
        script.write_text(f"version: 1\nagents: [{', '.join(agents)}]\nsteps: {steps}\n")
        self._settings = {"scene": SCENE, "script": script, **settings}
        self.harness = Harness(GuideDecision, self._settings)
        self.has_voice, self.has_world, self.outcome = True, True, Whereabouts.PROGRESS_DONE
        self.bodies = {body: Whereabouts(body=body) for body in agents}
        self.levels = {}
        self._seen = agents if seen else ()
        self._presences, self._arrivals, self._silences = {}, {}, {}
        self._read = {Say: 0, Errand: 0}

    def join(self, name, at=(0, 2), *, level=1.0, kind=Presence.KIND_PERSON):
        body = name.lower()
        self.bodies[body] = Whereabouts(body=body, x=at[0], z=at[1], following=True)
        self.levels[body] = level
        self._presences[body] = Presence(body=body, name=name, kind=kind)
        self.mark(body, Presence.STATUS_HERE)

    def mark(self, body, status):
        self._presences[body].status = status
        self.harness.send("world", self._presences[body])

    def restart_guide(self):
        memory = self.harness.module._host.surroundings.memory

        class Restarted(GuideDecision):
            def start(self):
                for name, value in memory.items():
                    self.remember(name, value)
                super().start()

        self.harness, self._read = Harness(Restarted, self._settings), {Say: 0, Errand: 0}
        self._silences.clear()
        for presence in self._presences.values():
            self.harness.send("world", presence)

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self._speak()
            self._move()
            self.harness.advance(TICK)

    def run_until(self, is_so, at_most=30):
        for _ in range(round(at_most / TICK)):
            if is_so():
                return
            self.run(TICK)
        raise AssertionError(f"not within {at_most} s; it said {self.lines}")

    def sent(self, kind):
        return self.harness.published(kind)

    @property
    def lines(self):
        return [say.text for say in self.sent(Say) if say.text]

    def said_at(self, text):
        return next(say.envelope.time for say in self.sent(Say) if say.text == text)

    def _news(self, kind):
        news = self.sent(kind)[self._read[kind] :]
        self._read[kind] += len(news)
        return news

    def _speak(self):
        send, now = self.harness.send, self.harness.now
        for say in self._news(Say):
            if self.has_voice and say.text:
                self._silences[say.body] = now + LINE
                send("own", Turn(body=say.body, phase=Turn.PHASE_SPEAKING))
                durations, stresses = [LINE / 4] * 4, [0, 0, 1, 0]
                send("own", Clause(body=say.body, text=say.text, durations=durations, stresses=stresses))
        for body, silence in self._silences.items():
            if now >= silence and self.has_voice:
                self._silences[body] = math.inf
                send("own", Turn(body=body))

    def _move(self):
        send, now = self.harness.send, self.harness.now
        for errand in self._news(Errand):
            is_own = errand.kind not in (Errand.KIND_SEAT_GROUP, Errand.KIND_DISMISS_GROUP)
            if self.has_world and is_own and (at := self.bodies.get(errand.body)):
                at.errand, at.progress = errand.number, Whereabouts.PROGRESS_UNDER_WAY
                self._arrivals[errand.body] = now + WALK
        for body, at in self.bodies.items() if self.has_world else ():
            if now >= self._arrivals.get(body, math.inf):
                at.progress = self.outcome
            send("world", at)
        for body, level in self.levels.items():
            send("visitors", Engagement(body=body, level=level))
        for body in self._seen:
            _AT_REST.body = body
            send("own", _AT_REST)
