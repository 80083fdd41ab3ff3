"""Synchrony against chance, and who led by the lag."""

from itertools import groupby, pairwise

from ..errors import KinesyncError
from ..synchrony import TakeSynchrony, WindowSynchrony, measure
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
        findings.remarks.append(f"Synchrony of the partner (A) and the agent (B) is not known: {error}")
        return
    if take.surrogates < _FEW_SURROGATES or len(take.windows) < _FEW_WINDOWS:
        findings.remarks.append(
            "The two moved at the same time too briefly for synchrony and lead to be sure."
        )
    findings.add_rows("synchrony_overall", [{name: getattr(take, name) for name in _TAKE_COLUMNS}])
    columns = {name: [getattr(each, name) for each in take.windows] for name in ("time", *_COLUMNS)}
    findings.add_table("synchrony", [columns | {"leader": [*map(_leader, take.windows)]}])
    findings.outcomes |= {
        "synchrony": take.correlation,
        "synchrony_chance": take.chance,
        "synchrony_above_chance": take.correlation - take.chance,
        "synchrony_lag": take.lag,
        "partner_led": take.share_led_by("a"),
        "agent_led": take.share_led_by("b"),
    }
    findings.add_rate("lead_changes", _lead_changes(take), len(take.windows) * take.window / 2)


def _leader(window: WindowSynchrony) -> str:
    return _ROLES[window.leader] if window.correlation > window.chance else ""


def _lead_changes(take: TakeSynchrony) -> int:
    leads = [who for who, run in groupby(map(_leader, take.windows)) if who and len([*run]) >= _HELD]
    return sum(before != after for before, after in pairwise(leads))
