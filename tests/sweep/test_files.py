"""What travels to the workers, and what a stored sweep holds its files to."""

import pytest

from kinesync import KinesyncError
from kinesync.sweep.inventory import Inventory
from kinesync.sweep.parcel import Parcel
from kinesync.sweep.store import Manifest, Store


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def take(folder, named=(), seen=()):
    named, seen = ({folder / name for name in names} for names in (named, seen))
    return Inventory.take(folder / "wiring", named, seen, folder / "tables/out")


def test_only_what_is_needed_travels_and_no_key(tmp_path):
    needed = {
        "wiring/mine.py": "def f():\n import kit.part\n open(HERE / 'sub' / 'a.csv'), '.env', 'id', 'x.keys'",
        "wiring/kit/__init__.py": "",
        "wiring/kit/part.py": "from . import other",
        "wiring/kit/other.py": "",
        "wiring/sub/a.csv": "",
        "moves/squat.yaml": "",
        "tables/late.csv": "",
    }
    others = [
        "wiring/unused.py",
        "wiring/.env",
        "wiring/x.keys",
        ".ssh/config",
        "moves/film.mp4",
        "diary.txt",
    ]
    write(tmp_path, needed | dict.fromkeys([*others, "tables/out/sweep.csv", "tables/.git/HEAD"], ""))
    write(tmp_path, {"wiring/id": "-----BEGIN OPENSSH PRIVATE KEY-----"})
    inventory = take(
        tmp_path, ["wiring/mine.py", "moves", "tables", "."], ["moves/squat.yaml", ".ssh/config"]
    )
    places = Parcel.pack(inventory).unpack(tmp_path / "worker")
    copy = tmp_path / places.moves[str(tmp_path)]
    assert {path.relative_to(copy).as_posix() for path in copy.rglob("*") if path.is_file()} == needed.keys()


def manifest(inventory, earlier=None, **changes):
    fields = {"kinesync": "1", "wiring": "a.yaml", "flags": [], "varied": [], "cells": {"": "a"}} | changes
    return Manifest(files=inventory.digests(earlier.files if earlier else ()), **fields)


@pytest.mark.parametrize(
    ("files", "changes", "difference"),
    [
        ({"log.txt": "written by the runs", "logs/2.txt": "likewise"}, {}, None),
        ({"moves/a.yaml": "edited"}, {}, "before ../moves/a.yaml was changed"),
        ({"moves/b.yaml": "added"}, {}, "before ../moves was changed"),
        ({"late.csv": "edited"}, {}, "before ../late.csv was changed"),
        ({}, {"flags": ["--duration 2"]}, "with the flags (none), not --duration 2"),
        ({}, {"kinesync": "2"}, "with Kinesync 1, not 2"),
        ({}, {"cells": {"": "b"}}, "when the same names meant other files"),
    ],
)
def test_runs_of_two_versions_are_never_mixed(tmp_path, files, changes, difference):
    write(tmp_path, {"moves/a.yaml": "", "late.csv": "", "logs/1.txt": ""})
    paths = ["moves", "late.csv", "log.txt", "logs"], ["moves/a.yaml"]
    earlier = manifest(take(tmp_path, *paths))
    write(tmp_path, files)
    assert earlier.difference(manifest(take(tmp_path, *paths), earlier, **changes)) == difference


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("sweep.csv", "mine", "already exists"),
        ("sweep.json", '{"version": 2}', "not 2. Upgrade it"),
        ("sweep.json", '{"version": 1, "kin', "damaged"),
    ],
)
def test_a_folder_that_holds_something_else_is_refused(tmp_path, name, text, cause):
    write(tmp_path, {name: text})
    with pytest.raises(KinesyncError, match=cause):
        Store(tmp_path).manifest()


def test_two_sweeps_cannot_share_a_folder(tmp_path):
    with (
        Store(tmp_path).locked(),
        pytest.raises(KinesyncError, match="another sweep"),
        Store(tmp_path).locked(),
    ):
        pass
