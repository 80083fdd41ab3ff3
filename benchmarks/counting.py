"""How often ten real repetitions, joined into one motion, are counted as ten.

The built-in pack was trained on these people. `counts` takes any pack, so that one can be left out.
"""

from pathlib import Path

from kinesync.body import Motion
from kinesync.formats import read_motion
from kinesync.scenarios import locate
from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, OTHER, Pack, load_pack
from kinesync_modules.analysis.repetitions.counter import count_repetitions
from scripts.gesture_pack.recorded import UI_PRMD

from .support import DATA

EXERCISES = {folder: gesture for folder, gesture in UI_PRMD.items() if gesture != OTHER}


def counts(pack: Pack, person: Path) -> dict[str, int]:
    """For each exercise, by the pack's name for it, the highest count that was given under that name."""
    reached = {}
    for folder, gesture in EXERCISES.items():
        motion = Motion.joined([read_motion(path) for path in sorted((person / folder).glob("*.csv"))])
        numbers = [each.number for each in count_repetitions(motion, pack) if each.gesture == gesture]
        reached[gesture] = max(numbers, default=0)
    return reached


def main() -> None:
    pack = load_pack(locate("built-in", BUILT_IN_PACK))
    print("   ", *(f"{gesture:>11}" for gesture in EXERCISES.values()))
    results: list[int] = []
    for person in sorted((DATA / "gestures/ui-prmd").glob("s*")):
        reached = counts(pack, person).values()
        print(person.name, *(f"{count:11}" for count in reached), flush=True)
        results += reached
    near = sum(abs(count - 10) <= 1 for count in results)
    print(f"Ten, give or take one: {near} of {len(results)} ({near / len(results):.0%}).", end=" ")
    print(f"Exactly ten: {results.count(10)}.")


if __name__ == "__main__":
    main()
