"""The page of one recording."""

from pathlib import Path

from .. import __version__
from ..formats.recording import Recording
from ..measures.findings import Findings
from ..measures.wired import Wired
from ..pages.html import Content, aside
from ..pages.page import Section, write_page
from .activity import movement_section, occasional_sections
from .delays import delay_section
from .folder import outcome_table
from .gaze import gaze_sections
from .interaction import coupling_section, lead_section, synchrony_section
from .reading import is_recording
from .summary import is_live, summary
from .tracking import tracking_section
from .words import long_table


def write_report(findings: Findings, source: Path, output: Path, *, overwrite: bool) -> None:
    """`source` is the recording or gaze log in which the findings were made."""
    recording = Recording(source) if is_recording(source) else None
    sections = gaze_sections(findings) or [
        Section("Gaze", [aside("No gaze was recorded of a partner, or towards one.")])
    ]
    if recording:
        sections[:0] = [
            coupling_section(findings),
            lead_section(findings),
            movement_section(findings),
            synchrony_section(findings),
            *occasional_sections(findings),
            tracking_section(findings),
            delay_section(findings, is_live=is_live(recording)),
        ]
    sections.append(_appendix(findings, recording))
    write_page(output, source.name, summary(findings, recording), sections, overwrite=overwrite)


def _appendix(findings: Findings, recording: Recording | None) -> Section:
    rows = outcome_table(findings).itertuples(index=False)
    content: list[Content] = [
        long_table("Every outcome", ["Outcome", "Value", "Unit", "Meaning"], rows, opened=0)
    ]
    made = f"Reported by Kinesync {__version__}"
    if recording:
        content.append(
            long_table("Modules", ["Module", "Use"], Wired(recording.wiring).uses.items(), opened=0)
        )
        made += f", and recorded by {recording.version}"
    return Section("For the record", [*content, aside(f"{made}.")])
