"""Reads a study file, with the questionnaires that it names."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from ..errors import KinesyncError, suggest
from ..formats.yaml_document import YamlDocument
from ..scenarios import ready_studies
from ..schema import Location, Schema, fold
from ..wiring.draft import match_name
from .fields import (
    FORMAT_VERSION,
    Category,
    OneOrMany,
    Prose,
    Text,
    Worded,
    require_distinct,
    require_known_version,
)
from .model import PAGE, PRACTICE, SIMULATED, Block, Condition, Questionnaire, Replayed, Study
from .outcomes import known_outcome
from .questionnaire_file import read_questionnaire
from .schedule import MOST_CONDITIONS

STUDY_FILE = "study.yaml"

_Settings = Annotated[dict[str, Any], BeforeValidator(lambda given: {} if given is None else given)]
_Names = Annotated[list[Text], OneOrMany]


class _BlockEntry(Worded):
    duration: float = Field(gt=0, le=86_400)
    instructions: Prose = ""


_Blocks = Annotated[list[_BlockEntry], OneOrMany]


class _ReplayEntry(Schema):
    condition: Text
    modules: _Names = Field(default=["agent"], min_length=1)
    first: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"condition": given} if isinstance(given, str) else given


class _PracticeEntry(Schema):
    wiring: Text
    settings: _Settings = Field(default={}, alias="set")
    blocks: _Blocks = Field(default=[])


class _ConditionEntry(_PracticeEntry):
    delay: float = Field(default=0, ge=0, le=10)
    replay: _ReplayEntry | None = None


class _StudyFile(Schema):
    version: float = FORMAT_VERSION
    title: Text
    design: Literal["within", "between"] = "within"
    participants: int = Field(ge=1, le=10_000)
    seed: int = Field(default=0, ge=0)
    partner: Text = PAGE
    instructions: Prose = ""
    opening: _Names = Field(default=[])
    practice: _PracticeEntry | None = None
    blocks: _Blocks = Field(default=[])
    conditions: dict[Category, _ConditionEntry]
    questionnaires: _Names = Field(default=[])
    closing: _Names = Field(default=[])
    farewell: Prose = ""
    outcomes: _Names = Field(default=[])
    simulated: _Settings = Field(default={})


def find_study(name_or_path: str | Path) -> Path:
    """The file that a command's STUDY argument means: a file, a folder, or a ready study's name."""
    path, ready = Path(name_or_path), ready_studies()
    if path.is_file():
        return path
    if (path / STUDY_FILE).is_file():
        return path / STUDY_FILE
    if name := match_name(str(name_or_path), ready):
        return ready[name]
    if path.is_dir():
        raise KinesyncError(f"this folder holds no {STUDY_FILE}. Name the study's file.", path)
    if path.suffix or len(path.parts) > 1:
        return path  # Reading it will say what is wrong.
    raise KinesyncError(f"there is no study file or ready study '{path}'. {suggest(path, ready)}")


def read_study(name_or_path: str | Path) -> Study:
    """Its wirings are not opened. `check_study` does that."""
    document = YamlDocument.read(find_study(name_or_path), is_text=_is_no_setting)
    require_known_version(document, "study")
    if "modules" in document.content:
        raise document.error(("modules",), "this is a wiring. Name it in a condition of a study file.")
    file = document.validate(_StudyFile)
    asked = _questionnaires(file, document)
    outcomes = [
        known_outcome(name, asked, file.design, document, index) for index, name in enumerate(file.outcomes)
    ]
    practice = _condition(PRACTICE, file.practice, file, document, ("practice",)) if file.practice else None
    return Study(
        path=document.path.absolute(),
        title=file.title,
        design=file.design,
        participants=file.participants,
        seed=file.seed,
        partner=match_name(file.partner, (PAGE, SIMULATED)) or file.partner,
        instructions=file.instructions,
        opening=asked["opening"],
        practice=practice,
        conditions=_conditions(file, document),
        questionnaires=asked["questionnaires"],
        closing=asked["closing"],
        farewell=file.farewell,
        outcomes=tuple(dict.fromkeys(outcomes)),
        simulated=file.simulated,
    )


def _is_no_setting(keys: tuple[str, ...]) -> bool:
    """Settings are read as in a wiring. All else stays as written until its field says what it is."""
    match [key for key in keys if key != "<<"]:
        case ["simulated", *_] | ["practice", "set", *_]:
            return False
        case ["conditions", _, *inner]:
            return "set" not in inner
    return True


def _conditions(file: _StudyFile, document: YamlDocument) -> dict[str, Condition]:
    if not 2 <= (count := len(file.conditions)) <= MOST_CONDITIONS:
        cause = f"a study compares from 2 to {MOST_CONDITIONS} conditions, and this has {count}."
        raise document.error(("conditions",), f"{cause} {'Add one' if count < 2 else 'Split it'}.")
    places = {name: ("conditions", name) for name in file.conditions}
    require_distinct(document, places.items(), "each condition needs a name of its own")
    conditions = {}
    for name, entry in file.conditions.items():
        if fold(name) == PRACTICE:
            raise document.error(places[name], f"'{name}' is what comes before the conditions. Rename it.")
        replay = entry.replay and _replayed(entry.replay, file, document, (*places[name], "replay"))
        if replay and entry.delay:
            cause = "a replayed agent answers nobody, so it cannot be late. Remove 'delay' or 'replay'."
            raise document.error((*places[name], "delay"), cause)
        plain = _condition(name, entry, file, document, places[name])
        conditions[name] = plain.model_copy(update={"delay": entry.delay, "replay": replay})
    return conditions


def _condition(
    name: str, entry: _PracticeEntry, file: _StudyFile, document: YamlDocument, place: Location
) -> Condition:
    if not (written := entry.blocks or file.blocks):
        cause = f"'{name}' has no blocks. Give it or the whole study some, as in blocks: [{{duration: 120}}]."
        raise document.error(place, cause)
    blocks = tuple(Block(duration=block.duration, instructions=block.instructions) for block in written)
    return Condition(name=name, wiring=entry.wiring, settings=entry.settings, blocks=blocks)


def _replayed(entry: _ReplayEntry, file: _StudyFile, document: YamlDocument, place: Location) -> Replayed:
    live = [name for name, condition in file.conditions.items() if not condition.replay]
    if (source := match_name(entry.condition, live)) is None:
        cause = f"there is no condition '{entry.condition}' with a live agent to replay."
        raise document.error((*place, "condition"), f"{cause} {suggest(entry.condition, live)}")
    first = beside(document.path, entry.first) if entry.first else None
    return Replayed(condition=source, modules=tuple(entry.modules), first=first)


def _questionnaires(file: _StudyFile, document: YamlDocument) -> dict[str, tuple[Questionnaire, ...]]:
    asked: dict[str, tuple[Questionnaire, ...]] = {}
    for when in ("opening", "questionnaires", "closing"):
        written = enumerate(getattr(file, when))
        asked[when] = tuple(_questionnaire(name, file, document, (when, index)) for index, name in written)
    places = ((each.name, (when, index)) for when in asked for index, each in enumerate(asked[when]))
    require_distinct(document, places, "a questionnaire's columns are named after its file")
    return asked


def _questionnaire(name: str, file: _StudyFile, document: YamlDocument, place: Location) -> Questionnaire:
    try:
        questionnaire = read_questionnaire(beside(document.path, name))
    except KinesyncError as error:
        raise error if error.line else document.error(place, str(error)) from None
    for item in questionnaire.items:
        if item.kind == "preference" and (place[0], file.design) != ("closing", "within"):
            raise document.error(
                place,
                f"'{item.name}' in {name} asks for a preference, which takes someone who has met every "
                "condition. Ask it under 'closing', with 'design: within'.",
            )
    return questionnaire


def beside(study: Path, written: str) -> Path:
    """A path that a study file names. One written on Windows should open anywhere."""
    return (study.parent / written.replace("\\", "/")).absolute()
