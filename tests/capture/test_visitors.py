import numpy as np

from kinesync.body import Joint, joint_positions
from kinesync.messages import (
    Answer,
    Challenge,
    Errand,
    Face,
    HeadGesture,
    Presence,
    Question,
    Reminder,
    Skeleton,
    Turn,
    Utterance,
    Whereabouts,
)
from kinesync.testing import Harness
from kinesync_modules.capture.visitors.module import SimulatedVisitors


def arrived(**settings):
    harness = Harness(SimulatedVisitors, settings)
    harness.advance(0.8 * settings["count"])
    return harness


def here(harness):
    latest = {presence.body: presence.status for presence in harness.published(Presence)}
    return [body for body, status in latest.items() if status == Presence.STATUS_HERE]


def engagement(harness, body):
    return np.array([face.engagement for face in harness.published(Face) if face.body == body])


def test_a_habitual_drifter_attends_only_briefly_when_called():
    harness = arrived(count=2, inattentive=1)
    harness.advance(30)
    assert engagement(harness, "simulated-1").min() > 0.4 > engagement(harness, "simulated-2")[-1]
    harness.send("guide", Reminder(visitor="simulated-2", kind=Reminder.KIND_MILD))
    harness.advance(7)
    assert engagement(harness, "simulated-2")[-1] > 0.4
    harness.advance(12)
    assert engagement(harness, "simulated-2")[-1] < 0.4


def test_they_answer_in_every_way_once_the_question_has_been_spoken():
    harness = arrived(count=15, inattentive=0)
    harness.send("guide", Turn(body="guide", phase=Turn.PHASE_SPEAKING))
    harness.send("guide", Question(number=1, choices=["yes", "no"], open=True))
    harness.advance(4)
    assert not any(map(harness.published, (Answer, Utterance, HeadGesture)))
    harness.send("guide", Turn(body="guide"))
    harness.advance(6)
    ways = [harness.published(kind) for kind in (Answer, Utterance, HeadGesture)]
    assert all(ways)
    assert sorted(answer.body for way in ways for answer in way) == sorted(here(harness))


def test_they_walk_out_when_a_person_comes_and_return_when_the_last_has_gone():
    harness = arrived(count=3, company=1)
    harness.send("world", Presence(body="ann", kind=Presence.KIND_PERSON, status=Presence.STATUS_HERE))
    harness.advance(1)
    first, second = harness.published(Errand)
    assert (first.body, second.body, len(here(harness))) == ("simulated-2", "simulated-3", 3)
    harness.send(
        "world", Whereabouts(body=first.body, errand=first.number, progress=Whereabouts.PROGRESS_DONE)
    )
    harness.advance(1)
    assert here(harness) == ["simulated-1", "simulated-3"]
    harness.advance(15)
    assert here(harness) == ["simulated-1"]
    harness.send("world", Presence(body="ann", kind=Presence.KIND_PERSON, status=Presence.STATUS_GONE))
    harness.advance(8)
    assert len(here(harness)) == 3


def test_most_players_obey_a_real_call_and_few_a_trick():
    def squatters(genuine):
        harness = arrived(count=8, inattentive=0, tracked=True)
        harness.send("guide", Challenge(gesture="squat", genuine=genuine, open=True))
        harness.advance(4)
        return {
            each.body for each in harness.published(Skeleton) if joint_positions(each)[Joint.HEAD, 1] < 1.3
        }

    assert len(squatters(True)) >= 6
    assert len(squatters(False)) <= 3
