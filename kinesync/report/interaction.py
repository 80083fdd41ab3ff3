"""What passed between the two: coupling, the lead and synchrony."""

from matplotlib.axes import Axes
from pandas import DataFrame

from ..measures.findings import Findings
from ..pages.html import Content, aside, decimals, paragraph, percent, table
from ..pages.page import Section
from ..pages.plots import COLOURS
from ..pages.series import trace
from .timeline import DARK, NEUTRAL, ROLE_COLOURS, Panel, lane_panel, timeline
from .words import counted, milliseconds, seconds

_SIGNIFICANT = 0.05
_MODES = {
    "co_regulation": ("co-regulation", "Each adjusts to the other"),
    "variability": ("variability", "One makes a small change"),
    "innovation": ("innovation", "One does something new"),
}
_REAL = COLOURS[2]
_MOST_DOTS = 600


def coupling_section(findings: Findings) -> Section:
    heading = "Coupling and modes"
    if (readings := findings.tables.get("coupling")) is None:
        return Section(heading, [aside("No agent rated its coupling with a partner.")])

    def draw(axes: Axes) -> None:
        trace(axes, readings.time, readings.coupling, DARK)
        axes.set(ylim=(-0.03, 1.03), yticks=[0, 0.5, 1])

    coupling = Panel("Coupling", draw, 1.5)
    caption = "How closely the two move together, as the agent rates it: from 0 (apart) to 1 (as one)."
    if (modes := findings.tables.get("modes")) is None:
        return Section(heading, [timeline(findings, caption, coupling)])
    caption += " Nobody begins a grey spell."
    spells = {mode: modes[modes["mode"] == mode] for mode in _MODES}
    lanes = lane_panel("Mode, and who began it", {_MODES[m][0]: spells[m] for m in _MODES}, role="initiator")
    rows = (
        [
            *_MODES[mode],
            percent(findings.outcomes[mode]),
            len(own),
            decimals(own.duration.mean(), 1),
            *_begun(own),
        ]
        for mode, own in spells.items()
    )
    header = ["Mode", "In which", "Time", "Spells", "Mean spell (s)", "Partner began", "Agent began"]
    return Section(heading, [timeline(findings, caption, coupling, lanes), table(header, rows)])


def lead_section(findings: Findings) -> Section:
    heading, found, lags, captions = "Who led", findings.tables, [], []
    lanes: dict[str, DataFrame] = {}
    content: list[Content] = []
    if (windows := found.get("synchrony")) is not None and len(led := windows[windows.leader != ""]):
        window, max_lag = found["synchrony_overall"][["window", "max_lag"]].iloc[0]
        lanes |= {f"{role} ahead": _runs(led[led.leader == role], window / 2) for role in ROLE_COLOURS}
        lags.append(Panel("Head start (s)", lambda axes: _draw_lags(axes, led, max_lag), 1.6))
        captions.append(
            f"Who was ahead in each window of {seconds(window)} in which the two were in step. "
            "One window says little: look for runs of them. "
            "In a repeated exercise, whoever is ahead need not be the one who chose it."
        )
        content.append(paragraph(_lead_in_words(findings)))
    if "leading" in found:
        lanes["the agent's view"] = found["leading"][found["leading"].leader != ""]
        captions.append("In its own view, the agent also goes by what it knows of its own turn.")
    if not lanes:
        why = "Synchrony was not measured" if windows is None else "Neither was ever ahead while in synchrony"
        return Section(heading, [aside(f"{why}, and no agent named a leader.")])
    leaders = lane_panel("Leader", lanes, role="leader")
    return Section(heading, [*content, timeline(findings, " ".join(captions), leaders, *lags)])


def synchrony_section(findings: Findings) -> Section:
    heading = "Synchrony against chance"
    if (windows := findings.tables.get("synchrony")) is None:
        return Section(heading, [aside("This needs a partner and an agent who move their limbs at once.")])
    overall = findings.tables["synchrony_overall"].iloc[0]

    def draw(axes: Axes) -> None:
        trace(axes, windows.time, windows.chance, NEUTRAL)
        trace(axes, windows.time, windows.correlation, _REAL)
        axes.set_ylim(min(0, windows.correlation.min(), windows.chance.min()) - 0.03, 1.03)

    panel = Panel("Correlation of hands and feet", draw, 1.8, {"as they moved": _REAL, "by chance": NEUTRAL})
    caption = (
        f"Windows of {seconds(overall.window)}, each at its own best lag, so both lines tend to lie above "
        "the figures for the whole run. Chance is what the same movements give when put out of step. "
        "Windows in which either was still are left out."
    )
    rows = [
        ["Correlation", decimals(overall.correlation, 2), decimals(overall.chance, 2)],
        ["Phase locking", decimals(overall.phase_locking, 2), decimals(overall.phase_locking_chance, 2)],
    ]
    sides = "as in a mirror" if overall.side == "mirror" else "left with left"
    basis = f"From {counted(len(windows), 'window')} and {counted(overall.surrogates, 'surrogate')}."
    return Section(
        heading,
        [
            paragraph(_synchrony_in_words(overall.correlation, overall.chance, overall.p)),
            timeline(findings, caption, panel),
            table(["Whole run", "As they moved", "By chance"], rows),
            aside(f"{basis} Limbs are paired {sides}. The p is of this one pair, and tests no condition."),
        ],
    )


def is_above_chance(findings: Findings) -> bool:
    return bool(findings.tables["synchrony_overall"].p.iloc[0] < _SIGNIFICANT)


def p_in_words(p: float) -> str:
    return ("p < 0.001" if p < 0.001 else f"p = {p:.2g}").replace(" ", "\N{NO-BREAK SPACE}")


def _begun(spells: DataFrame) -> list[int | None]:
    has_initiator = (spells["mode"] != "co_regulation").all()
    return [int((spells.initiator == role).sum()) if has_initiator else None for role in ROLE_COLOURS]


def _runs(windows: DataFrame, step: float) -> DataFrame:
    """Windows that follow each other, as one stretch."""
    runs = windows.groupby((windows.time.diff() > 1.5 * step).cumsum())
    return runs.first().assign(time=runs.time.first() - step / 2, duration=runs.size() * step)


def _draw_lags(axes: Axes, led: DataFrame, max_lag: float) -> None:
    axes.axhline(0, color=NEUTRAL, linewidth=0.8)
    is_crowded = len(led) > _MOST_DOTS
    for role, own in led.groupby("leader"):
        size = 2 if is_crowded else 6
        axes.plot(own.time, own.lag, ".", color=ROLE_COLOURS[str(role)], ms=size, rasterized=is_crowded)
    axes.set_ylim(-1.1 * max_lag, 1.1 * max_lag)
    axes.yaxis.set_major_formatter(lambda lag, _: f"{abs(lag):.3g}")
    for height, role in ((0.75, "partner"), (0.25, "agent")):
        colour = ROLE_COLOURS[role]
        axes.text(
            -0.06, height, f"{role}\nahead", color=colour, ha="right", va="center", transform=axes.transAxes
        )


def _lead_in_words(findings: Findings) -> str:
    found = findings.outcomes
    shares = (
        f"The partner was ahead in {percent(found['partner_led'])} of the windows in which both moved, "
        f"and the agent in {percent(found['agent_led'])}."
    )
    if not is_above_chance(findings):
        return f"{shares} Their synchrony as a whole cannot be told from chance, so this may be chance too."
    lag = found["synchrony_lag"]
    follower = "agent" if lag > 0 else "partner"
    return f"{shares} Over the whole run they match best with the {follower} {milliseconds(abs(lag))} behind."


def _synchrony_in_words(correlation: float, chance: float, p: float) -> str:
    verdict = "is more than chance gives" if p < _SIGNIFICANT else "cannot be told from chance"
    figures = f"r = {correlation:z.2f} against {chance:z.2f}, {p_in_words(p)}"
    return f"The synchrony of the two {verdict}: {figures}."
