"""How far a sweep, or any other long series of runs, has come."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from .grid import Run
from .job import Result

_LOG_EVERY = 30.0

_log = logging.getLogger(__name__)


@contextmanager
def counting(unit: str, total: int, done: int = 0) -> Iterator[Callable[[str], None]]:
    """A bar on a terminal, and in a log file a line now and then. Call what it gives as each one ends."""
    next_line = 0.0

    def count(remark: str) -> None:
        nonlocal done, next_line
        done += 1
        bar.set_postfix_str(remark, refresh=False)
        bar.update()
        if bar.disable and (time.monotonic() > next_line or done == total):
            _log.info("%d of %d %ss", done, total, unit)
            next_line = time.monotonic() + _LOG_EVERY

    with (
        tqdm(total=total, initial=done, unit=unit, smoothing=0.05, disable=None) as bar,
        logging_redirect_tqdm(),
    ):
        yield count


def with_progress(ended: Iterable[tuple[Run, Result]], done: int, to_go: int) -> Iterator[tuple[Run, Result]]:
    failures = 0
    with counting("run", done + to_go, done) as count:
        for run, result in ended:
            yield run, result
            if result.error:
                failures += 1
                if failures == 1:
                    _log.warning("A run has failed, and the sweep goes on: %s", result.error)
            count(f"{failures} failed" if failures else "")
