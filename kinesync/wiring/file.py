"""The shape of a wiring file."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from ..runtime.spec import HANG_TIMEOUT
from ..schema import Schema, fold

FORMAT_VERSION = 1

_EmptyIfBlank = BeforeValidator(lambda given: {} if given is None else given)


def _check_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        raise ValueError(f"'{name}' cannot be a name. Use up to 60 letters, digits, '_' and '-'")
    return name


def split_address(address: str, default_port: int | None = None) -> tuple[str, int]:
    found = re.fullmatch(r"([A-Za-z0-9][A-Za-z0-9.-]{0,252})(?::([0-9]{1,5}))?", address.strip())
    port = int(found[2] or default_port or 0) if found else 0
    if not (found and 0 < port < 65536):
        form = (
            "a name or an IPv4 address, as in 192.168.1.10"
            if default_port
            else "host:port, as in 127.0.0.1:5601"
        )
        raise ValueError(f"'{address}' is not an address. Write {form}")
    if found[1] == "0.0.0.0":
        raise ValueError(
            "others cannot connect to 0.0.0.0. Write the address at which they reach this machine"
        )
    return "127.0.0.1" if found[1].casefold() == "localhost" else found[1], port


def _check_address(address: str) -> str:
    return "{}:{}".format(*split_address(address))


_Name = Annotated[str, AfterValidator(_check_name)]


class Sources(Schema):
    """One name, a list of names, or `{first_live: [...]}`."""

    all: list[str] = Field(default=[])
    first_live: list[str] = Field(default=[])

    @model_validator(mode="before")
    @classmethod
    def _from_names(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return given
        return {"all": given if isinstance(given, list) else [given] if given else []}

    @model_validator(mode="after")
    def _has_one_list(self) -> Self:
        if bool(self.all) == bool(self.first_live):
            raise ValueError("an input takes a module's name, a list of names, or {first_live: [names]}")
        return self


class Entry(Schema):
    use: str
    settings: Annotated[dict[str, Any], _EmptyIfBlank] = Field(default={}, alias="with")
    inputs: Annotated[dict[str, Sources], _EmptyIfBlank] = Field(default={})
    address: Annotated[str, AfterValidator(_check_address)] | None = None
    host: str | None = None
    hang_timeout: float = Field(default=HANG_TIMEOUT, ge=1)


class WiringFile(Schema):
    version: int = FORMAT_VERSION
    parameters: Annotated[dict[_Name, Any], _EmptyIfBlank] = Field(default={})
    hosts: Annotated[dict[_Name, str], _EmptyIfBlank] = Field(default={})
    keys: str | None = None
    encrypt: bool = True
    modules: dict[_Name, Entry] = Field(min_length=1)

    @field_validator("version")
    @classmethod
    def _is_known(cls, version: int) -> int:
        if not 1 <= version <= FORMAT_VERSION:
            raise ValueError(
                f"this Kinesync reads wiring version {FORMAT_VERSION}, not {version}. Upgrade it"
            )
        return version

    @field_validator("parameters", "hosts", "modules")
    @classmethod
    def _are_distinct(cls, named: dict[str, Any]) -> dict[str, Any]:
        first: dict[str, str] = {}
        for name in named:
            if first.setdefault(fold(name), name) != name:
                raise ValueError(f"'{name}' and '{first[fold(name)]}' are too alike. Rename one")
        return named
