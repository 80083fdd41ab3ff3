"""Runs on a Dask cluster."""

import itertools
import logging
import pkgutil
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from queue import Empty, SimpleQueue
from typing import Any

import distributed

from .. import __version__
from ..errors import KinesyncError
from ..extras import require_extra
from . import remote
from .grid import Run
from .job import Job, Result
from .parcel import Parcel

_PATIENCE = 10
"""Seconds for the scheduler to answer."""
_VERSION = (pkgutil.resolve_name, "kinesync:__version__")
"""A call that any Python can make, with or without Kinesync."""

_dask: Any = distributed
_log = logging.getLogger(__name__)


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # What matters is said here, once.
    flag = f"--scheduler {address}"
    try:
        client = _dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise KinesyncError(f"{error}. Write an address such as tcp://10.0.0.5:8786.", flag) from None
    except (OSError, RuntimeError):
        mend = "Start one with `dask scheduler`, and give the address that it prints."
        raise KinesyncError(f"no Dask scheduler answers there. {mend}", flag) from None
    try:
        with closing(client):
            yield Cluster(client)
    except (OSError, CancelledError, _dask.client.ClosedClientError):
        cause = "the scheduler has gone. What has run is kept, and the same command goes on."
        raise KinesyncError(cause, flag) from None


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._ended: SimpleQueue[Any] = SimpleQueue()
        self._has_workers = True

    def map(
        self, parcel: Parcel, job_for: Callable[[Run], Job], runs: Iterable[Run], sample: Job | None
    ) -> Iterator[tuple[Run, Result]]:
        """In the order in which they end. Each worker first shows that it can set `sample` up."""
        self.require_alike()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            delivered = self._client.submit(remote.deliver, parcel, key=f"parcel-{uuid.uuid4().hex}")
        if sample:
            self._rehearse(delivered, sample)
        waiting = iter(runs)
        pending: dict[Any, Run] = {}
        while True:
            room = 2 * max(1, sum(self._workers().values())) - len(pending)
            for run in itertools.islice(waiting, max(room, 0)):
                future = self._client.submit(remote.run, delivered, job_for(run), __version__, pure=False)
                future.add_done_callback(self._ended.put)
                pending[future] = run
            if not pending:
                return
            for future in self._just_ended():
                yield pending.pop(future), _result(future)

    def require_alike(self) -> None:
        """Waits for a first worker, if need be."""
        try:
            found = self._client.run_on_scheduler(*_VERSION)
        except ImportError:
            found = None
        remote.require_version("the scheduler", found, __version__)
        while not self._workers():
            self._just_ended()
        for address, found in self._client.run(*_VERSION, on_error="return").items():
            if not isinstance(found, OSError):  # It has just left.
                remote.require_version(f"the worker {address}", found, __version__)
        for address, error in self._client.run(require_extra, "results", "it", on_error="return").items():
            if isinstance(error, KinesyncError):
                raise KinesyncError(f"the worker {address} cannot take part: {error}")

    def _just_ended(self) -> list[Any]:
        try:
            return [self._ended.get(timeout=1), *(self._ended.get() for _ in range(self._ended.qsize()))]
        except Empty:
            return []

    def _workers(self) -> dict[str, int]:
        """How many threads each has."""
        if self._client.status != "running":
            raise CancelledError
        workers: dict[str, int] = self._client.nthreads()
        if self._has_workers and not workers:
            address = self._client.scheduler.address
            _log.warning("The scheduler has no workers. Waiting for one: dask worker %s", address)
        self._has_workers = bool(workers)
        return workers

    def _rehearse(self, delivered: Any, sample: Job) -> None:
        futures = {
            address: self._client.submit(
                remote.complaint, delivered, sample, workers=[address], allow_other_workers=True, pure=False
            )
            for address in self._workers()
        }
        for address, future in futures.items():
            if complaint := future.result():
                raise KinesyncError(f"the worker {address} cannot set the wiring up: {complaint}")


def _result(future: Any) -> Result:
    try:
        result: Result = future.result()
    except _dask.KilledWorker:
        return Result(error="each worker that took it died.")
    except (KinesyncError, CancelledError):
        raise
    except Exception as error:  # A run's own errors are results. This one is the worker's.
        cause = f"a worker cannot take part: {type(error).__name__}: {error}."
        raise KinesyncError(f"{cause} Mend or stop it, and the same command goes on.") from None
    return result
