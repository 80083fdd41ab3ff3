"""`kinesync synchrony`."""

import csv
import json
import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from kinesync.body import Motion
from kinesync.cli import Action, add_force
from kinesync.cli.convert import add_tracking_options, tracking_options
from kinesync.errors import KinesyncError, suggest
from kinesync.formats import read_motion
from kinesync.formats.files import is_same_file, replacing, require_not_input, require_writable
from kinesync.synchrony import LIMBS, Synchrony, TakeSynchrony, measure
from kinesync.synchrony.settings import SIDES, Settings
from kinesync.synchrony.takes import MAX_LAG, WINDOW

from .synchrony_sources import Source, find_sources

_LEVEL = 0.05
_FEW_SURROGATES = 7
_NOTABLE_OFFSET = 0.5
"""Seconds between two files' starts. Two bodies of one run appear closer together than this."""
_GROUPS = {"hands": LIMBS[:2], "feet": LIMBS[2:]}

_log = logging.getLogger("kinesync.synchrony")


def synchrony(parser: ArgumentParser) -> Action:
    """Measure how closely two bodies move together, against chance.

    The lag is positive when B follows A. A recording alone compares its partner (A) with its agent (B), or
    else its two bodies. A take's folder alone compares its files a and b.
    """
    parser.add_argument(
        "a", type=Path, metavar="A", help="motion CSV, BVH, a recording (.mcap), a video or a take's folder"
    )
    parser.add_argument(
        "b", type=Path, metavar="B", nargs="?", help="the same; default: A's recording or folder"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.csv", help="write a table of the windows")
    parser.add_argument("--side", choices=SIDES, default="auto", help="default: auto, whichever fits")
    about = f"A's, with commas between: {', '.join((*_GROUPS, *LIMBS))}; default: all"
    parser.add_argument("--limbs", type=_limbs, default=LIMBS, help=about)
    for flag, default in (("--window", WINDOW), ("--max-lag", MAX_LAG)):
        parser.add_argument(
            flag, type=float, default=default, metavar="SECONDS", help=f"default: {default:g}"
        )
    parser.add_argument("--from-start", action="store_true", help="start both at 0, whatever their times say")
    for name in "ab":
        parser.add_argument(f"--body-{name}", metavar="NAME", help=f"{name.upper()}'s body in a recording")
    add_tracking_options(parser)
    add_force(parser)
    return _run


def _limbs(text: str) -> list[str]:
    return [limb for name in text.replace(",", " ").split() for limb in _GROUPS.get(name, (name,))]


def _run(options: Namespace) -> None:
    for name in options.limbs:
        if name not in LIMBS:
            raise KinesyncError(f"there is no limb '{name}'. {suggest(name, (*_GROUPS, *LIMBS))}")
    settings = options.side, options.limbs, options.window, options.max_lag
    Settings.checked(*settings)  # Before a video is tracked for minutes.
    sources = find_sources(options.a, options.b, options.body_a, options.body_b)
    if options.output:
        require_not_input(options.output, [source.path for source in sources])
        require_writable(options.output, overwrite=options.force)
    result = measure(*_takes(sources, options), *settings)
    if options.output:
        _write_windows(result, options.output, options.force)
    print(json.dumps(_summary(result), indent=2) if options.json else "\n".join(_report(result, *sources)))
    for caution in _cautions(result, options):
        _log.warning(caution)
    if options.output and not options.json:
        print(f"Wrote {options.output}.")


def _takes(sources: tuple[Source, Source], options: Namespace) -> tuple[Motion, Motion]:
    tracking = tracking_options(options)
    a, b = (
        read_motion(path, tracking.model_copy(update={"body": body}), keep_clock=not options.from_start)
        for path, body in sources
    )
    offset = b.times[0] - a.times[0]
    if b.times[0] > a.times[-1] or a.times[0] > b.times[-1]:
        _log.warning("The two files have no time in common, so both are taken to start at 0.")
        return Motion(a.times - a.times[0], a.positions), Motion(b.times - b.times[0], b.positions)
    if abs(offset) > _NOTABLE_OFFSET and not is_same_file(sources[0].path, sources[1].path):
        order = "after" if offset > 0 else "before"
        _log.warning("B starts %.2f s %s A. If they share no clock, add --from-start.", abs(offset), order)
    return a, b


def _values(result: Synchrony) -> dict[str, object]:
    numbers = ("correlation", "lag", "chance", "p", "phase_locking")
    return {name: round(getattr(result, name), 4) + 0.0 for name in numbers} | {"leader": result.leader}


def _summary(result: TakeSynchrony) -> dict[str, object]:
    return _values(result) | {
        "a_leads": round(result.share_led_by("a"), 4),
        "b_leads": round(result.share_led_by("b"), 4),
        "phase_locking_chance": round(result.phase_locking_chance, 4),
        "side": result.side,
        "duration": round(result.duration, 4),
        "window": round(result.window, 4),
        "max_lag": round(result.max_lag, 4),
        "windows": len(result.windows),
        "surrogates": result.surrogates,
    }


def _report(result: TakeSynchrony, a: Source, b: Source) -> Iterator[str]:
    order = {"a": "B follows A", "b": "A follows B", None: "neither leads"}[result.leader]
    found = result.p < _LEVEL
    yield (
        "They move together more than chance explains."
        if found
        else "Chance could explain this much synchrony."
    )
    yield f"A              {a}"
    yield f"B              {b}"
    yield f"Correlation    {result.correlation:.2f} (chance {result.chance:.2f}, p = {result.p:.2g})"
    yield f"Lag            {result.lag:+.3f} s: {order} over the whole take" + (
        "" if found else ", if it is not chance"
    )
    further = "" if found else ". For a slower follower, raise --max-lag"
    yield f"Lags searched  {-result.max_lag + 0.0:+.2f} to {result.max_lag:+.2f} s{further}"
    shares = f"A led in {result.share_led_by('a'):.0%}, B in {result.share_led_by('b'):.0%}"
    yield f"Single windows {shares}. Each has its own lag, which is noisier than the whole take's"
    yield f"Phase locking  {result.phase_locking:.2f} (chance {result.phase_locking_chance:.2f})"
    yield f"Side           {result.side}"
    yield f"Measured on    {result.duration:.1f} s, in {len(result.windows)} windows of {result.window:.3g} s"


def _cautions(result: TakeSynchrony, options: Namespace) -> Iterator[str]:
    if result.surrogates < _FEW_SURROGATES and result.p >= _LEVEL:
        yield "There is too little movement in common for a good test against chance. Use longer takes."
    if result.max_lag < options.max_lag - 0.02:
        yield f"The takes are short, so lags were tried only up to {result.max_lag:.2f} s."
    elif result.max_lag and abs(result.lag) > result.max_lag - 0.01:
        yield "The best lag is the largest that was tried. Raise --max-lag to look further."


def _write_windows(result: TakeSynchrony, path: Path, overwrite: bool) -> None:
    rows = [{"time": round(each.time, 4)} | _values(each) for each in result.windows]
    with (
        replacing(path, overwrite=overwrite) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
    ):
        table = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        table.writeheader()
        table.writerows(rows)
