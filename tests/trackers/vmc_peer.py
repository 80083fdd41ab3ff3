"""The other end of a VMC link, made of python-osc and plain arithmetic, and none of our code."""

import select
from contextlib import closing, contextmanager

import numpy as np
from pythonosc.dispatcher import Dispatcher
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import OscMessageBuilder
from pythonosc.osc_server import BlockingOSCUDPServer

BONE = "/VMC/Ext/Bone/Pos"
JOINT_NAMES = ["Head", "Neck", "Chest"] + [
    side + part
    for limb in (("UpperArm", "LowerArm", "Hand"), ("UpperLeg", "LowerLeg", "Foot"))
    for side in ("Left", "Right")
    for part in limb
]
_CHAINS = [["Hips", "Spine", "Chest", "UpperChest", "Neck", "Head"]] + [
    trunk + [side + part for part in limb]
    for side in ("Left", "Right")
    for trunk, limb in (
        (["Hips", "Spine", "Chest", "UpperChest"], ("Shoulder", "UpperArm", "LowerArm", "Hand")),
        (["Hips"], ("UpperLeg", "LowerLeg", "Foot")),
    )
]


def message(address, *arguments):
    builder = OscMessageBuilder(address)
    for argument in arguments:
        builder.add_arg(argument)
    return builder.build()


def bundle(messages):
    builder = OscBundleBuilder(IMMEDIATELY)
    for each in messages:
        builder.add_content(message(*each))
    return builder.build().dgram


class Engine(BlockingOSCUDPServer):
    def __init__(self):
        self.messages, self.sizes, dispatcher = [], [], Dispatcher()
        dispatcher.set_default_handler(lambda *parts: self.messages.append(parts))
        super().__init__(("127.0.0.1", 0), dispatcher)
        self.port = self.server_address[1]

    def process_request(self, request, address):
        self.sizes.append(len(request[0]))
        super().process_request(request, address)

    def frame(self):
        """The messages that have come since the last call. Loopback delivers at once."""
        self.messages = []
        while select.select([self], [], [], 0)[0]:
            self.handle_request()
        return self.messages


@contextmanager
def engine():
    with closing((made := Engine()).socket):
        yield made


def bones(messages):
    return {parts[1]: np.array(parts[2:]) for parts in messages if parts[0].endswith("/Pos")}


def weights(messages):
    return {parts[1]: parts[2] for parts in messages if parts[0] == "/VMC/Ext/Blend/Val"}


def matrix(quaternion):
    """Unity's formula is the usual one: handedness is in the axes alone."""
    x, y, z, w = quaternion
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def posed(sent, offsets=None):
    """Each bone's place and axes in Unity's world. With `offsets`, only the hips' position is used."""
    world = {}
    for chain in _CHAINS:
        place, axes = sent["root"][:3], matrix(sent["root"][3:])
        for name in filter(sent.__contains__, chain):
            place = place + axes @ (offsets[name] if offsets and name != "Hips" else sent[name][:3])
            axes = axes @ matrix(sent[name][3:])
            world[name] = place, axes
    return world


def joints(world):
    """In the order and the right-handed axes of a skeleton."""
    return np.array([world[name][0] for name in JOINT_NAMES]) * (-1, 1, 1)
