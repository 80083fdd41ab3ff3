"""The settings of `decision.audience`."""

from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from kinesync import Module
from kinesync.errors import suggest
from kinesync.personality import TRAITS
from kinesync.schema import fold


class AudienceSettings(Module.Settings):
    gaze: bool = True
    """Whether listeners turn their heads and eyes."""
    animation: bool = True
    """Whether they change how they sit."""
    joint_attention: bool = True
    """Whether followers look where their leader looks."""
    neglect: bool = True
    """Whether those whom the speaker neglects lose interest."""
    mood: float = Field(0.8, ge=-1, le=1)
    """The room's, from 1 (friendly) through 0 (bored) to -1 (critical)."""
    traits: dict[str, Annotated[float, Field(ge=0)] | str] = Field(default_factory=dict, max_length=300)
    """The mix, as in {extravert: 3, neurotic: 1}, or a listener's own, as in {listener-5: stable}, or both.

    By default the mix is an even one of extravert, introvert, stable and neurotic.
    """
    contact_radius: float = Field(0.3, ge=0.05, le=1)
    """Metres from a listener's eyes within which the speaker's gaze must pass to make eye contact."""
    general_view: float = Field(20.0, ge=1, le=180)
    """Degrees from the speaker's gaze at which their general view ends."""
    periphery: float = Field(55.0, ge=1, le=180)
    """Degrees from the speaker's gaze at which their periphery ends."""
    rate: float = Field(20.0, ge=15, le=120)
    """Steps a second. At most one listener begins to turn in each."""

    @property
    def mix(self) -> dict[str, float]:
        shares = {trait: share for trait, share in self.traits.items() if not isinstance(share, str)}
        return shares or dict.fromkeys(TRAITS, 1.0)

    @property
    def named(self) -> dict[str, str]:
        """The traits of single listeners."""
        return {body: trait for body, trait in self.traits.items() if isinstance(trait, str)}

    @field_validator("traits", mode="before")
    @classmethod
    def _check_traits(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            raise ValueError("write shares, as in {extravert: 3, neurotic: 1}, or {listener-5: stable}")
        traits: dict[Any, Any] = {}
        for key, value in written.items():
            if fold(key) in TRAITS:
                if not isinstance(value, int | float) or not 0 <= value <= 1e6:
                    raise ValueError(f"the share of '{key}' must be a number from 0 to a million")
                traits[fold(key)] = value
            elif isinstance(value, str) and fold(value) in TRAITS:
                traits[key] = fold(value)
            else:
                wrong = value if isinstance(value, str) else key
                raise ValueError(f"there is no trait '{wrong}'. {suggest(wrong, TRAITS)}")
        return traits

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if not any(self.mix.values()):
            raise ValueError("every share in 'traits' is 0. Raise one")
        if self.general_view > self.periphery:
            raise ValueError("'general_view' is wider than 'periphery'. Narrow it, or widen that")
        return self
