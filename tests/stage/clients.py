"""Talks to a stage as a page would, and starts real ones."""

import http.client
import json
import re
import ssl
import subprocess
from contextlib import closing, contextmanager

import pytest
from websockets.sync.client import connect

from tests.support import KINESYNC

JPEG = b"\xff\xd8"


def trusting(certificate):
    return ssl.create_default_context(cafile=certificate)


def get(stage, path, tls=None, **headers):
    """The response, with its content as `text`."""
    place = ("127.0.0.1", stage.server.port)
    kind, options = (
        (http.client.HTTPSConnection, {"context": tls}) if tls else (http.client.HTTPConnection, {})
    )
    with closing(kind(*place, timeout=30, **options)) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): v for name, v in headers.items()})
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
    return response


def live(stage, path="/live", tls=None, **options):
    address = f"{'wss' if tls else 'ws'}://127.0.0.1:{stage.server.port}{path}"
    return connect(address, ssl=tls, proxy=None, **options)


def ask(link, *requests):
    """The update that follows these requests."""
    for request in requests:
        link.send(json.dumps(request))
    link.send("")
    return json.loads(link.recv(timeout=30), parse_constant=pytest.fail)


@contextmanager
def serving(folder, *arguments, command=KINESYNC, **options):
    """Runs `kinesync run` or `play`, and gives its process, with the printed `link`."""
    whole = [*command, *map(str, arguments), "--no-browser"]
    with subprocess.Popen(whole, cwd=folder, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            process.link = next(
                found[0] for line in process.stdout if (found := re.search(r"https?://\S+", line))
            )
            yield process
        finally:
            process.terminate()
