"""Reads `--effect OUTCOME:CONDITION=SIZE`."""

import re
from collections.abc import Sequence

from ...errors import KinesyncError, suggest
from ...wiring.draft import match_name
from ..model import Study
from .recipe import Effect

_FLAG = "--effect"
_LARGEST = 5


def read_effects(written: Sequence[str], study: Study) -> tuple[Effect, ...]:
    effects: dict[tuple[str, str], Effect] = {}
    for text in written:
        effect = _read_effect(text, study)
        if effects.setdefault((effect.outcome, effect.condition), effect) != effect:
            raise KinesyncError(f"'{effect.outcome}:{effect.condition}' has two sizes. Remove one.", _FLAG)
    return tuple(effect for _, effect in sorted(effects.items()) if effect.size)


def _read_effect(text: str, study: Study) -> Effect:
    if not (parts := re.fullmatch(r"([^:]+):(.+)=\s*([-+]?\d*[.,]?\d+)\s*", text)):
        cause = f"'{text}' is not OUTCOME:CONDITION=SIZE. Write it as in experience.enjoyment:coach=0.8."
        raise KinesyncError(cause, _FLAG)
    name, where, size = parts[1].strip(), parts[2].strip(), float(parts[3].replace(",", "."))
    if (outcome := match_name(name, rated := _rated(study))) is None:
        raise KinesyncError(
            f"'{name}' is no subscale or Likert item that compares the conditions, and measures come from "
            f"the wirings. {suggest(name, rated)}",
            _FLAG,
        )
    if (condition := match_name(where, study.conditions)) is None:
        raise KinesyncError(f"there is no condition '{where}'. {suggest(where, study.conditions)}", _FLAG)
    if abs(size) > _LARGEST:
        cause = f"{size:g} standard deviations do not fit on a scale. Keep within {_LARGEST}: 0.8 is large."
        raise KinesyncError(cause, _FLAG)
    return Effect(outcome=outcome, condition=condition, size=size)


def _rated(study: Study) -> list[str]:
    compared = study.questionnaires + (study.closing if study.design == "between" else ())
    return [
        f"{questionnaire.name}.{name}"
        for questionnaire in compared
        for item in questionnaire.items
        for name in (item.subscale, item.name)
        if name and item.kind == "likert"
    ]
