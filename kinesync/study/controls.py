"""The control conditions, as changes to a wiring: an agent that answers late, and one that is replayed."""

from pathlib import Path

from ..errors import suggest
from ..runtime.inputs import Input
from ..runtime.spec import HANG_TIMEOUT
from ..schema import fold
from ..wiring.draft import PARTNER, PARTNER_DECISION, Draft, DraftModule, Given, Origin, match_name
from .model import Replayed

_AGENT, _DECISION, _CONTROLS = "agent", "decision", "controls"


def add_delay(draft: Draft, seconds: float, origin: Origin) -> None:
    """All that the agent learns of the participant reaches it late, and looks fresh.

    To the participant that is the same as an agent shown late. But the agent has nothing to make up for,
    sees its own body on time, and keeps its voice, lips and gestures together.
    """
    if world := _first_using(draft, "world."):
        raise origin.error(
            f"agents who share a world ('{world}') with the participant cannot be late, since the world "
            "itself moves them. Remove 'delay'."
        )
    agent = _agent_side(draft)
    participant = _participant_side(draft, agent)
    late: dict[str, str] = {}
    for reader in agent:
        inputs = draft.modules[reader].inputs
        for key, sources in _perceived(draft, reader).items():
            late |= {source: f"{source}_late" for source in sources if source in participant}
            inputs[key] = Input(tuple(late.get(each, each) for each in sources), inputs[key].first_live)
    if not late:
        raise origin.error(
            f"no module named '{_DECISION}' or '{_AGENT}' watches the participant, so there is nothing to "
            "delay. Remove 'delay', and put a bridges.delay into the wiring."
        )
    for source, name in late.items():
        if match_name(name, draft.modules):
            raise origin.error(f"the delay needs the name '{name}', which the wiring has taken. Rename that.")
        settings, inputs = {"seconds": Given(seconds, origin)}, {"messages": Input((source,))}
        draft.modules[name] = DraftModule("bridges.delay", settings, inputs, origin, None, None, HANG_TIMEOUT)


def replayable_modules(draft: Draft, replay: Replayed, origin: Origin) -> list[str]:
    if world := _first_using(draft, "world."):
        raise origin.error(
            f"agents who share a world ('{world}') with the participant cannot be replayed, since they "
            "would not be where the world has them. Remove 'replay'."
        )
    if voice := _first_using(draft, "synthesis.voice"):
        raise origin.error(
            f"an agent who speaks ('{voice}') cannot be replayed, since a study records no sound. "
            "Remove 'replay'."
        )
    names = []
    for written in replay.modules:
        if (name := match_name(written, draft.modules)) is None:
            hint = suggest(written, draft.modules)
            raise origin.at("modules").error(f"there is no module '{written}' to replay. {hint}")
        names.append(name)
    return names


def add_replay(draft: Draft, replay: Replayed, donor: Path, start: float, origin: Origin) -> None:
    """The decision module stays. Nothing obeys it, but it goes on measuring coupling."""
    for name in replayable_modules(draft, replay, origin):
        # It loops, or the agent would vanish where the donor's block was cut short.
        values = {"path": str(donor.absolute()), "module": name, "start": start, "loop": True}
        settings = {key: Given(value, origin.at("first")) for key, value in values.items()}
        draft.substitute(name, "capture.replay", settings, origin)


def _first_using(draft: Draft, prefix: str) -> str | None:
    return next((name for name, module in draft.modules.items() if fold(module.use).startswith(prefix)), None)


def _perceived(draft: Draft, reader: str) -> dict[str, list[str]]:
    """A module's sources by input, without the controls by which it is steered."""
    return {
        key: [match_name(source, draft.modules) or source for source in wired.sources]
        for key, wired in draft.modules[reader].inputs.items()
        if fold(key) != _CONTROLS
    }


def _agent_side(draft: Draft) -> list[str]:
    return [
        name
        for name, module in draft.modules.items()
        if fold(name) not in (PARTNER, PARTNER_DECISION)
        and (fold(name) in (_AGENT, _DECISION) or fold(module.use).startswith(("decision.", "synthesis.")))
    ]


def _participant_side(draft: Draft, agent: list[str]) -> set[str]:
    """What captures the participant, and whatever works on that before the agent gets it."""
    others = [n for n, module in draft.modules.items() if n not in agent and fold(module.use) != "stage.web"]
    side = {n for n in others if fold(n) == PARTNER or fold(draft.modules[n].use).startswith("capture.")}
    while readers := {
        name
        for name in others
        if name not in side and any(side.intersection(each) for each in _perceived(draft, name).values())
    }:
        side |= readers
    return side
