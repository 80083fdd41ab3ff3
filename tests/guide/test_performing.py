import pytest

from kinesync.animation import POINT
from kinesync.messages import (
    Answer,
    Attitude,
    Challenge,
    Cue,
    Decision,
    Errand,
    GestureRecognition,
    Presence,
    Question,
    Readiness,
    Say,
    Score,
    SettingChange,
    Targets,
    Whereabouts,
)

from .gallery import LINE, WALK, Gallery

ASKING = "[{ask: Ready, seconds: 4, when: {yes: [say: Good], no: [say: Pity], unanswered: [say: Silence]}}]"


def kinds(gallery):
    return [errand.kind for errand in gallery.sent(Errand)]


def test_each_action_waits_for_the_one_before(tmp_path):
    gallery = Gallery(tmp_path, "[say: One, go: knot, gesture: nod, say: Two]")
    gallery.run_until(lambda: "Two" in gallery.lines)
    (errand,), (nod, rest) = gallery.sent(Errand), gallery.sent(Decision)
    assert (errand.kind, errand.target, nod.gesture, rest.gesture) == (Errand.KIND_GO, "knot", "nod", "idle")
    assert errand.envelope.time > gallery.said_at("One") + LINE
    assert errand.envelope.time + WALK < nod.envelope.time < rest.envelope.time < gallery.said_at("Two")


@pytest.mark.parametrize(
    ("status", "waits"), [(Presence.STATUS_HERE, (6, 10)), (Presence.STATUS_AWAY, (1, 3))]
)
def test_a_straggler_is_waited_for_a_while_unless_away(tmp_path, status, waits):
    gallery = Gallery(tmp_path, "[lead: knot, say: Here]")
    gallery.join("Amber")
    gallery.mark("amber", status)
    gallery.bodies["amber"].velocity_x = 1
    gallery.run_until(lambda: gallery.lines)
    assert kinds(gallery) == [Errand.KIND_LEAD]
    assert waits[0] < gallery.said_at("Here") < waits[1]


def test_it_turns_to_point_at_what_is_behind_and_turns_back_after_the_line(tmp_path):
    gallery = Gallery(tmp_path, "[point: tide, say: There]")
    gallery.run(6)
    there, back = gallery.sent(Errand)
    points = [each for each in gallery.sent(Targets) if POINT in each.joints]
    assert 100 < abs(there.facing) < 140
    assert points[0].positions == pytest.approx([-0.6, 1.7, -4.9])
    assert there.envelope.time + WALK < points[0].envelope.time < gallery.said_at("There")
    assert back.facing == 0
    assert points[-1].envelope.time < back.envelope.time


def test_it_stays_turned_from_one_line_about_a_thing_to_the_next(tmp_path):
    gallery = Gallery(tmp_path, "[point: tide, say: There, look: tide, say: Lovely]")
    gallery.run_until(lambda: gallery.sent(Errand))
    gallery.bodies["guide"].facing = gallery.sent(Errand)[0].facing
    gallery.run(9)
    _, back = gallery.sent(Errand)
    assert (back.facing, back.envelope.time > gallery.said_at("Lovely") + LINE) == (0, True)


@pytest.mark.parametrize(("gesture", "named"), [("nod", 2), ("squat", 1)])
def test_a_signal_is_named_again_for_each_repetition_and_an_exercise_once(tmp_path, gesture, named):
    gallery = Gallery(tmp_path, f"[{{gesture: {gesture}, times: 2}}]")
    gallery.run(7)
    assert [each.gesture for each in gallery.sent(Decision)] == [gesture, "idle"] * named


def test_the_script_waits_for_a_voice_that_is_loading(tmp_path):
    gallery = Gallery(tmp_path, "[say: Hello]")
    gallery.harness.send("own", Readiness(preparing="Fetching its voice ..."))
    gallery.run(10)
    gallery.harness.send("own", Readiness())
    gallery.run(1)
    assert gallery.said_at("Hello") > 9.9


def test_lines_keep_their_pace_with_no_voice(tmp_path):
    gallery = Gallery(tmp_path, f"[say: {'word ' * 9}, say: Next]")
    gallery.has_voice = False
    gallery.run_until(lambda: "Next" in gallery.lines)
    assert 2.5 < gallery.said_at("Next") < 4


def test_a_voice_that_hangs_is_cut_short(tmp_path):
    gallery = Gallery(tmp_path, "[say: One, say: Two]")
    gallery.run(1)
    gallery.has_voice = False
    gallery.run_until(lambda: "Two" in gallery.lines)
    assert [say.interrupt for say in gallery.sent(Say)] == [False, True, False]


@pytest.mark.parametrize("outcome", [Whereabouts.PROGRESS_FAILED, Whereabouts.PROGRESS_UNDER_WAY])
def test_it_goes_on_after_an_errand_that_fails_or_never_ends(tmp_path, outcome):
    gallery = Gallery(tmp_path, "[go: knot, say: Anyway]")
    gallery.outcome = outcome
    gallery.run_until(lambda: gallery.lines, 3 if outcome == Whereabouts.PROGRESS_FAILED else 70)
    assert gallery.lines == ["Anyway"]


def test_an_agent_that_the_world_lacks_is_named_and_holds_nothing_up(tmp_path):
    gallery = Gallery(tmp_path, "[{go: knot, by: helper}, say: Anyway]", agents=("guide", "helper"))
    del gallery.bodies["helper"]
    gallery.run_until(lambda: gallery.lines)
    assert "no agent 'helper'" in gallery.harness.module.problem


def test_a_restarted_world_gets_its_orders_again(tmp_path):
    gallery = Gallery(tmp_path, "[lead: lounge, group: sit, wait: 60]")
    gallery.run(6)
    gallery.bodies["guide"] = Whereabouts(body="guide")
    gallery.run(6)
    assert kinds(gallery) == [Errand.KIND_LEAD, Errand.KIND_SEAT_GROUP] * 2


def test_simulated_visitors_do_not_vote_while_a_person_is_there(tmp_path):
    gallery = Gallery(tmp_path, ASKING)
    gallery.join("Amber")
    for name in ("Teal", "Jade"):
        gallery.join(name, kind=Presence.KIND_SIMULATED)
    gallery.run(1)
    for body, choice in {"teal": "no", "jade": "no", "amber": "yes"}.items():
        gallery.harness.send("visitors", Answer(body=body, question=1, choice=choice))
    gallery.run(3)
    last = gallery.sent(Question)[-1]
    assert (last.open, last.voters, last.result) == (False, ["amber"], "yes")
    assert gallery.lines == ["Ready", "Good"]


def test_simulated_visitors_do_not_make_up_the_number_that_a_person_waits_for(tmp_path):
    gallery = Gallery(tmp_path, "[{wait for visitors: 2}, {say: 'Hello {names}'}]")
    gallery.join("Amber")
    gallery.join("Teal", kind=Presence.KIND_SIMULATED)
    gallery.run(5)
    gallery.join("Olive")
    gallery.run(5)
    assert gallery.lines == ["Hello Amber and Olive"]


def test_a_question_closes_when_everybody_has_left(tmp_path):
    gallery = Gallery(tmp_path, ASKING)
    gallery.join("Amber")
    gallery.run(1)
    gallery.mark("amber", Presence.STATUS_GONE)
    gallery.run_until(lambda: "Silence" in gallery.lines)
    assert not gallery.sent(Question)[-1].open


def test_after_its_own_restart_it_closes_what_was_open_and_takes_up_the_step(tmp_path):
    gallery = Gallery(tmp_path, "[say: Hello, attitude: {dominance: 1}, ask: Well]")
    gallery.join("Amber")
    gallery.run_until(lambda: gallery.sent(Question))
    gallery.restart_guide()
    gallery.run(1)
    assert [(each.number, each.open) for each in gallery.sent(Question)] == [(1, False), (2, True)]
    assert [each.open for each in gallery.sent(Challenge)] == [False]
    assert (gallery.lines, gallery.sent(Attitude)[-1].dominance) == (["Well"], 1)


def test_the_first_person_is_welcomed_once_the_present_line_is_over(tmp_path):
    gallery = Gallery(tmp_path, "[say: Welcome, say: Middle, say: End]")
    gallery.join("Teal", kind=Presence.KIND_SIMULATED)
    gallery.run_until(lambda: "Middle" in gallery.lines)
    gallery.join("Amber")
    gallery.run(5)
    gallery.join("Olive")
    gallery.run(8)
    assert gallery.lines == ["Welcome", "Middle", "Welcome", "Middle", "End"]
    assert gallery.sent(Say)[2].envelope.time > gallery.said_at("Middle") + LINE


@pytest.mark.parametrize("genuine", [True, False])
def test_the_caller_shows_every_call_and_the_assistant_only_a_genuine_one(tmp_path, genuine):
    call = f"{{call: squat, chance: {100 * genuine}%, with: helper}}"
    gallery = Gallery(tmp_path, f"[game: new, {call}, say: Done]", agents=("guide", "helper"))
    gallery.join("Amber")
    gallery.run_until(lambda: gallery.sent(Challenge))
    gallery.run(1)
    for _ in range(20):
        gallery.run(0.1)
        gallery.harness.send("visitors", GestureRecognition(body="amber", gesture="squat", confidence=1))
    gallery.run_until(lambda: "Done" in gallery.lines)
    opened, closed = gallery.sent(Challenge)
    squats = {each.body: each.envelope.time for each in gallery.sent(Decision) if each.gesture == "squat"}
    assert (opened.open, opened.genuine, closed.open) == (True, genuine, False)
    assert (opened.envelope.time - gallery.sent(Say)[0].envelope.time > LINE / 2) == genuine
    assert squats.pop("guide") == opened.envelope.time
    assert [0.3 < time - opened.envelope.time < 1 for time in squats.values()] == [True] * genuine
    assert set({each.body: each.gesture for each in gallery.sent(Decision)}.values()) == {"idle"}
    assert [each.points for each in gallery.sent(Score)] == [0, genuine]


def test_a_freeze_halts_the_walk_and_the_script_until_the_start(tmp_path):
    gallery = Gallery(tmp_path, "[go: knot, say: Here]")
    gallery.run(0.5)
    gallery.harness.send("controls", Cue(kind=Cue.KIND_FREEZE))
    gallery.run(10)
    assert (gallery.lines, kinds(gallery)) == ([], [Errand.KIND_GO, Errand.KIND_UNSPECIFIED])
    gallery.harness.send("controls", Cue(kind=Cue.KIND_START))
    gallery.run_until(lambda: gallery.lines)
    assert kinds(gallery)[2:] == [Errand.KIND_GO]
    assert [cue.kind for cue in gallery.sent(Cue)] == [Cue.KIND_FREEZE, Cue.KIND_START]


def test_a_live_change_moves_only_its_own_dial(tmp_path):
    gallery = Gallery(tmp_path, "[attitude: {dominance: 1}]")
    gallery.run(1)
    gallery.harness.send("controls", SettingChange(name="friendliness", value="-0.5"))
    last = gallery.sent(Attitude)[-1]
    assert (last.dominance, last.friendliness) == (1, -0.5)
