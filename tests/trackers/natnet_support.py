"""What the OptiTrack tests share."""

import json
import socket
from contextlib import suppress

import numpy as np

from kinesync_modules.capture.trackers.optitrack.wire import Kind, unwrap

JOINT_NAMES = [
    *("Head", "Neck", "Chest", "LUArm", "LFArm", "LHand", "RUArm", "RFArm", "RHand"),
    *("LThigh", "LShin", "LFoot", "RThigh", "RShin", "RFoot"),
]


class Packets:
    """The files in the captures' folder."""

    def __init__(self, captures):
        self.folder = captures / "natnet"
        self.expected = json.loads((self.folder / "expected.json").read_text())
        places = self.expected["2.10_frame_skeleton.bin"]["world_positions_computed"]
        self.pose = np.array([places[name] for name in JOINT_NAMES])

    def __getitem__(self, name):
        return (self.folder / f"{name}.bin").read_bytes()

    def payload(self, name):
        return unwrap(self[name])[1]

    def traffic(self):
        rows = map(json.loads, (self.folder / "3.0_traffic.jsonl").read_text().splitlines())
        return [bytes.fromhex(row["hex"]) for row in rows if row["sender"] == "server"]


class Motive:
    """Answers with the given bytes, and sends the frame to whoever has connected, each time it serves."""

    def __init__(self, info, descriptions, frame, port=0):
        self.info, self.descriptions, self.frame = info, descriptions, frame
        self.heard, self.client = [], None
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", port))
        self.socket.setblocking(False)
        self.port = self.socket.getsockname()[1]
        # The captured servers name a multicast group, which only a test in a namespace may join.
        self.settings = {"port": self.port, "transport": "unicast"}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def serve(self):
        with suppress(BlockingIOError):
            while True:
                datagram, sender = self.socket.recvfrom(1000)
                self.heard.append(kind := unwrap(datagram)[0])
                if kind == Kind.CONNECT:
                    self.client = sender
                self.send({Kind.CONNECT: self.info, Kind.DESCRIBE: self.descriptions}.get(kind))
        self.send(self.frame)

    def send(self, datagram):
        if self.client and datagram is not None:
            self.socket.sendto(datagram, self.client)
