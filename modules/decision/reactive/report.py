"""What training ends with: a table beside the baselines, and plots of generated against real paths."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from kinesync.formats.files import replacing

from .channels import CHANNELS, RATE
from .judging import MEAN_POSE, MODEL, RIDGE, Judge, Score, mean_length
from .model import Model

_SEEDS = (1, 2)
_PLOTTED = 15 * RATE
_LINES = {
    "real": {"color": "black", "linewidth": 1.4},
    "mean output": {"color": "tab:red", "linewidth": 1.4},
    "seed 1": {"color": "tab:blue", "linewidth": 0.8},
    "seed 2": {"color": "tab:green", "linewidth": 0.8},
}


def table(scores: Mapping[str, Score], unit: str) -> str:
    """In Markdown."""
    heads = [f"Error, {unit}", "Wrong partner", "Partner 0.5 s late", "Generated / real speed"]
    rows = [["Predictor".ljust(21), *heads], ["-" * 21, *("-" * len(head) for head in heads)]]
    for name, score in scores.items():
        figures = (f"{value:{len(head)}.2f}" for value, head in zip(score, heads, strict=True))
        rows.append([name.ljust(21), *figures])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _difference(error: float, rival: float) -> str:
    return f"{100 * abs(1 - error / (rival or np.nan)):.1f} % {'higher' if error > rival else 'lower'}"


def findings(judge: Judge, model: Model) -> str:
    scores = judge.baselines() | {MODEL: judge.score(model)}
    own, unit = scores[MODEL], judge.measure.unit
    rivals = {
        "the mean pose": scores[MEAN_POSE].error,
        "ridge regression": scores[RIDGE].error,
        "a wrong partner": own.wrong,
    }
    compared = ", ".join(
        f"{_difference(own.error, error)} than with {name}" for name, error in rivals.items()
    )
    one, other = (judge.generate(model, *judge.tested[0], seed) for seed in _SEEDS)
    unseen = 0 * judge.measure.real(judge.tested[0][1])
    lines = [
        table(scores, unit),
        "",
        f"The mean output's error is {compared}.",
        f"Two seeds are {mean_length([one - other + unseen]):.1f} {unit} apart on average.",
    ]
    learned = [name for name in CHANNELS if name in model.channels]
    if masked := [name for name in CHANNELS if name not in learned]:
        names = ", ".join(masked) if len(masked) <= len(learned) else f"all but {', '.join(learned)}"
        lines.append(f"Masked, since the takes lack them: {names}.")
    if not own.error < 0.97 * min(scores[MEAN_POSE].error, own.wrong):
        lines.append(
            "It has learned next to nothing about answering a partner. It needs more or other takes."
        )
    return "\n".join(lines)


def plot(judge: Judge, model: Model, path: Path, *, overwrite: bool) -> None:
    """The two points that move most, at the start of the first take that was left out."""
    from matplotlib.figure import Figure

    watched, answering = (track[:_PLOTTED] for track in judge.tested[0])
    measure = judge.measure
    real = measure.real(answering)
    paths = [real, *(judge.generate(model, watched, answering, seed) for seed in (None, *_SEEDS))]
    travel = np.nansum(abs(np.diff(real, axis=0)), axis=(0, 2))

    figure = Figure(figsize=(10, 5), layout="constrained")
    columns = figure.subplots(3, 2, sharex=True).T
    for column, point in zip(columns, sorted(np.argsort(travel)[-2:]), strict=True):
        column[0].set_title(measure.names[point].replace("_", " "))
        column[-1].set_xlabel("seconds")
        for axis, axes in enumerate(column):
            axes.set_ylabel(f"{measure.axes[axis]}, {measure.unit}")
            for (label, style), points in zip(_LINES.items(), paths, strict=True):
                axes.plot(answering.times, points[:, point, axis], label=label, **style)
    figure.legend(handles=columns[0][0].lines, loc="outside upper center", ncols=4, frameon=False)
    with replacing(path, overwrite=overwrite) as scratch:
        figure.savefig(scratch, format="png", dpi=90)
