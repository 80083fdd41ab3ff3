"""What a user's Python files mention. It finds what they would only load in the middle of a run."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path


def mentioned_files(sources: Iterable[Path]) -> set[Path]:
    """The files that these import from beside them, or name in quotes, and so on from those."""
    waiting = list(sources)
    roots = {source.parent for source in waiting}
    found = set(waiting)
    while waiting:
        for path in _mentions(waiting.pop(), roots):
            with suppress(OSError, ValueError):  # Most texts are no file's name, and some could not be.
                if path not in found and path.is_file():
                    found.add(path)
                    waiting += [path] * (path.suffix == ".py" and ".." not in path.parts)
    return found


def _mentions(source: Path, roots: set[Path]) -> Iterator[Path]:
    try:
        tree = ast.parse(source.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                for alias in names:
                    yield from _module_files(alias.name, roots)
            case ast.ImportFrom(module=module, names=names, level=level):
                starts = source.parents[level - 1 : level] if level else roots
                for alias in names:
                    yield from _module_files(f"{module or ''}.{alias.name}".lstrip("."), starts)
            case ast.Constant(value=str(text)) if text and not Path(text).is_absolute():
                yield source.parent / text
            case ast.BinOp(op=ast.Div()) if parts := _joined(node):
                yield source.parent.joinpath(*parts)


def _module_files(dotted: str, starts: Iterable[Path]) -> Iterator[Path]:
    for place in starts:
        for part in dotted.split("."):
            yield place / f"{part}.py"
            place /= part
            yield place / "__init__.py"


def _joined(node: ast.expr) -> list[str]:
    """The texts at the end of `HERE / "data" / "table.csv"`."""
    match node:
        case ast.BinOp(left=left, op=ast.Div(), right=ast.Constant(value=str(text))):
            return [*_joined(left), text.lstrip("/")]
    return []
