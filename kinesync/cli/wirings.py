"""`kinesync check`, `init` and `modules`."""

import json
import logging
import shutil
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ..adjustable import Adjustable
from ..bus.directory import directory_of
from ..errors import KinesyncError, suggest
from ..module import Module, input_types
from ..scenarios import scenarios
from ..wiring.draft import Draft, find_wiring
from ..wiring.drawing import draw_graph, list_links
from ..wiring.placement import chosen_modules
from ..wiring.plan import checked_plan
from ..wiring.registry import load_class, qualify, registered
from . import Action

_log = logging.getLogger(__name__)


def add_wiring_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "wiring",
        nargs="?",
        metavar="WIRING",
        help=f"a file or a scenario ({', '.join(scenarios())}); "
        "the default is platform.yaml if there is one, else fitness-duo",
    )
    parser.add_argument("--partner", metavar="SOURCE", help="a motion file, or a kind of capture, to face")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="assignments",
        metavar="MODULE.SETTING=VALUE",
        help="change a setting, or with NAME=VALUE a parameter; repeatable",
    )
    parser.add_argument(
        "--replay",
        action="append",
        default=[],
        dest="replays",
        metavar="MODULE=FILE.mcap",
        help="replace a module by what it sent in a recording; repeatable",
    )


def add_share_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="MODULE",
        help="just this module, while the others are started elsewhere; repeatable",
    )
    parser.add_argument(
        "--host",
        action="append",
        default=[],
        dest="hosts",
        metavar="HOST",
        help="the modules of one of the wiring's hosts; repeatable",
    )


def draft_of(options: Namespace) -> Draft:
    return Draft(find_wiring(options.wiring), options.assignments, options.partner, options.replays)


def check(parser: ArgumentParser) -> Action:
    """Validate a wiring and the files that it names, without starting anything."""
    add_wiring_arguments(parser)
    add_share_arguments(parser)
    parser.add_argument("--graph", action="store_true", help="draw it")

    def action(options: Namespace) -> None:
        draft = draft_of(options)
        is_shared = options.only or options.hosts
        chosen = chosen_modules(draft, options.only, options.hosts) if is_shared else draft.modules
        plan = checked_plan(draft, chosen, warn=True)
        try:
            directory_of(plan.layout)
        except KinesyncError as error:
            _log.warning("Before a run: %s", error)
        links = list_links(plan)
        if options.graph:
            print(*draw_graph(plan), "", *links, "", sep="\n")
        counts = f"{_counted(len(plan.specs), 'module')}, {_counted(len(links), 'link')}"
        print(f"{options.wiring or plan.path.name} is fine: {counts}.")

    return action


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def init(parser: ArgumentParser) -> Action:
    """Copy a scenario into a folder, to edit."""
    parser.add_argument("scenario", metavar="SCENARIO", help=", ".join(scenarios()))
    parser.add_argument("folder", type=Path, metavar="DIR")

    def action(options: Namespace) -> None:
        built_in = scenarios()
        if (wiring := built_in.get(options.scenario.casefold())) is None:
            raise KinesyncError(
                f"there is no scenario '{options.scenario}'. {suggest(options.scenario, built_in)}"
            )
        assets = (
            path for path in wiring.parent.rglob("*") if path.is_file() and path not in built_in.values()
        )
        copies = {options.folder / "platform.yaml": wiring}
        copies |= {options.folder / asset.relative_to(wiring.parent): asset for asset in assets}
        copy_files(copies)
        print(f"Copied {wiring.stem}. Start it with: kinesync run {options.folder / 'platform.yaml'}")

    return action


def copy_files(copies: dict[Path, Path]) -> None:
    """Each key becomes a copy of its value, unless any of them exists."""
    if taken := next((copy for copy in copies if copy.exists()), None):
        raise KinesyncError("already exists. Choose another folder.", taken)
    try:
        for copy, original in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    except OSError as error:
        raise KinesyncError(f"cannot be written: {error.strerror}.", error.filename) from None


def modules(parser: ArgumentParser) -> Action:
    """List the installed modules with their inputs, messages and settings."""
    parser.add_argument("names", nargs="*", metavar="MODULE", help="only these, or FILE.py:CLASS")

    def action(options: Namespace) -> None:
        names = options.names or registered()
        print("\n\n".join(_describe(name, load_class(qualify(name, Path()))) for name in names))

    return action


def _describe(name: str, module: type[Module]) -> str:
    lines = [name, f"  {(module.__doc__ or '').strip().partition(chr(10))[0]}"]
    for input_name, kinds in input_types(module).items():
        need = "" if input_name in module.needs else " (optional)"
        lines.append(f"  input {input_name}{need}: {', '.join(sorted(kind.__name__ for kind in kinds))}")
    if module.publishes:
        lines.append(f"  publishes: {', '.join(kind.__name__ for kind in module.publishes)}")
    schema = module.Settings.model_json_schema()
    for key, setting in schema["properties"].items():
        default = json.dumps(setting["default"]) if "default" in setting else None
        default = default or ("(required)" if key in schema.get("required", ()) else "(empty)")
        is_live = issubclass(module, Adjustable) and key in module.adjustable
        lines.append(f"  {key}: {default}{'  (live)' * is_live}")
        about = " ".join(filter(None, [setting.get("description"), _allowed(setting)]))
        lines += textwrap.wrap(about, 100, initial_indent=" " * 6, subsequent_indent=" " * 6)
    return "\n".join(line for line in lines if line.strip())


def _allowed(setting: dict[str, Any]) -> str:
    if "enum" in setting:
        return f"One of: {', '.join(map(str, setting['enum']))}."
    if "minimum" in setting and "maximum" in setting:
        return f"From {setting['minimum']:g} to {setting['maximum']:g}."
    return ""
