"""`kinesync sweep --scheduler`, on a real scheduler with real workers."""

import socket

import psutil
import pytest

from benchmarks.loopback_cluster import LoopbackCluster
from kinesync.extras import has_extra
from tests.live import posix_only
from tests.support import wait_until
from tests.sweep.support import has_hung, have_ended, lines_in, offspring, rows, sweep

pytestmark = [posix_only, pytest.mark.skipif(not has_extra("cluster"), reason="needs the 'cluster' extra")]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as made:
        yield made


def copies(cluster):
    """The folders in which living and dead workers have unpacked a parcel."""
    return set(cluster.folder.glob("workers/*/*/sweep-*"))


def test_200_runs_give_one_table_here_on_a_cluster_and_when_a_worker_is_killed(
    lab, tmp_path, cluster, start_sweep
):
    (lab / "more").mkdir()
    for name in ("more/a.txt", "more/b.txt", "far.txt"):
        (lab / name).write_text("0.125")
    (lab / "notes.yaml").write_text(f"steps: {lab / 'far.txt'}")
    flags = (
        *("--vary=pull=-0.5:0.5:0.25", "--vary=walker.fault=none,raises,also none,=1+1", "--seeds=10"),
        *(f"--set=walker.more={lab / 'more'}", "--set=walker.notes=../lab/notes.yaml", "--duration=1"),
        "--measure=delay",
    )
    assert start_sweep(*flags, "--workers=2", "-o", tmp_path / "here").wait(600) == 0
    here = rows(tmp_path / "here")
    assert len(here) == 200
    assert len({row["walker.place"] for row in here}) == 51
    assert {(row["walker.step"], row["walker.starts"]) for row in here} == {("0.625", "1.0"), ("", "")}

    # By the time that there are workers, none of the user's files is where it was.
    cluster.resize(0)
    client = start_sweep(*flags, "--scheduler", cluster.address, "-o", tmp_path / "there")
    wait_until(lambda: "The scheduler has no workers" in client.log.read_text())
    hidden = lab.rename(tmp_path / "hidden")
    cluster.resize(2)
    wait_until(lambda: len(copies(cluster)) == 2)
    assert client.wait(600) == 0, client.log.read_text()
    hidden.rename(lab)

    client = start_sweep(*flags, "--scheduler", cluster.address, "-o", tmp_path / "killed")
    wait_until(lambda: len(lines_in(tmp_path / "killed")) > 50, 600)
    family = offspring(cluster.workers[0])
    cluster.workers[0].kill()
    assert family and len(lines_in(tmp_path / "killed")) < 190
    assert client.wait(600) == 0, client.log.read_text()
    wait_until(lambda: have_ended(family), 20)

    assert len({(tmp_path / place / "sweep.csv").read_bytes() for place in ("here", "there", "killed")}) == 1


def test_a_killed_client_leaves_nothing_on_the_workers_and_its_edits_are_seen(lab, cluster, start_sweep):
    cluster.resize(1)
    [worker] = cluster.workers
    wait_until(lambda: not offspring(worker))
    before, flags = copies(cluster), ("--duration=1", "--scheduler", cluster.address)
    client = start_sweep("--vary=walker.fault=hangs", *flags, "-o", "out")
    wait_until(lambda: has_hung(worker))
    family = offspring(worker)
    listeners = {
        link.laddr.ip
        for process in (cluster.scheduler, worker, client)
        for link in psutil.Process(process.pid).net_connections()
        if link.status == psutil.CONN_LISTEN
    }
    assert listeners == {"127.0.0.1"}
    client.kill()
    wait_until(lambda: have_ended(family) and copies(cluster) <= before, 30)

    (lab / "wiring/faults.py").write_text("STARTS = [1, 2]\ndef commit(fault): pass\n")
    sweep(lab, "--vary=walker.fault=hangs", *flags, "--force")
    assert [row["walker.starts"] for row in rows(lab / "out")] == ["3.0"]


def test_a_worker_that_differs_is_named(cluster):
    from distributed import Client

    from kinesync import KinesyncError
    from kinesync.sweep.cluster import connect

    cluster.resize(1)
    changes = {
        "kinesync.extras.EXTRAS['results'] = ('absent',)": "cannot take part: it needs the 'results' extra",
        "kinesync.__version__ = '0.0.1'": "has Kinesync 0.0.1, and this is",
    }
    for change, message in changes.items():
        with Client(cluster.address) as client:
            [address] = client.run(exec, f"import kinesync.extras; {change}", {})
        with (
            pytest.raises(KinesyncError, match=f"{address} {message}"),
            connect(cluster.address) as connected,
        ):
            connected.require_alike()
    cluster.resize(0)


def test_an_absent_scheduler_is_said_to_be(monkeypatch):
    from kinesync import KinesyncError
    from kinesync.sweep import cluster

    monkeypatch.setattr(cluster, "_PATIENCE", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*unused.getsockname())
        with pytest.raises(KinesyncError, match="no Dask scheduler answers"), cluster.connect(address):
            pass
