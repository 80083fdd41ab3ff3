"""The wiring of a condition, for the participant who is there."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import KinesyncError, attempt, suggest
from ..formats.yaml_document import YamlDocument
from ..scenarios import scenarios
from ..schema import fold
from ..wiring.draft import (
    PARTNER,
    PARTNER_DECISION,
    PARTNER_VOICE,
    Draft,
    DraftModule,
    Given,
    Origin,
    match_name,
)
from ..wiring.partners import PARTNER_FLAG
from ..wiring.plan import Plan, checked_plan
from ..wiring.registry import load_class, qualify
from .controls import add_delay, add_replay, replayable_modules
from .file import beside
from .model import PAGE, PRACTICE, SIMULATED, Condition, Study

_PARTNERS = (PARTNER, PARTNER_DECISION, PARTNER_VOICE)
_STAND_INS = ("capture.visitors", "capture.speaker")
"""Simulated people, whatever their modules are called."""
_NOT_LIVE = tuple(f"capture.{kind}" for kind in ("simulated", "talker", "file", "video", "sound", "replay"))


def plan_for(
    study: Study,
    condition: Condition,
    *,
    partner: str,
    donor: Path | None = None,
    donor_start: float = 0,
    assignments: Sequence[str] = (),
) -> Plan:
    """`partner` is `page`, `simulated`, or what `--partner` takes.

    A replayed agent comes from the recording `donor`, from `donor_start` seconds on, or else from `first`.
    """
    top = _top_of(study)
    draft = _draft_for(study, condition, partner, assignments, top)
    if replay := condition.replay:
        origin = _place_of(condition, top).at("replay")
        if (donor := donor or replay.first) is None:
            raise origin.error(
                f"nobody has finished '{replay.condition}' yet, so there is no agent to replay. "
                "Record a pilot, and name its file under 'first'."
            )
        add_replay(draft, replay, donor, donor_start, origin)
    return checked_plan(draft, draft.modules)


def check_study(study: Study, *, partner: str) -> None:
    """Find now what would otherwise stop a visit halfway. A replay needs no donor for this."""
    top = _top_of(study)
    modules: set[str] = set()
    for condition in filter(None, (study.practice, *study.conditions.values())):
        draft = _draft_for(study, condition, partner, (), top)
        if replay := condition.replay:
            origin = _place_of(condition, top).at("replay")
            replayable_modules(draft, replay, origin)
            if replay.first:
                add_replay(draft, replay, replay.first, 0, origin)
        modules.update(checked_plan(draft, draft.modules).specs)
    _check_outcomes(study, modules, top)


def _top_of(study: Study) -> Origin:
    """The file is read again for its line numbers alone. A study goes on if it has since been spoilt."""
    try:
        return Origin(YamlDocument.read(study.path))
    except KinesyncError:
        return Origin(YamlDocument(study.path, {}, {}))


def _place_of(condition: Condition, top: Origin) -> Origin:
    return top.at("practice") if condition.name == PRACTICE else top.at("conditions", condition.name)


def _draft_for(
    study: Study, condition: Condition, partner: str, assignments: Sequence[str], top: Origin
) -> Draft:
    origin = _place_of(condition, top)
    changes = _given(_settings_for(study, condition, partner), origin.at("set"))
    if partner == SIMULATED:
        changes |= _given(study.simulated, top.at("simulated"))
    path = _find_wiring(study, condition.wiring, origin.at("wiring"))
    try:
        draft = Draft(path, assignments, _replacement(study, partner, path), changes=changes)
    except KinesyncError as error:
        if error.file == PARTNER_FLAG and partner == study.partner:
            raise top.at("partner").error(f"{error.cause} For a camera, write 'page'.") from None
        raise
    if draft.hosts:
        cause = f"{path.name} names 'hosts', but a study starts every module on this machine. Remove them."
        raise origin.at("wiring").error(cause)
    if partner != SIMULATED:
        _require_stage(draft, origin.at("wiring"))
        _remove_simulated_people(draft, partner, origin.at("wiring"))
    if condition.delay:
        add_delay(draft, condition.delay, origin.at("delay"))
    return draft


def _given(settings: Mapping[str, Any], origin: Origin) -> dict[str, Given]:
    return {target: Given(value, origin.at(target)) for target, value in settings.items()}


def _settings_for(study: Study, condition: Condition, partner: str) -> dict[str, Any]:
    """The partner's settings are meant for the one that the file names: a tracker's port suits no other."""
    if partner == study.partner or {partner, study.partner} == {PAGE, SIMULATED}:
        return condition.settings
    return {
        key: value for key, value in condition.settings.items() if fold(key.split(".")[0]) not in _PARTNERS
    }


def _replacement(study: Study, partner: str, wiring: Path) -> str | None:
    """What `--partner` would be given."""
    if partner == PAGE:
        return None
    if partner == SIMULATED:
        modules = Draft(wiring).modules
        name = match_name(PARTNER, modules)
        return SIMULATED if name and _is_tracker(modules[name]) else None
    is_file_of_study = partner == study.partner and Path(partner).suffix
    return str(beside(study.path, partner)) if is_file_of_study else partner


def _find_wiring(study: Study, written: str, origin: Origin) -> Path:
    path, built_in = beside(study.path, written), scenarios()
    for candidate in (path, path / "platform.yaml"):
        if candidate.is_file():
            return candidate
    if name := match_name(written, built_in):
        return built_in[name]
    nearby = [each.name for each in study.path.parent.glob("*.y*ml")]
    hint = suggest(written, [*built_in, *nearby])
    raise origin.error(f"there is no wiring file or scenario '{written}'. {hint}")


def _require_stage(draft: Draft, origin: Origin) -> None:
    if (count := sum(fold(module.use) == "stage.web" for module in draft.modules.values())) != 1:
        raise origin.error(
            f"the participant is shown one stage.web, and {draft.path.name} has {count or 'none'}. "
            f"{'Keep one' if count else 'Add one, as the scenarios have'}."
        )


def _is_tracker(module: DraftModule) -> bool:
    use = fold(module.use)
    return use.startswith("capture.") and use not in (*_STAND_INS, *_NOT_LIVE)


def _remove_simulated_people(draft: Draft, partner: str, origin: Origin) -> None:
    """Otherwise made-up movement would enter a participant's data whenever the camera lost them."""
    wired = {name: set(module.inputs) for name, module in draft.modules.items()}
    for name, module in list(draft.modules.items()):
        is_unreal = partner == PAGE and fold(name) in _PARTNERS and not _is_tracker(module)
        if is_unreal or fold(module.use) in _STAND_INS:
            draft.drop(name)
    for name, module in draft.modules.items():
        if any(_needs(module, lost) for lost in wired[name].difference(module.inputs)):
            raise origin.error(
                f"without its simulated person, {draft.path.name} has nobody for '{name}' to watch. "
                "Wire in a camera as the scenarios do, or name a tracker as the study's 'partner'."
            )


def _needs(module: DraftModule, input_name: str) -> bool:
    loaded = attempt(lambda: load_class(qualify(module.use, module.origin.folder)))
    return not isinstance(loaded, KinesyncError) and match_name(input_name, loaded.needs) is not None


def _check_outcomes(study: Study, modules: set[str], top: Origin) -> None:
    asked = [each.name for each in (*study.opening, *study.questionnaires, *study.closing)]
    for index, outcome in enumerate(study.outcomes):
        prefix, dot, _ = outcome.partition(".")
        if dot and prefix not in (*asked, *modules):
            hint = suggest(prefix, [*asked, *sorted(modules)])
            raise top.at("outcomes", index).error(f"there is no questionnaire or module '{prefix}'. {hint}")
