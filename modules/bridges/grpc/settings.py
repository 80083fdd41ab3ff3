"""What a wiring says about a gateway."""

from pathlib import Path
from typing import Annotated, Self

from google.protobuf.struct_pb2 import Struct
from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, field_validator, model_validator

from kinesync import Module
from kinesync.bus.contract import UNRECORDED
from kinesync.bus.layout import is_loopback
from kinesync.errors import suggest
from kinesync.messages import MESSAGE_TYPES


def _type_name(written: str) -> str:
    for name in MESSAGE_TYPES:
        if name.casefold() == written.casefold():
            return name
    raise ValueError(f"there is no message type '{written[:60]}'. {suggest(written, MESSAGE_TYPES)}")


_TypeNames = Annotated[
    tuple[Annotated[str, AfterValidator(_type_name)], ...],
    BeforeValidator(lambda written: [written] if isinstance(written, str) else written),
]


class GatewaySettings(Module.Settings):
    publishes: _TypeNames = ()
    """The message types that the program may send, such as [Skeleton]."""
    reads: dict[str, Annotated[_TypeNames, Field(min_length=1)]] = Field(default_factory=dict)
    """The program's inputs, each with its message types, such as {partner: [Skeleton]}."""
    program: dict[str, JsonValue] = Field(default_factory=dict)
    """Settings of the program's own, which it is handed as it joins."""
    port: int = Field(5700, ge=1, le=65535)
    """Each gateway on a machine needs its own."""
    listen: str = Field("127.0.0.1", min_length=1)
    """This machine's name or IPv4 address, for a program on another machine."""
    encrypt: bool | None = None
    """Use TLS, and ask for an access token. Unless set, that is done everywhere but on loopback."""
    credentials: Path | None = None
    """The folder for the certificate and the token, which are made on first use. By default, the user's."""
    patience: float = Field(2.0, ge=1.5, le=3600)
    """Seconds without a call after which the program counts as gone."""

    @field_validator("program")
    @classmethod
    def _fit_for_protobuf(cls, program: dict[str, JsonValue]) -> dict[str, JsonValue]:
        try:
            Struct().update(program)
        except (ValueError, OverflowError):
            raise ValueError("'program' holds a value that cannot be sent. Write it as plain text") from None
        return program

    @model_validator(mode="after")
    def _keeps_pictures_here(self) -> Self:
        private = {kind.__name__ for kind in UNRECORDED} & {
            name for names in self.reads.values() for name in names
        }
        if private and not is_loopback(self.listen):
            raise ValueError(
                f"{min(private)} never leaves its machine. Run the program here, without 'listen'"
            )
        return self

    @property
    def address(self) -> str:
        return f"{self.listen}:{self.port}"

    @property
    def is_encrypted(self) -> bool:
        return not is_loopback(self.listen) if self.encrypt is None else self.encrypt
