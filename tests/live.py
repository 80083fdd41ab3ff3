"""Real `kinesync run` processes. Use the fixture `launch`."""

import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil
import pytest

from kinesync.bus.directory import directory_of
from kinesync.bus.monitor import Monitor
from kinesync.cli.live import find_running
from tests.support import wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


class Run:
    """A launcher, with both of its outputs gathered in `log`."""

    def __init__(self, command, folder):
        self.folder, self.log = folder, ""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        self.process = subprocess.Popen(list(map(str, command)), cwd=folder, start_new_session=True, **pipes)
        self._reader = threading.Thread(target=self._gather)
        self._reader.start()

    def _gather(self):
        for line in self.process.stdout:
            self.log += line

    def says(self, text, times=1):
        wait_until(lambda: self.log.count(text) >= times or not self._reader.is_alive())
        assert self.log.count(text) >= times, self.log
        return self

    def running(self):
        return self.says("Running")

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def module(self, name):
        for process in self.family():
            with suppress(psutil.NoSuchProcess):  # Another module may just have been killed.
                if process.cmdline()[-1:] == [name]:
                    return process
        raise AssertionError(f"'{name}' has no process")

    def status(self, name):
        with Monitor(directory_of(find_running(str(self.folder)))) as monitor:
            return monitor.survey([name], patience=60)[0]

    def finish(self):
        """Its exit status."""
        self._reader.join(60)
        return self.process.wait(60)

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.finish() == 0, self.log
        return self.log

    def kill(self):
        self.process.kill()
        self.finish()
        self.process.stdout.close()


def are_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))
