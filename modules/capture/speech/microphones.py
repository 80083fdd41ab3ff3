"""Everybody who talks or types on the stage's pages."""

from kinesync import Module, every, on
from kinesync.messages import Audio, Input, Utterance

from ..senders import Senders
from .microphone import typed_text


class MicrophonesCapture(Module):
    """Passes on what any number of visitors say or type, each under the body that the stage gave."""

    publishes = (Audio, Input, Utterance)
    needs = ("page",)

    def setup(self) -> None:
        self._microphones = Senders()

    @on("page", Audio)
    def hear(self, audio: Audio) -> None:
        # Sound is as good as a join, which this module may have missed by restarting.
        if self._admit(audio.body):
            self.publish(Audio(body=audio.body, rate=audio.rate, samples=audio.samples))

    @on("page", Input)
    def use(self, used: Input) -> None:
        match used.control:
            case "microphone.join":
                self._microphones.expect(used.body)
                self._admit(used.body)
            case "microphone.leave" if self._microphones.leave(used.body, self.now):
                self.publish(Input(body=used.body, control=used.control))
            case "talk.press" | "talk.release" if used.body in self._microphones:
                self.publish(Input(body=used.body, control=used.control))
            case "talk.type" if used.body and (text := typed_text(used)):
                self.publish(Utterance(body=used.body, text=text, typed=True))

    @every(hz=2)
    def notice_silence(self) -> None:
        for body in self._microphones.drop_silent(self.now):
            self.publish(Input(body=body, control="microphone.leave"))

    def _admit(self, body: str) -> bool:
        is_new = body not in self._microphones
        if not (body and self._microphones.hear(body, self.now)):
            return False
        if is_new:
            self.publish(Input(body=body, control="microphone.join"))
        return True
