"""What the commands that serve a page themselves have in common."""

import signal
import threading
import time
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NoReturn

from kinesync import KinesyncError

from .access import LOOPBACK


def add_host_arguments(parser: ArgumentParser, usual_port: int) -> None:
    add = parser.add_argument
    add("--port", type=int, help=f"default: {usual_port}, or a free one if that is taken")
    add("--listen", default=LOOPBACK, metavar="ADDRESS", help="beyond loopback, with HTTPS and a token")
    add("--certificate", type=Path, metavar="PEM", help="your own, for HTTPS")
    add("--private-key", type=Path, metavar="PEM", help="its key")
    add("--no-browser", action="store_true", help="only print the page's address")


def check_host_arguments(options: Namespace) -> None:
    if not 0 <= (options.port or 0) <= 65535:
        raise KinesyncError(f"--port cannot be {options.port}. Choose from 0 to 65535.")
    if options.private_key and not options.certificate:
        raise KinesyncError("--private-key needs its --certificate. Give both, or neither.")


def until_interrupted() -> AbstractContextManager[None]:
    """Ctrl-C or SIGTERM ends the block, and is no failure."""
    for number in (signal.SIGINT, signal.SIGTERM):  # A script's background jobs start deaf to SIGINT.
        signal.signal(number, signal.default_int_handler)
    return suppress(KeyboardInterrupt)


def open_browser(url: str) -> None:
    # Some browsers keep the caller waiting until they close.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def wait() -> NoReturn:
    while True:
        time.sleep(3600)
