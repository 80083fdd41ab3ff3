import pytest

from benchmarks.simon_says import Recognised, takes_by
from kinesync.messages import Challenge, GestureRecognition, Repetition, Score
from kinesync_modules.decision.script import Referee
from kinesync_modules.decision.script.actions import Call
from tests.guide.gallery import TICK, Gallery


def judged(referee, seconds, genuine=True, repetition=None):
    """`seconds` holds what is recognised in each second of a call for a squat. A dash is untracked."""
    referee.open(Call("simon", "", "squat", genuine, 6), ["a"], 0)
    for second, gesture in enumerate(seconds.split()):
        for tenth in range(10 * (gesture != "-")):
            referee.see(GestureRecognition(body="a", gesture=gesture), second + tenth / 10)
    if repetition:
        referee.see(repetition, 6)
    (score,) = referee.close(6)
    return score.seen, score.earned


DONE, STILL = "idle squat squat idle idle idle", "idle idle idle idle idle idle"


@pytest.mark.parametrize(
    ("seconds", "verdict"),
    [
        (DONE, ("squat", 1)),
        ("lunge lunge squat squat idle idle", ("squat", 1)),
        ("squat idle idle idle idle idle", ("idle", 0)),
        ("idle lunge lunge idle idle idle", ("lunge", 0)),
        ("idle squat squat lunge punch idle", ("unknown", 0)),
        (STILL, ("idle", 0)),
        ("- - - - - -", ("unknown", 0)),
    ],
)
def test_only_the_called_gesture_begun_after_the_call_scores(seconds, verdict):
    assert judged(Referee(), seconds) == verdict


@pytest.mark.parametrize(("end", "earned"), [(2, 0), (5, 1)])
def test_a_gesture_that_never_stopped_needs_a_whole_repetition_after_the_call(end, earned):
    repetition = Repetition(body="a", gesture="squat", duration=2.5, envelope={"time": end})
    assert judged(Referee(), "squat squat squat squat squat idle", repetition=repetition)[1] == earned


@pytest.mark.parametrize(
    ("before", "trick", "earned"),
    [
        (DONE, STILL, 1),
        (STILL, STILL, 0),
        (DONE, DONE, 0),
        (DONE, "idle unknown unknown unknown idle idle", 0),
        (DONE, "idle - - - - idle", 0),
    ],
)
def test_a_trick_earns_a_point_only_for_a_player_seen_to_keep_still(before, trick, earned):
    referee = Referee()
    judged(referee, before)
    assert judged(referee, trick, genuine=False)[1] == earned


def test_points_add_up_until_a_new_game_or_the_player_leaves():
    referee, names = Referee(), {"a": "A", "b": "B"}
    referee.new_game("ba")
    judged(referee, DONE)
    judged(referee, DONE)
    assert referee.standings(names) == [("A", 2), ("B", 0)]
    referee.new_game("ab")
    referee.forget("b")
    assert judged(referee, STILL, genuine=False) == ("idle", 0)
    assert referee.standings(names) == [("A", 0)]


def test_replayed_people_score_as_they_deserve_through_the_recogniser_and_the_guide(tmp_path, data):
    """The built-in pack was trained on this person. The benchmark also tries strangers."""
    seen = Recognised(takes_by(data / "gestures/ui-prmd/s02", 1), "built-in", 0)
    steps = "[wait: 1, game: new, call: squat, {call: arm_raise, chance: never}, call: arm_raise]"
    gallery, heard = Gallery(tmp_path, steps, calls=0), 0
    players = {player.habit: player for player in seen.players}
    for habit in players:
        gallery.join(habit)
    while sum(bool(score.gesture) for score in gallery.sent(Score)) < 3 * len(players):
        assert gallery.harness.now < 60
        calls = [challenge for challenge in gallery.sent(Challenge) if challenge.open]
        for call in calls[heard:]:
            for player in seen.players:
                player.hear(call.gesture, call.genuine)
        heard = len(calls)
        for message in seen.play(TICK):
            gallery.harness.send("visitors", message)
        gallery.run(TICK)
    scores = [score for score in gallery.sent(Score) if score.gesture]
    assert {habit: [score.earned for score in scores if score.body == habit] for habit in players} == {
        "obedient": [1, 1, 1],
        "heedless": [1, 0, 1],
        "wrong": [0, 0, 0],
        "restless": [0, 0, 0],
        "still": [0, 0, 0],
    }
