"""Whether the built-in pack's recipe recognises and counts people whom it has not seen."""

import numpy as np

from kinesync.body import Motion
from kinesync.formats import read_motion
from kinesync.scenarios import locate
from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, IDLE, OTHER, UNKNOWN, load_pack
from kinesync_modules.analysis.gestures.recogniser import likeliest, recognise
from kinesync_modules.analysis.repetitions.counter import count_repetitions
from scripts.gesture_pack.recipe import Recipe
from scripts.gesture_pack.recorded import UI_PRMD

from .gesture_data import people_of, takes_of
from .support import DATA

UNSEEN = {
    "exercise/cmu_jumping_jacks.bvh": "jumping_jack",
    "exercise/bandai-noncommercial/bow_normal.bvh": "bow",
    "exercise/bandai-noncommercial/bow_active.bvh": "bow",
}
WALKS = (
    "exercise/cmu_143_walk.bvh",
    "mocap-files/cmu_motionbuilder_walk.bvh",
    "mocap-files/character_creator_walk.bvh",
    "mocap-files/minimal_walk.bvh",
)


def shipped() -> None:
    pack = load_pack(locate("built-in", BUILT_IN_PACK))
    for name, truth in UNSEEN.items():
        motion = read_motion(DATA / name)
        live = sorted({answer.gesture for answer in recognise(motion, pack)} - {IDLE, UNKNOWN})
        print(f"{name}: truly {truth}, named {likeliest(motion, pack)[0]}, announced live", *live)
    walks = {
        "motion capture": [read_motion(DATA / name) for name in WALKS],
        "utkinect": [take.motion for take in takes_of("utkinect") if take.label == "walk"],
    }
    for source, motions in walks.items():
        announced = [
            {answer.gesture for answer in recognise(walk, pack)} - {IDLE, UNKNOWN} for walk in motions
        ]
        print(
            f"{source}: something announced in {sum(map(bool, announced))} of {len(motions)} walks",
            *set().union(*announced),
        )


def leaving_one_out() -> None:
    recipe = Recipe(DATA)
    named: dict[str, list[bool]] = {exercise: [] for exercise, label in UI_PRMD.items() if label != OTHER}
    counted: list[int] = []
    for person in people_of("ui-prmd"):
        pack = recipe.pack(without=[person])
        for exercise, results in named.items():
            takes = [t.motion for t in takes_of("ui-prmd") if (t.person, t.label) == (person, exercise)]
            results.extend(likeliest(take, pack)[0] == UI_PRMD[exercise] for take in takes)
            repetitions = count_repetitions(Motion.joined(takes), pack)
            counted.append(max((r.number for r in repetitions if r.gesture == UI_PRMD[exercise]), default=0))
        print(person, "counted", *counted[-len(named) :], flush=True)
    for exercise, results in named.items():
        print(f"{exercise:20} {np.mean(results):.0%} named as {UI_PRMD[exercise]}")
    print(f"all takes: {np.mean(list(named.values())):.1%}")
    near = sum(abs(count - 10) <= 1 for count in counted)
    print(f"ten repetitions counted as 9 to 11: {near} of {len(counted)}; as exactly 10: {counted.count(10)}")


if __name__ == "__main__":
    shipped()
    leaving_one_out()
