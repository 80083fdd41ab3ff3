"""The head of a report: what ran, who took part, and the main figures."""

from collections.abc import Iterator
from datetime import UTC, datetime

from ..formats.recording import Recording
from ..measures.findings import Findings
from ..measures.wired import CROWD, Wired
from ..pages.html import Content, aside, facts, notice, number, percent, tiles
from .interaction import is_above_chance, p_in_words
from .words import seconds

_ORIGINS = {
    "synthesis.": "A virtual agent",
    "capture.replay": "Replayed from a recording",
    "capture.file": "Played from a motion file",
    "capture.video": "Tracked in a video file",
    "bridges.delay": "Delayed on purpose",
}
_MOST_TILES = 5
_BRIEF = 120
_THINNED = (
    "Where a line lies in a pale band, it is the mean, and the band spans the lowest and highest values."
)
_LAST_DATE = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


def summary(findings: Findings, recording: Recording | None) -> list[Content]:
    """There is no recording if the findings are of a gaze log."""
    about = _about_run(findings, recording) if recording else [("What ran", "An eye tracker's log")]
    figures = list(_figures(findings, Wired(recording.wiring)))[:_MOST_TILES] if recording else []
    return [
        facts([*about, ("Length", _length(findings))]),
        *map(notice, findings.remarks),
        *([tiles(figures)] if figures else []),
        *([aside(_THINNED)] if findings.duration > _BRIEF else []),
    ]


def is_live(recording: Recording) -> bool:
    """A simulation's clock starts at 0, and a live run's is the time of day."""
    return recording.origin != 0


def _about_run(findings: Findings, recording: Recording) -> list[tuple[str, Content]]:
    wired = Wired(recording.wiring)
    run = "A live run" if is_live(recording) else "A simulation"
    if is_live(recording) and 0 < recording.start < _LAST_DATE:
        run += f" on {datetime.fromtimestamp(recording.start, UTC):%Y-%m-%d at %H:%M} UTC"
    deciders = dict.fromkeys(use for use in wired.uses.values() if use.startswith("decision."))
    driven = f", driven by {', '.join(deciders)}" if deciders else ""
    return [
        ("What ran", f"{run}{driven}, with seed {recording.seed}"),
        ("Partner", _who(findings, "partner", findings.partner, wired)),
        ("Agent", _who(findings, "agent", findings.agent, wired)),
    ]


def _who(findings: Findings, role: str, body: str | None, wired: Wired) -> str:
    if body is None:
        return "None"
    source = _source(findings, role)
    origin = (
        "Not tracked"
        if source is None
        else f"{_origin(role, source, wired)} ({wired.uses.get(source, source)})"
    )
    return origin if body == role else f"{origin}, named '{body}'"


def _source(findings: Findings, role: str) -> str | None:
    tracks = findings.tables.get("tracking")
    return None if tracks is None else next(iter(tracks.source[tracks.role == role]), None)


def _origin(role: str, source: str, wired: Wired) -> str:
    if role == "partner" and wired.is_a(source, CROWD):
        return "An avatar"
    if known := [words for use, words in _ORIGINS.items() if wired.is_a(source, use)]:
        return known[0]
    if wired.is_made_up(source):
        return "A simulated person"
    return "Tracked live" if wired.is_a(source, "capture.") else "From a module"


def _length(findings: Findings) -> str:
    length = seconds(findings.duration)
    return f"{length}, from {seconds(findings.begin)} into the run" if findings.begin else length


def _figures(findings: Findings, wired: Wired) -> Iterator[tuple[str, str, str]]:
    """The most telling first."""
    found = findings.outcomes
    # An avatar is in step with whoever the crowd walks beside it.
    is_avatar = wired.is_a(_source(findings, "partner") or "", CROWD)
    if "coupling" in found:
        yield "Coupling", f"{found['coupling']:.2f}", "mean, from 0 to 1"
    if "synchrony" in found and not is_avatar:
        p = p_in_words(findings.tables["synchrony_overall"].p.iloc[0])
        yield "Synchrony", f"{found['synchrony']:z.2f}", f"{found['synchrony_chance']:z.2f} by chance, {p}"
        if is_above_chance(findings):
            yield "Partner ahead", percent(found["partner_led"]), f"agent ahead {percent(found['agent_led'])}"
    if "partner_tracked" in found:
        yield "Partner tracked", percent(found["partner_tracked"]), "of the time"
    if found.get("partner_repetitions"):
        count = (findings.tables["repetitions"].role == "partner").sum()
        yield "Repetitions", f"{count:,}", "by the partner"
    if "rally_length" in found:
        yield "Rally length", number(found["rally_length"]), "touches, in finished rallies"
    if "mutual_gaze" in found:
        yield "Mutual gaze", percent(found["mutual_gaze"]), "while both gazes are known"
    if "partner_gaze_anyone" in found:
        yield "Partner looks", percent(found["partner_gaze_anyone"]), "at somebody's head"
    if found.get("eyes_tracked"):
        yield "Eyes tracked", percent(found["eyes_tracked"]), "of the time"
    if "pupil_diameter" in found:
        yield "Pupils", f"{found['pupil_diameter']:.1f} mm", "across, on average"
    if "partner_speaking" in found:
        yield "Partner spoke", percent(found["partner_speaking"]), "of the time"
