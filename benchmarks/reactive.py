"""The reactive partner's figures: `python -m benchmarks.reactive [accuracy] [folds] [paper] [cost]`."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from kinesync.body import Joint, Motion, to_skeleton
from kinesync.formats import read_motion
from kinesync.messages import Message
from kinesync.runtime.host import Host
from kinesync.scenarios import locate
from kinesync_modules.decision.reactive.channels import CHANNELS, FRAMES, LATENT, RATE
from kinesync_modules.decision.reactive.exporting import save_model
from kinesync_modules.decision.reactive.judging import MODEL, Judge, Score, mean_length
from kinesync_modules.decision.reactive.model import BUILT_IN, Model
from kinesync_modules.decision.reactive.module import ReactiveDecision
from kinesync_modules.decision.reactive.network import Network
from kinesync_modules.decision.reactive.report import table
from kinesync_modules.decision.reactive.sighting import sight_motion
from kinesync_modules.decision.reactive.takes import (
    Take,
    Track,
    find_takes,
    read_take,
    split,
    without_rotations,
)
from kinesync_modules.decision.reactive.training import Training

from .support import DATA

SALSA = DATA / "dyads/cmu-salsa"
UNTOUCHED = ("take05", "take13")
"""No choice of architecture or setting has looked at these."""
FOLDS = (("take01", "take10"), ("take02", "take12"), ("take04", "take09"), ("take06", "take15"), UNTOUCHED)


def trained(takes: Sequence[Take], architecture: str) -> tuple[Network, Model]:
    start = time.process_time()
    training = Training(takes, architecture, None, seed=123)
    while training.epoch < training.epochs:
        training.run_epoch()
    with TemporaryDirectory() as folder:
        save_model(training.network, path := Path(folder, "model.onnx"), {}, overwrite=False)
        print(f"{architecture}: trained and exported in {time.process_time() - start:.0f} s of one core")
        return training.network, Model(path)


def accuracy(takes: Sequence[Take], architecture: str = "kinematic") -> None:
    seen, unseen = split(takes, UNTOUCHED)
    network, model = trained(seen, architecture)
    judge = Judge(seen, unseen)
    bare = [Take(take.name, positions_only(take.a), positions_only(take.b)) for take in unseen]
    scores = judge.baselines() | {
        MODEL: judge.score(model),
        "From positions only": Judge(seen, bare).score(model),
    }
    print(table(scores, "cm"))

    real = [judge.measure.real(answering) for _, answering in judge.tested]
    mean, one, other = (
        [judge.generate(model, *pair, seed) for pair in judge.tested] for seed in (None, 1, 2)
    )
    gaps = [a - b for a, b in zip(one, other, strict=True)]
    hands = [gap[:, [Joint.LEFT_HAND, Joint.RIGHT_HAND]] for gap in gaps]
    print(f"Two seeds are {mean_length(gaps):.1f} cm apart, and {mean_length(hands):.1f} cm at the hands")
    for name, paths in (("real", real), ("mean output", mean), ("seed 1", one)):
        acceleration = mean_length([np.diff(path, 2, axis=0) for path in paths]) * RATE**2 / 100
        print(f"Mean acceleration, {name}: {acceleration:.1f} m/s2")
    print(f"ONNX against PyTorch: {disagreement(network, model, unseen[0].a):.1e} rad at worst")


def positions_only(track: Track) -> Track:
    return Track(track.times, without_rotations(track), track.positions)


def disagreement(network: Network, model: Model, track: Track) -> float:
    rng, worst = np.random.default_rng(0), 0.0
    for start in range(len(track) - FRAMES):
        window = track.frames[start : start + FRAMES].T.astype(np.float32)
        latent = rng.standard_normal(LATENT)
        given = window[: len(CHANNELS)], latent.astype(np.float32), window[len(CHANNELS) :]
        expected = network(*(torch.tensor(part[None]) for part in given)).detach().numpy()
        worst = max(worst, abs(model.answer(window, latent) - expected).max())
    return worst


def folds(takes: Sequence[Take]) -> None:
    """Every take is left out once."""
    results = []
    for names in FOLDS:
        seen, unseen = split(takes, names)
        judge = Judge(seen, unseen)
        results.append(judge.baselines() | {MODEL: judge.score(trained(seen, "kinematic")[1])})
        print(*names, table(results[-1], "cm"), sep="\n", flush=True)
    means = {name: Score(*np.mean([result[name] for result in results], axis=0)) for name in results[0]}
    print("The mean of the folds:", table(means, "cm"), sep="\n")


def cost(motion: Motion) -> None:
    """All that the module does in 1/30 s, from parsing what it reads to serialising what it sends.

    That is the partner's skeleton, two of the agent's own, and a share of the engine's steps. Bare calls of
    the same model take turns with the frames, so that both meet the same machine.
    """
    now, settings = 0.0, ReactiveDecision.Settings.model_validate({"alive": True})
    host = Host(ReactiveDecision, "decision", settings, {}, seed=0, clock=lambda: now, send=lambda *_: None)
    host.start()
    model = Model(locate("built-in", BUILT_IN))
    feed = model.feed(sight_motion(motion)[:FRAMES].T.astype(np.float32), np.ones(LATENT))
    whole, bare = [], []
    for index, now in enumerate(motion.times):
        arriving = [("own", "agent"), ("own", "agent"), ("partner", "partner")]
        sent: list[tuple[str, Message]] = [
            (name, to_skeleton(motion.pose(index), body)) for name, body in arriving
        ]
        for _, message in sent:
            message.envelope.time = now
        payloads = [(name, type(message), message.SerializeToString()) for name, message in sent]
        start = time.thread_time()
        for name, kind, payload in payloads:
            host.handle(name, kind.FromString(payload))
        while host.next_due <= now:
            host.run_next()
        whole.append(time.thread_time() - start)
        model.session.run(None, feed)  # The call that is timed finds its caches warm.
        start = time.thread_time()
        model.session.run(None, feed)
        bare.append(time.thread_time() - start)
    frame, call = 1000 * np.mean(whole), 1000 * np.mean(bare)
    print(f"A live frame takes {frame:.2f} ms and the bare call {call:.2f} ms: {frame / call:.1f} times")


def main(wanted: Sequence[str]) -> None:
    if "cost" in wanted:
        cost(read_motion(SALSA / "take09/a.bvh"))
    takes = [read_take(*each) for each in find_takes(SALSA).items()] if set(wanted) - {"cost"} else []
    if "accuracy" in wanted:
        accuracy(takes)
    if "paper" in wanted:
        accuracy(takes, "paper")
    if "folds" in wanted:
        folds(takes)


if __name__ == "__main__":
    main(sys.argv[1:] or ["cost", "accuracy"])
