"""A wiring file with the command line's changes applied. It remembers where each value came from."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import KinesyncError, suggest
from ..formats.files import LARGEST_DOCUMENT
from ..formats.motion import MOTION_SUFFIXES
from ..formats.yaml_document import YamlDocument, parse_value
from ..runtime.inputs import Input
from ..scenarios import scenarios
from ..schema import Location, fold
from .file import Entry, WiringFile, split_address
from .partners import PARTNER_FLAG, SOUND, capture_for

_REFERENCE = re.compile(r"\$\{([^}]*)\}")
PARTNER, PARTNER_DECISION, PARTNER_VOICE = "partner", "partner_decision", "partner_voice"
_FIRST_PORT = 5600


@dataclass(frozen=True)
class Origin:
    """Where a value was written: a place in the file, or a flag."""

    document: YamlDocument
    location: Location = ()
    flag: str | None = None

    @property
    def folder(self) -> Path:
        """What a relative path is relative to."""
        return Path.cwd() if self.flag else self.document.path.parent

    def at(self, *keys: str | int) -> "Origin":
        return replace(self, location=(*self.location, *keys))

    def error(self, cause: str) -> KinesyncError:
        return KinesyncError(cause, self.flag) if self.flag else self.document.error(self.location, cause)


@dataclass(frozen=True)
class Given:
    value: Any
    origin: Origin


@dataclass
class DraftModule:
    use: str
    settings: dict[str, Given]
    inputs: dict[str, Input]
    origin: Origin
    address: str | None
    host: str | None
    hang_timeout: float


def find_wiring(name: str | None) -> Path:
    """The file that a command's WIRING argument means."""
    if name is None:
        name = "platform.yaml" if Path("platform.yaml").is_file() else "fitness-duo"
    path, built_in = Path(name), scenarios()
    if path.suffix.lower() in MOTION_SUFFIXES:
        raise KinesyncError(f"this is a motion file, not a wiring. To face it, write --partner {name}", path)
    if path.is_file():
        return path
    if name.casefold() in built_in:
        return built_in[name.casefold()]
    if (path / "platform.yaml").is_file():
        return path / "platform.yaml"
    if path.suffix or path.exists() or len(path.parts) > 1:
        return path  # Reading it will say what is wrong.
    raise KinesyncError(f"there is no wiring file or scenario '{name}'. {suggest(name, built_in)}")


def match_name(name: str, names: Iterable[str]) -> str | None:
    return next((each for each in names if fold(each) == fold(name)), None)


def require_name(name: str, names: Collection[str], what: str, flag: str | None = None) -> str:
    """For a name from the command line."""
    if (known := match_name(name, names)) is None:
        raise KinesyncError(f"there is no {what} '{name}'. {suggest(name, names)}", flag)
    return known


class Draft:
    def __init__(
        self,
        path: Path,
        assignments: Sequence[str] = (),
        partner: str | None = None,
        replays: Sequence[str] = (),
        changes: Mapping[str, Given] | None = None,
    ) -> None:
        """`changes` are assignments that another file makes. Those of the command line win."""
        self.path = path
        self._document = YamlDocument.read(path)
        file, top = self._document.validate(WiringFile), Origin(self._document)
        self._parameters = {n: Given(value, top.at("parameters", n)) for n, value in file.parameters.items()}
        self._growth = 0
        self.encrypt = file.encrypt
        self.keys = path.parent / Path(file.keys).expanduser() if file.keys else path.with_suffix(".keys")
        self.hosts: dict[str, str] = {}
        """Each machine's name or IP address."""
        self.modules: dict[str, DraftModule] = {}
        for name, entry in file.modules.items():
            origin = top.at("modules", name)
            settings = {key: Given(value, origin.at("with", key)) for key, value in entry.settings.items()}
            inputs = {
                key: Input(tuple(sources.all or sources.first_live), bool(sources.first_live))
                for key, sources in entry.inputs.items()
            }
            self.modules[name] = DraftModule(
                entry.use,
                settings,
                inputs,
                origin,
                entry.address,
                _host_of(entry, file, origin),
                entry.hang_timeout,
            )

        if partner is not None:
            self._replace_partner(partner)
        for replay in replays:
            self._replace_by_recording(replay)
        for target, given in (changes or {}).items():
            self._change(target, given)
        for assignment in assignments:
            self._assign(assignment)
        for module in self.modules.values():
            module.settings = {key: self._expand(given) for key, given in module.settings.items()}
        for host, written in file.hosts.items():
            self._settle(host, self._expand(Given(written, top.at("hosts", host))), list(file.modules))

    def named_paths(self) -> Iterator[Path]:
        """All that a run could read. Any text may be a path, as the modules of other hosts are not loaded."""
        yield from (self.path, self.keys)
        for module in self.modules.values():
            yield module.origin.folder / module.use.strip().rpartition(":")[0]
            for given in module.settings.values():
                for text in _texts_within(given.value):
                    for spelling in (text, text.replace("\\", "/")):
                        yield given.origin.folder / os.path.expanduser(spelling)  # noqa: PTH111 (never raises)

    def _settle(self, host: str, given: Given, order: list[str]) -> None:
        """Ports go by the order in the file, so that all machines agree whatever their flags."""
        try:
            self.hosts[host], first_port = split_address(str(given.value), _FIRST_PORT)
            for name, module in self.modules.items():
                if module.host == host and not module.address:
                    module.address = f"{self.hosts[host]}:{first_port + order.index(name)}"
                    split_address(module.address)
        except ValueError as error:
            raise given.origin.error(f"{error}.") from None

    def _replace_by_recording(self, replay: str) -> None:
        origin = Origin(self._document, flag=f"--replay {replay}")
        written, equals, path = replay.partition("=")
        if not (equals and path):
            raise origin.error("write MODULE=FILE.mcap, as in --replay partner=run.mcap.")
        name = require_name(written, self.modules, "module", origin.flag)
        self.substitute(
            name, "capture.replay", {"path": Given(path, origin), "module": Given(name, origin)}, origin
        )

    def substitute(self, name: str, use: str, settings: dict[str, Given], origin: Origin) -> None:
        self.modules[name] = replace(self.modules[name], use=use, settings=settings, inputs={}, origin=origin)

    def _replace_partner(self, source: str) -> None:
        origin = Origin(self._document, flag=PARTNER_FLAG)
        use, is_file = capture_for(source)
        settings = {"path": Given(source, origin)} if is_file else {}
        if use == SOUND:
            self._replace_voice(settings, origin)
            return
        if (name := match_name(PARTNER, self.modules)) is None:
            raise origin.error(f"{self.path} has no module named '{PARTNER}' to replace. Rename one.")
        self.substitute(name, use, settings, origin)
        self.drop(PARTNER_DECISION)
        self.drop(PARTNER_VOICE)

    def _replace_voice(self, settings: dict[str, Given], origin: Origin) -> None:
        """A sound file speaks for the partner, whose body stays."""
        if (name := match_name(PARTNER_VOICE, self.modules)) is None:
            raise origin.error(
                f"{self.path} has no module named '{PARTNER_VOICE}' for a sound file to replace. "
                "The conversation scenario has."
            )
        talker = self.modules[name]
        body = {key: given for key, given in talker.settings.items() if fold(key) == "body"}
        talk = {key: wired for key, wired in talker.inputs.items() if fold(key) == "talk"}
        self.modules[name] = replace(talker, use=SOUND, settings=settings | body, inputs=talk, origin=origin)

    def drop(self, name: str) -> None:
        name = fold(name)
        self.modules = {other: module for other, module in self.modules.items() if fold(other) != name}
        for module in self.modules.values():
            inputs = {
                key: replace(wired, sources=tuple(s for s in wired.sources if fold(s) != name))
                for key, wired in module.inputs.items()
            }
            module.inputs = {key: wired for key, wired in inputs.items() if wired.sources}

    def _assign(self, assignment: str) -> None:
        target, equals, text = assignment.partition("=")
        may_be_secret = "://" in text or "key_" in target.lower()  # An error repeats its flag.
        origin = Origin(self._document, flag=f"--set {target if may_be_secret else assignment}")
        if not equals:
            raise origin.error("write MODULE.SETTING=VALUE, or PARAMETER=VALUE.")
        self._change(target, Given(parse_value(text), origin))

    def _change(self, target: str, given: Given) -> None:
        first, *keys = target.split(".")
        origin = given.origin
        if not keys:
            if (parameter := match_name(first, self._parameters)) is None:
                if match_name(first, self.modules):
                    raise origin.error(f"'{first}' is a module. To change it, write {first}.SETTING.")
                hint = suggest(first, self._parameters)
                raise origin.error(
                    f"there is no parameter '{first}'. {hint} For a setting, write MODULE.{first}."
                )
            self._parameters[parameter] = given
            return
        if (module := match_name(first, self.modules)) is None:
            raise origin.error(f"there is no module '{first}'. {suggest(first, self.modules)}")
        settings = self.modules[module].settings
        key = match_name(keys[0], settings) or keys[0]
        old = settings[key].value if key in settings else None
        settings[key] = Given(_with_value(old, keys[1:], given.value), origin)

    def _expand(self, given: Given) -> Given:
        """Put in the parameters. A value that is just one takes over its type and its origin."""
        value = given.value
        if isinstance(value, list):
            return replace(given, value=[self._expand(replace(given, value=item)).value for item in value])
        if isinstance(value, dict):
            return replace(
                given, value={k: self._expand(replace(given, value=v)).value for k, v in value.items()}
            )
        if not isinstance(value, str):
            return given
        if whole := _REFERENCE.fullmatch(value):
            return self._parameter(whole[1], given.origin)
        origins = [self._parameter(name, given.origin).origin for name in _REFERENCE.findall(value)[:1]]
        text = _REFERENCE.sub(lambda found: str(self._parameter(found[1], given.origin).value), value)
        # In "${folder}/take.bvh" it is the folder that says where the path starts.
        return Given(text, origins[0] if origins and value.startswith("${") else given.origin)

    def _parameter(self, name: str, used_at: Origin) -> Given:
        if (known := match_name(name, self._parameters)) is None:
            raise used_at.error(f"there is no parameter '{name}'. {suggest(name, self._parameters)}")
        self._growth += len(str(self._parameters[known].value))
        if self._growth > LARGEST_DOCUMENT:
            raise used_at.error("over the limit of 1 MB once its parameters are put in. Use fewer.")
        return self._parameters[known]


def _host_of(entry: Entry, file: WiringFile, origin: Origin) -> str | None:
    if entry.host is None:
        return next(iter(file.hosts), None)
    if (host := match_name(entry.host, file.hosts)) is None:
        mend = suggest(entry.host, file.hosts) if file.hosts else "List it under 'hosts', with its address."
        raise origin.at("host").error(f"there is no host '{entry.host}'. {mend}")
    return host


def _texts_within(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_within(item)
    else:
        yield str(value)


def _with_value(old: Any, keys: list[str], value: Any) -> Any:
    if not keys:
        return value
    old = old if isinstance(old, dict) else {}
    return old | {keys[0]: _with_value(old.get(keys[0]), keys[1:], value)}
