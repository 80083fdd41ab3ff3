"""Whether the built-in pack's recipe recognises and counts people whom it has not seen."""

import numpy as np

from kinesync.formats import read_motion
from kinesync.scenarios import locate
from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, IDLE, OTHER, UNKNOWN, load_pack
from kinesync_modules.analysis.gestures.recogniser import likeliest, recognise
from scripts.gesture_pack.recipe import Recipe
from scripts.gesture_pack.recorded import UI_PRMD

from .counting import counts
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
        print(f"{name}: {likeliest(read_motion(DATA / name), pack)[0]} (truly {truth})")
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
        for take in takes_of("ui-prmd"):
            if take.person == person and take.label in named:
                named[take.label].append(likeliest(take.motion, pack)[0] == UI_PRMD[take.label])
        found = counts(pack, DATA / "gestures/ui-prmd" / person)
        counted += found.values()
        print(person, "counted", *found.values(), flush=True)
    for exercise, results in named.items():
        print(f"{exercise:20} {np.mean(results):.0%} named as {UI_PRMD[exercise]}")
    print(f"all takes: {np.mean(list(named.values())):.1%}")
    near = sum(abs(count - 10) <= 1 for count in counted)
    print(f"ten repetitions counted as 9 to 11: {near} of {len(counted)}; as exactly 10: {counted.count(10)}")


if __name__ == "__main__":
    shipped()
    leaving_one_out()
