"""Events as the text of LSL markers: what happened, and then `@` and to whom."""

import re
from difflib import get_close_matches

from kinesync.errors import suggest
from kinesync.messages import Cue, Mode
from kinesync.schema import fold

from ..modes import MODES

_KINDS = {"start": Cue.KIND_START, "freeze": Cue.KIND_FREEZE}
_CUE = re.compile(r"(?:cue\s+)?(?:(start|freeze)|mode\s+([\w-]+))(?:\s*@(\S+))?", re.IGNORECASE)


def marker(what: str, body: str) -> str:
    return f"{what} @{body}" if body else what


def mode_name(mode: Mode) -> str:
    return next((name for name, each in MODES.items() if each == mode), "auto")


def describe_cue(cue: Cue) -> str:
    word = next((word for word, kind in _KINDS.items() if kind == cue.kind), f"mode {mode_name(cue.mode)}")
    return f"cue {word}"


def read_cue(text: str) -> Cue | None:
    """Only a whole marker counts, so an experiment's `start of trial 3` is no cue."""
    if not (match := _CUE.fullmatch(text.strip())):
        return None
    word, mode, body = match.groups("")
    if fold(word) in _KINDS:
        return Cue(kind=_KINDS[fold(word)], body=body)
    return Cue(kind=Cue.KIND_MODE, mode=MODES[fold(mode)], body=body) if fold(mode) in MODES else None


def mend_for(text: str) -> str:
    """For a marker that is no cue, but looks like a mistyped one."""
    if match := _CUE.fullmatch(text.strip()):
        return suggest(match[2], MODES)
    nearest = get_close_matches(fold(text.partition("@")[0]), _KINDS, 1, cutoff=0.8)
    return f"Did you mean '{nearest[0]}'?" if nearest else ""
