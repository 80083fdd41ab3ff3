"""How well taught gestures are recognised, beside INGREDIBLE's recipe and MiniRocket on the same folds."""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np

from kinesync.body import Motion
from kinesync.formats import write_motion
from kinesync_modules.analysis.gestures.pack import IDLE, UNKNOWN, Pack, Take
from kinesync_modules.analysis.gestures.recogniser import likeliest, recognise
from kinesync_modules.analysis.gestures.teaching import teach
from kinesync_modules.analysis.gestures.windows import Method

from . import gesture_data as data
from .support import kinesync

Namer = Callable[[Motion], str]

PROTOCOLS: dict[str, tuple[str, Callable[[str], Iterator[data.Split]]]] = {
    "msrc12, all takes": ("msrc12", data.all_takes),
    "msrc12, 5 takes from 5 people": ("msrc12", data.five_takes),
    "msrc12, the person's own other takes": ("msrc12", data.own_takes),
    "ui-prmd, 5 takes from 5 people": ("ui-prmd", data.five_takes),
    "utkinect, all takes": ("utkinect", data.all_takes),
}
_SLACK = 0.5
"""Seconds by which an announcement may lie outside its gesture's labelled span."""


def ours(method: Method, training: Sequence[Take]) -> Namer:
    pack = teach(training, method=method).pack
    return lambda motion: likeliest(motion, pack)[0]


def minirocket(training: Sequence[Take]) -> Namer:
    from .minirocket import fit  # Needs the `benchmark` extra.

    return fit(training)


METHODS: dict[str, Callable[[Sequence[Take]], Namer]] = {
    "kinesync": partial(ours, "lda"),
    "paper": partial(ours, "pca"),
    "minirocket": minirocket,
}


def takes(methods: Iterable[str]) -> None:
    print("Takes named correctly, %: whole / first half. In brackets, only the people not used for tuning.")
    for title, (name, splits) in PROTOCOLS.items():
        for method in methods:
            results = []
            for training, test in splits(name):
                namer = METHODS[method](training)
                for take in test:
                    right = [
                        namer(motion) == take.label for motion in (take.motion, data.first_half(take.motion))
                    ]
                    results.append([*right, take.person not in data.tuned_on(name)])
            table = np.array(results)
            every, fresh = (
                "{:5.1f} / {:5.1f}".format(*100 * rows.mean(axis=0)) for rows in (table, table[table[:, 2]])
            )
            print(f"{title:38} {method:11} {every}  ({fresh})", flush=True)


def spot(stream: data.Stream, pack: Pack) -> Counter[str]:
    answers = [(answer.time, answer.gesture) for answer in recognise(stream.motion, pack)]
    announced = [
        next(spell) for gesture, spell in groupby(answers, lambda a: a[1]) if gesture not in (IDLE, UNKNOWN)
    ]
    return Counter(
        repetitions=len(stream.spans),
        named=sum(
            any(start <= t <= end and g == label for t, g in answers) for start, end, label in stream.spans
        ),
        wrong=sum(
            not any(start - _SLACK <= t <= end + _SLACK and g == label for start, end, label in stream.spans)
            for t, g in announced
        ),
        seconds=round(stream.motion.duration),
    )


def streams() -> None:
    print("Uncut streams of unseen people. In brackets, only the people not used for tuning.")
    for name, with_other in (("msrc12", False), ("utkinect", False), ("utkinect", True)):
        every, fresh, all_streams = Counter[str](), Counter[str](), data.streams_of(name)
        for person in sorted({stream.person for stream in all_streams}):
            training = [take for take in data.takes_of(name) if take.person != person]
            if with_other:
                training += [take for s in all_streams if s.person != person for take in s.between()]
            pack = teach(training).pack
            for counts in (spot(stream, pack) for stream in all_streams if stream.person == person):
                every += counts
                if person not in data.tuned_on(name):
                    fresh += counts
        figures = [
            f"{c['named'] / c['repetitions']:.1%} named, {c['wrong'] / c['seconds'] * 60:.1f} wrong a minute"
            for c in (every, fresh)
        ]
        print(f"{name + ', with other' * with_other:22} {figures[0]}  ({figures[1]})", flush=True)


def strangers() -> None:
    """Half of a set's gestures are taught, from five takes each, and the live answers to all are watched."""
    print("Takes of unseen people during which a gesture is announced, with no `other` examples.")
    for name in ("msrc12", "ui-prmd"):
        labels = sorted({take.label for take in data.takes_of(name)})
        right, false = [], []
        for number, (training, test) in enumerate(list(data.five_takes(name))[::3]):
            taught = labels[number % 2 :: 2]
            pack = teach([take for take in training if take.label in taught]).pack
            for take in test[::2]:
                announced = {answer.gesture for answer in recognise(take.motion, pack)} - {IDLE, UNKNOWN}
                if take.label in taught:
                    right.append(take.label in announced)
                else:
                    false.append(bool(announced))
        print(f"{name:10} taught, and named {np.mean(right):.0%}; never taught, yet {np.mean(false):.0%}")


def teaching_time() -> None:
    training = next(data.five_takes("msrc12"))[0]
    with tempfile.TemporaryDirectory() as folder:
        for number, take in enumerate(training):
            write_motion(take.motion, Path(folder, take.person, take.label, f"{number}.csv"))
        began = time.perf_counter()
        kinesync("teach", folder, "-o", Path(folder, "taught.pack"))
    print(f"`kinesync teach` on twelve gestures of five takes: {time.perf_counter() - began:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=["takes", "streams", "strangers", "time"])
    parser.add_argument("--method", action="append", choices=METHODS)
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "takes": partial(takes, options.method or METHODS),
        "streams": streams,
        "strangers": strangers,
        "time": teaching_time,
    }
    for name in options.only or parts:
        parts[name]()


if __name__ == "__main__":
    main()
