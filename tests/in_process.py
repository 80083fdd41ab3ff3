"""Commands without a process of their own, which would spend most of its time loading libraries."""

import io
import logging
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess

from kinesync.cli import main


def kinesync_here(*arguments, cwd=".", status=0):
    """Like `tests.support.kinesync`."""
    out, err, log = io.StringIO(), io.StringIO(), logging.getLogger("kinesync")
    handler, level = logging.StreamHandler(err), log.level
    log.addHandler(handler)
    try:
        with chdir(cwd), redirect_stdout(out), redirect_stderr(err):
            done = CompletedProcess(
                arguments, main(list(map(str, arguments))), out.getvalue(), err.getvalue()
            )
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
    assert done.returncode == status, done.stdout + done.stderr
    return done
