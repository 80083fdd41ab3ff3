"""How far a sweep has come."""

import logging
import time
from collections.abc import Iterable, Iterator

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from .grid import Run
from .job import Result

_LOG_EVERY = 30.0

_log = logging.getLogger(__name__)


def with_progress(ended: Iterable[tuple[Run, Result]], done: int, to_go: int) -> Iterator[tuple[Run, Result]]:
    """A bar on a terminal. A log file gets a line now and then."""
    total, failures, next_line = done + to_go, 0, 0.0
    with (
        tqdm(total=total, initial=done, unit="run", smoothing=0.05, disable=None) as bar,
        logging_redirect_tqdm(),
    ):
        for count, (run, result) in enumerate(ended, done + 1):
            yield run, result
            if result.error:
                failures += 1
                bar.set_postfix(failed=failures, refresh=False)
                if failures == 1:
                    _log.warning("A run has failed, and the sweep goes on: %s", result.error)
            bar.update()
            if bar.disable and (time.monotonic() > next_line or count == total):
                _log.info("%d of %d runs", count, total)
                next_line = time.monotonic() + _LOG_EVERY
