"""Whoever talks or types on the stage's page."""

from kinesync import Module, every, on
from kinesync.messages import Audio, Input, Utterance

from ..senders import SILENCE

_LONGEST_TEXT = 2000


class MicrophoneCapture(Module):
    """Gives what is said or typed on the page a body's name. The first microphone to join keeps it."""

    class Settings(Module.Settings):
        body: str | None = None
        """The name that its person gets. By default, the module's."""

    settings: Settings
    publishes = (Audio, Input, Utterance)
    needs = ("page",)

    def setup(self) -> None:
        self._body = self.settings.body or self.name
        self._microphone: str | None = None
        self._left: str | None = None
        self._heard = 0.0

    @on("page", Audio)
    def hear(self, audio: Audio) -> None:
        # Sound is as good as a join, which this module may have missed by restarting.
        if self._microphone is None and audio.body != self._left:
            self._join(audio.body)
        if audio.body == self._microphone:
            self._heard = self.now
            self.publish(Audio(body=self._body, rate=audio.rate, samples=audio.samples))

    @on("page", Input)
    def use(self, used: Input) -> None:
        match used.control:
            case "microphone.join" if self._microphone is None:
                self._join(used.body)
            case "microphone.leave" if used.body == self._microphone:
                self._left = used.body
                self._leave()
            case "talk.press" | "talk.release" if used.body in ("", self._microphone):
                self._pass_on(used.control)
            case "talk.type" if text := typed_text(used):
                self.publish(Utterance(body=self._body, text=text, typed=True))

    @every(hz=2)
    def notice_silence(self) -> None:
        if self._microphone is not None and self.now - self._heard > SILENCE:
            self._leave()

    def _join(self, microphone: str) -> None:
        self._microphone, self._heard = microphone, self.now
        self._pass_on("microphone.join")

    def _leave(self) -> None:
        self._microphone = None
        self._pass_on("microphone.leave")

    def _pass_on(self, control: str) -> None:
        self.publish(Input(body=self._body, control=control))


def typed_text(used: Input) -> str:
    return " ".join(used.value[:_LONGEST_TEXT].split())
