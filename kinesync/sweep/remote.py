"""A Dask worker's side of a sweep."""

import shutil
import tempfile
import threading
import weakref
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import distributed

import kinesync

from ..errors import KinesyncError
from .job import Job, Result, perform, rehearse
from .parcel import Parcel
from .places import Places
from .processes import NoAnswerError, Processes

_dask: Any = distributed
_unpacked: weakref.WeakKeyDictionary[Parcel, tuple[Places, Processes]] = weakref.WeakKeyDictionary()
_unpacking = threading.Lock()


def deliver(parcel: Parcel) -> Parcel:
    """As a task's result, unlike scattered data, a parcel outlasts the loss of every worker."""
    return parcel


def run(parcel: Parcel, job: Job, version: str) -> Result:
    require_version(f"the worker {_dask.get_worker().address}", kinesync.__version__, version)
    return perform(job, *_unpack(parcel, job), _while_wanted())


def complaint(parcel: Parcel, job: Job) -> str:
    """What keeps this worker from setting the wiring up."""
    places, processes = _unpack(parcel, job)
    try:
        return processes.call(partial(rehearse, job, places), job.time_limit, _while_wanted())
    except NoAnswerError as error:
        return str(error)


def require_version(who: str, found: object, version: str) -> None:
    if found != version:
        has = f"has Kinesync {found}" if isinstance(found, str) else "has no Kinesync"
        mend = f'Install the same there, and restart it: pip install "kinesync[cluster]=={version}"'
        raise KinesyncError(f"{who} {has}, and this is {version}. {mend}")


def _unpack(parcel: Parcel, job: Job) -> tuple[Places, Processes]:
    """Once. The files and processes go when Dask lets go of the parcel, as it does when a client dies."""
    with _unpacking:
        if parcel not in _unpacked:
            root = Path(tempfile.mkdtemp(prefix="sweep-", dir=_dask.get_worker().local_directory)).resolve()
            processes = Processes(job.libraries)
            weakref.finalize(parcel, shutil.rmtree, root, ignore_errors=True)
            weakref.finalize(parcel, processes.close)
            _unpacked[parcel] = parcel.unpack(root), processes
        return _unpacked[parcel]


def _while_wanted() -> Callable[[], bool]:
    """Dask cannot stop a task that has begun. It only marks it."""
    worker = _dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return lambda: task.state != "cancelled"
