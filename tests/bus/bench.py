"""A source and its readers on real sockets, stepped by hand on a clock that stands still."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import zmq

from kinesync.body import to_skeleton
from kinesync.bus.bookmarks import open_bookmarks, open_own_bookmark
from kinesync.bus.directory import Directory
from kinesync.bus.inbox import Inbox
from kinesync.bus.layout import Layout
from kinesync.bus.outlet import Outlet
from kinesync.bus.peer import Peer
from kinesync.bus.subscription import Subscription
from kinesync.messages import MESSAGE_TYPES, Generic
from kinesync.v1.control_pb2 import Status
from tests.support import wait_until


class StillClock:
    name = "still"

    def __init__(self):
        self.time = 100.0

    def now(self):
        return self.time


def pose(body="a"):
    return to_skeleton(np.zeros((15, 3)), body)


def numbered(number, padding=0):
    return Generic(text="." * padding, values=[number])


def numbers(messages):
    return [int(m.values[0]) for m in messages if isinstance(m, Generic)]


class Bench(ExitStack):
    """The wiring names one reader, `wired`."""

    def __init__(self, folder):
        super().__init__()
        self.context, self.clock = zmq.Context(), StillClock()
        self.callback(self.context.destroy, linger=0)
        self.directory = Directory(Path(folder), Layout(Path("platform.yaml")))
        self.outlet = None
        self.restart()

    def restart(self):
        """As after a kill: what the source had not sent is gone, and it comes back on another port."""
        dead = self.outlet
        self.bookmark, self.sequences = (
            open_own_bookmark(self.directory.file("source", "published")),
            Counter(),
        )
        self.outlet = Outlet(self.context, "source", self.clock, {"wired": False}, self.bookmark)
        self.address = self.outlet.bind()
        self.directory.announce("source", self.address)
        if dead:
            dead.socket.close()

    def publish(self, *messages):
        for message in messages:
            self.sequences[type(message)] += 1
            message.envelope.source, message.envelope.sent = "source", self.clock.time
            message.envelope.sequence = self.sequences[type(message)]
            self.outlet.publish(message, message.SerializeToString())

    def serve(self):
        while self.outlet.socket.poll(0):
            self.outlet.serve(lambda _: Status(module="source"))
        self.outlet.flush()

    def reader(self, name="wired", types=tuple(MESSAGE_TYPES), **options):
        reader = Reader(self, name, types, **options)
        reader.sync()
        return reader


class Reader:
    def __init__(self, bench, name, types, **options):
        self.bench, self.inbox = bench, Inbox()
        bookmark = open_bookmarks(bench.directory.file(name, "bookmarks"), name, {"source": types})["source"]
        self.peer = Peer(bench.context, bench.directory, "source")
        self.subscription = Subscription(
            self.peer, name, types, self.inbox, bench.clock, bookmark=bookmark, **options
        )
        self.losses = self.subscription.losses

    def sync(self):
        """Go on until the source has nothing more to send, and all that it sent is in the inbox."""
        self.bench.clock.time += 1e-6

        def is_level():
            self.subscription.renew()
            self.bench.outlet.socket.poll(5)
            self.bench.serve()
            while self.peer.socket.poll(1) and not self.subscription._is_full:
                self.subscription.collect()
            welcome = self.subscription._welcome
            is_current = welcome and welcome.asked == self.bench.clock.time
            return self.subscription._is_full or (is_current and not (welcome.pending or welcome.holding))

        wait_until(is_level)

    def take(self, most=10**9):
        taken = []
        while self.inbox and len(taken) < most:
            self.inbox.hand_over(taken.append, self.bench.clock.time)
        return taken

    def read_all(self):
        taken = []
        while True:
            self.sync()
            if not self.inbox:
                return taken
            taken += self.take()
            self.subscription.collect()

    def break_link(self):
        """What is on its way is gone."""
        self.peer._dial(self.bench.address)
