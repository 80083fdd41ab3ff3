import numpy as np
import pytest

from examples.echo import Echo
from kinesync import KinesyncError, Module, every, on
from kinesync.body import Joint, joint_positions, to_skeleton
from kinesync.messages import Decision, Envelope, Generic, Skeleton
from kinesync.testing import Harness
from tests.runtime.probes import Relay, Talker


def test_the_example_module_mirrors_its_partner():
    positions = np.zeros((15, 3))
    positions[Joint.LEFT_HAND] = (0.5, 2, 0)
    harness = Harness(Echo, {"aside": 0})
    harness.send("partner", to_skeleton(positions, "person"))
    [echo] = harness.published(Skeleton)
    assert joint_positions(echo)[Joint.RIGHT_HAND].tolist() == [-0.5, 2, 0]


def test_a_timer_keeps_its_rate_without_drift():
    harness = Harness(Talker, {"rate": 7})
    harness.advance(100)
    assert [m.envelope.sent for m in harness.published(Generic)] == pytest.approx(np.arange(701) / 7)


def test_a_handlers_messages_inherit_time_and_cause():
    harness = Harness(Relay, name="relay")
    harness.advance(5)
    harness.send("heard", Generic(topic="count", envelope=Envelope(time=4.5, cause=4.0)))
    assert harness.published(Generic)[0].envelope == Envelope(
        source="relay", sequence=1, sent=5, time=4.5, cause=4
    )


def test_random_numbers_depend_on_the_seed_and_the_name():
    def draw(**options):
        return Harness(Talker, **options).module.rng.random()

    assert draw(seed=1) == draw(seed=1)
    assert len({draw(seed=1), draw(seed=2), draw(seed=1, name="other")}) == 3


def test_background_work_answers_after_the_handler_and_keeps_its_cause():
    class Slow(Module):
        publishes = (Generic,)

        @on("in", Generic)
        def ask(self, _):
            self.background(lambda: "answer", then=lambda text: self.publish(Generic(text=text)))
            self.publish(Generic(text="asked"))

    harness = Harness(Slow)
    harness.send("in", Generic(envelope=Envelope(cause=-1)))
    harness.advance(0)
    assert [(m.text, m.envelope.cause) for m in harness.published(Generic)] == [("asked", -1), ("answer", -1)]


def test_a_subclass_overrides_a_handler_without_repeating_its_decorator():
    class Loud(Relay):
        def pass_on(self, _):
            self.publish(Generic(text="loud"))

    harness = Harness(Loud)
    harness.send("heard", Generic())
    assert [m.text for m in harness.published(Generic)] == ["loud"]


@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        (Decision(), "publishes does not list"),
        (Skeleton(positions=[0]), "1 positions instead of 45"),
        (Generic(text="." * 8_000_001), "over 8 MB"),
    ],
    ids=["undeclared", "misshapen", "too large"],
)
def test_publishing_something_unfit_names_the_cause(message, complaint):
    with pytest.raises(KinesyncError, match=complaint):
        Harness(Talker).module.publish(message)


def test_decorators_refuse_nonsense():
    with pytest.raises(TypeError, match="message types"):
        on("body", str)
    with pytest.raises(ValueError, match="above 0"):
        every(hz=0)
