"""Deleting one participant."""

import io
from pathlib import Path

import pytest

from kinesync import KinesyncError
from kinesync.study.store import Store
from tests.in_process import kinesync_here
from tests.study.visits import YOKED, go_through, opened


def reopened(folder):
    return opened(folder, conditions=YOKED)


@pytest.fixture
def study(tmp_path):
    (tmp_path / "pilot.mcap").touch()
    with reopened(tmp_path) as store:
        for participant, text in (("Marlowe", "my secret"), ("Other", "kept")):
            go_through(store, store.begin_visit(participant), text).note(f"{text} note")
        (store.results / "reports").mkdir(parents=True)
        (store.results / "reports/all.csv").write_text("Marlowe,my secret")
    return tmp_path


def delete(study, *arguments, status=0):
    return kinesync_here("study", "delete", study, *arguments, "--data", study / "data", status=status)


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def require_gone(study):
    left = str(everything(study / "data")).lower().replace(str(study).lower(), "")
    assert ("marlowe" in left, "secret" in left, "kept note" in left) == (False, False, True)
    assert [path.name for path in (study / "data/visits/0001").iterdir()] == ["deleted"]


def test_nothing_readable_is_left_and_the_others_are_untouched(study):
    other = everything(study / "data/visits/0002")
    said = delete(study, "MARLOWE", "--yes").stdout
    require_gone(study)
    assert everything(study / "data/visits/0002") == other
    assert "2 recordings of 'Marlowe'" in said
    assert "was replayed to 'Other'" in said
    assert "Place 1 is free again" in said


def test_the_place_is_given_again_and_the_id_is_not(study):
    order = Store(study / "data").visit_of("Marlowe").order
    delete(study, "Marlowe", "--yes")
    with reopened(study) as store:
        with pytest.raises(KinesyncError, match="was a deleted participant's"):
            store.begin_visit("marlowe")
        visit = store.begin_visit("Third")
        assert (visit.number, visit.place, visit.order, store.deletions()) == (3, 1, order, 1)


def test_it_asks_first(study, monkeypatch):
    before = everything(study)
    monkeypatch.setattr("sys.stdin", io.StringIO("no\n\n"))
    for _ in ("no", "just Enter", "nobody there"):
        assert "nothing was deleted" in delete(study, "Marlowe", status=2).stderr
    assert everything(study) == before
    monkeypatch.setattr("sys.stdin", io.StringIO("Yes\n"))
    delete(study, "Marlowe")
    require_gone(study)


def test_a_wrong_id_gets_the_nearest(study):
    assert "Did you mean 'Marlowe'" in delete(study, "Marlow", "--yes", status=2).stderr


@pytest.mark.parametrize("files_removed", range(3))
def test_a_deletion_that_is_cut_off_hides_the_visit_and_is_finished_later(study, monkeypatch, files_removed):
    unlink, removed = Path.unlink, []

    def unlink_until_killed(path, **options):
        if "0001" in path.parts:
            if len(removed) == files_removed:
                raise KeyboardInterrupt
            removed.append(path)
        unlink(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", unlink_until_killed)
        delete(study, "Marlowe", "--yes", status=130)
    assert [visit.participant for visit in Store(study / "data").visits()] == ["Other"]
    with reopened(study):
        require_gone(study)
