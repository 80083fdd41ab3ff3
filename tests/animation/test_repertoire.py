import json
import zipfile

import pytest

from kinesync import KinesyncError
from kinesync.animation import load_repertoire

NOD = "version: 1\nduration: 0.9\nkeys: [{at: 0.5, neck: {lean: 20}}]"


@pytest.fixture
def pack(tmp_path):
    def write(manifest, member="pack.json"):
        with zipfile.ZipFile(tmp_path / "my.pack", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(member, manifest if isinstance(manifest, str) else json.dumps(manifest))
        return tmp_path / "my.pack"

    return write


def test_taught_movements_replace_the_exercises_but_no_signal(pack, movements):
    names = ["Big Nod", "поклон", "v1.2/b", "squat"]
    repertoire = load_repertoire("built-in", pack({"movements": dict.fromkeys([*names, "bow"], NOD)}))
    assert [each.name for each in repertoire.values() if each.kind == "exercise"] == names
    assert repertoire.keys() == {*names, "bow", "refuse", "head_shake", "idle"}
    assert (repertoire["squat"].duration, repertoire["bow"].duration) == (0.9, movements["bow"].duration)


@pytest.mark.parametrize("manifest", [{}, {"movements": {}}])
def test_a_pack_without_movements_changes_nothing(pack, movements, manifest):
    assert load_repertoire("built-in", pack(manifest)).keys() == movements.keys()


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ("{", "damaged"),
        ([], "damaged"),
        ({"movements": ["nod"]}, "damaged"),
        ({"movements": {"nod": 1}}, "damaged"),
        ({"movements": {"nod": NOD.replace("lean", "leen")}}, "nod.yaml, line 3.*'lean'"),
    ],
)
def test_a_faulty_pack_is_named_with_its_fault(pack, manifest, cause):
    with pytest.raises(KinesyncError, match=rf"my\.pack.*{cause}"):
        load_repertoire("built-in", pack(manifest))


def test_another_zip_and_what_unpacks_too_large_are_refused(pack):
    with pytest.raises(KinesyncError, match="not a gesture pack"):
        load_repertoire("built-in", pack({}, member="notes.txt"))
    with pytest.raises(KinesyncError, match="limit of 1 MB"):
        load_repertoire("built-in", pack({"movements": {"nod": NOD + "#" * 10**6}}))
    with pytest.raises(KinesyncError, match="limit of 50 MB"):
        load_repertoire("built-in", pack(" " * 51 * 10**6))
