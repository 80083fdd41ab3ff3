"""What `kinesync run` says as it ends."""

import logging
from pathlib import Path

from ..errors import KinesyncError
from ..formats.recording import Recording
from ..runtime.supervisor import Supervisor

_log = logging.getLogger(__name__)


def report_troubles(supervisor: Supervisor) -> None:
    losses = supervisor.losses
    counts = {
        "was restarted {} time{}": supervisor.restarts,
        "skipped {} stream message{} to stay fresh": losses.skipped,
        "lost {} event{}": losses.lost,
        "dropped {} malformed message{}": losses.malformed,
    }
    if troubles := [text.format(count, "s" * (count != 1)) for text, count in counts.items() if count]:
        _log.warning("'%s' %s.", supervisor.spec.name, " and ".join(troubles))


def report_recording(path: Path, recorder: Supervisor) -> None:
    is_untroubled = not (recorder.restarts or recorder.losses.lost or recorder.status.problem)
    try:
        parts = [str(path)] if is_untroubled else [str(part.path) for part in Recording(path).parts()]
    except KinesyncError:
        _log.warning("Nothing could be recorded in %s.", path)
        return
    flaws = {
        "it ends early": recorder.status.problem,
        f"it is in {len(parts)} parts": len(parts) > 1,
        f"{recorder.losses.lost} messages were not kept": recorder.losses.lost,
    }
    if found := [flaw for flaw, is_so in flaws.items() if is_so]:
        _log.warning("Recorded %s, but %s.", ", ".join(parts), " and ".join(found))
    else:
        print(f"Recorded {path}.")
