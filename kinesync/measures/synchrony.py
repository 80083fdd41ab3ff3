"""Synchrony against chance, and who led by the lag."""

from itertools import groupby, pairwise

from ..errors import KinesyncError
from ..synchrony import WindowSynchrony, measure
from .cast import Cast
from .findings import Findings

_ROLES = {"a": "partner", "b": "agent", None: ""}
_HELD = 3
"""Windows in a row that make a lead. Fewer come about by chance all the time."""
_COLUMNS = ("correlation", "chance", "p", "lag", "phase_locking")
_TAKE_COLUMNS = (*_COLUMNS, "phase_locking_chance", "side", "surrogates", "duration", "window", "max_lag")
_FEW_SURROGATES, _FEW_WINDOWS = 3, 10


def report_synchrony(cast: Cast, findings: Findings) -> None:
    if not (cast.partner and cast.partner.track and cast.agent and cast.agent.track):
        return
    try:
        take = measure(cast.partner.track.motion, cast.agent.track.motion)
    except KinesyncError as error:
        cause = error.cause.partition(" Choose ")[0]  # That advice is for `kinesync synchrony`.
        findings.remarks.append(f"Synchrony of the partner (A) and the agent (B) is not known: {cause}")
        return
    if take.surrogates < _FEW_SURROGATES or len(take.windows) < _FEW_WINDOWS:
        findings.remarks.append(
            "The two moved at the same time too briefly for synchrony and lead to be sure."
        )
    findings.add_rows("synchrony_overall", [{name: getattr(take, name) for name in _TAKE_COLUMNS}])
    columns = {name: [getattr(each, name) for each in take.windows] for name in ("time", *_COLUMNS)}
    leaders = [*map(_leader, take.windows)]
    findings.add_table("synchrony", [columns | {"leader": leaders}])
    findings.outcomes |= {
        "synchrony": take.correlation,
        "synchrony_chance": take.chance,
        "synchrony_above_chance": take.correlation - take.chance,
        "synchrony_lag": take.lag,
        "in_step": sum(map(_is_in_step, take.windows)) / len(leaders),
        "partner_led": leaders.count("partner") / len(leaders),
        "agent_led": leaders.count("agent") / len(leaders),
    }
    findings.add_rate("lead_changes", _lead_changes(leaders), len(leaders) * take.window / 2)


def _is_in_step(window: WindowSynchrony) -> bool:
    """Unrelated bodies beat their chance level in half of the windows, so that alone would not do."""
    return window.correlation > (window.chance + 1) / 2


def _leader(window: WindowSynchrony) -> str:
    return _ROLES[window.leader] if _is_in_step(window) else ""


def _lead_changes(leaders: list[str]) -> int:
    leads = [who for who, run in groupby(leaders) if who and len([*run]) >= _HELD]
    return sum(before != after for before, after in pairwise(leads))
