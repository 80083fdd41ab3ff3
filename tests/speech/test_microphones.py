from kinesync.messages import Audio, Input, Utterance
from kinesync.testing import Harness
from kinesync_modules.capture.speech.microphones import MicrophonesCapture


def sound(page, *bodies):
    for body in bodies:
        page.send("page", Audio(body=body, rate=16000, samples=body.encode() * 2))


def use(page, control, body, value=""):
    page.send("page", Input(body=body, control=control, value=value))


def controls(page, body):
    return [used.control.partition(".")[2] for used in page.published(Input) if used.body == body]


def test_everybody_is_heard_under_their_own_body_and_may_turn_off_and_on():
    page = Harness(MicrophonesCapture)
    use(page, "microphone.join", "a")
    use(page, "talk.press", "a")
    sound(page, "a", "b")
    use(page, "microphone.leave", "a")
    sound(page, "a", "b")  # The last of a's comes late.
    use(page, "microphone.join", "a")
    sound(page, "a")
    assert [(each.body, each.samples) for each in page.published(Audio)] == [
        (body, body.encode() * 2) for body in "abba"
    ]
    assert (controls(page, "a"), controls(page, "b")) == (["join", "press", "leave", "join"], ["join"])


def test_a_microphone_that_vanishes_leaves_alone_and_may_come_back():
    page = Harness(MicrophonesCapture)
    sound(page, "a")
    for _ in range(3):
        sound(page, "b")
        page.advance(1)
    sound(page, "a")
    assert (controls(page, "a"), controls(page, "b")) == (["join", "leave", "join"], ["join"])


def test_typing_needs_a_body_but_no_microphone():
    page = Harness(MicrophonesCapture)
    for body, text in (("a", " Hello\n there "), ("b", " "), ("", "Nobody's")):
        use(page, "talk.type", body, text)
    assert [(u.body, u.text, u.typed) for u in page.published(Utterance)] == [("a", "Hello there", True)]
