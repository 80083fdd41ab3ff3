"""A little Motive."""

import socket
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace

import numpy as np

from kinesync.body import quaternions
from kinesync.body.humanoid import parent_among
from kinesync.body.joints import Array
from kinesync.udp import Address, Listener

from ..bones import Bones
from ..command import port
from ..stand_in import StandIn, Take
from .decoder import DataFrame, Placed
from .descriptions import BodyDescription, Descriptions, SkeletonDescription
from .encoder import encode_descriptions, encode_frame, encode_server_info
from .settings import is_group
from .wire import COMMAND_PORT, DATA_PORT, GROUP, Kind, ServerInfo, Version, packet, parse_version

_BACK = {"hips": "Hip", "spine": "Ab", "chest": "Spine2", "upperChest": "Chest"}
_ARM = {"Shoulder": "Shoulder", "UpperArm": "UArm", "LowerArm": "FArm", "Hand": "Hand"}
_LEG = {"UpperLeg": "Thigh", "LowerLeg": "Shin", "Foot": "Foot", "Toes": "Toe"}
_LIMBS = {
    side + bone: side[0].upper() + name
    for limb in (_ARM, _LEG)
    for side in ("left", "right")
    for bone, name in limb.items()
}
_NAMES = _BACK | {"neck": "Neck", "head": "Head"} | _LIMBS
_PARENTS = [list(_NAMES).index(parent_among(bone, _NAMES)) for bone in list(_NAMES)[1:]]
_ACTOR, _ACTOR_ID = "Actor", 1
_TICKS_PER_SECOND = 10_000_000
_MOST_CLIENTS = 32
_FORGET_AFTER = 10.0


class Sender(StandIn):
    """OptiTrack's Motive: a NatNet server with one skeleton.

    It waits for clients, so --host and --port are its own address and command port.
    """

    port = COMMAND_PORT

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--natnet", type=_version, default="4.1", metavar="VERSION", help="2.5 to 4.2; default: 4.1")
        add("--coordinates", choices=("global", "local"), default="global", help="default: %(default)s")
        add("--multicast", action="store_true", help="send frames to a group, instead of to each client")
        add("--group", type=_group, default=GROUP, help="for --multicast; default: %(default)s")
        add(
            "--data-port", type=port, default=DATA_PORT, metavar="PORT", help="likewise; default: %(default)s"
        )

    def __init__(self, take: Take, options: Namespace) -> None:
        self._take, self._version, self._is_local = take, options.natnet, options.coordinates == "local"
        self._listener = Listener(options.host, options.port)
        self._group: Address | None = (options.group, options.data_port) if options.multicast else None
        if self._group:
            card = socket.inet_aton(self._listener.socket.getsockname()[0])
            self._listener.socket.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, card)
        info = ServerInfo(
            "Kinesync",
            (),
            self._version,
            _TICKS_PER_SECOND,
            options.data_port,
            options.multicast,
            options.group,
        )
        self._replies: dict[int, bytes] = {
            Kind.CONNECT: encode_server_info(info),
            Kind.DESCRIBE: encode_descriptions(_describe(take.first_bones), self._version),
        }
        self._clients: dict[Address, float] = {}
        self._sent = 0
        how = "multicast to {}:{}".format(*self._group) if self._group else "unicast"
        self.description = "Serving NatNet {}.{} at {}:{}, by {}".format(
            *self._version, options.host, options.port, how
        )

    def send(self, frame: int, seconds: float) -> None:
        self.wait(0)  # A sender that has fallen behind is never told to wait.
        skeletons = {_ACTOR_ID: self._placed(bones)} if (bones := self._take.bones(frame)) else {}
        ticks = (round(seconds * _TICKS_PER_SECOND),) * 3
        data = DataFrame(self._sent, 0, [], skeletons, timestamp=seconds, ticks=ticks)
        datagram = encode_frame(data, self._version)
        for address in [self._group] if self._group else self._clients:
            self._send(datagram, address)
        self._sent += 1

    def wait(self, seconds: float) -> None:
        requests, now = self._listener.receive(seconds), time.monotonic()
        self._clients = {client: at for client, at in self._clients.items() if now - at < _FORGET_AFTER}
        for datagram, client in requests:
            # Clients differ on what the rest of a request should hold.
            kind = int.from_bytes(datagram[:2], "little")
            if kind == Kind.DISCONNECT:
                self._clients.pop(client, None)
                continue
            if client in self._clients or (kind == Kind.CONNECT and len(self._clients) < _MOST_CLIENTS):
                self._clients[client] = now
            if kind not in (Kind.KEEP_ALIVE, Kind.NOT_UNDERSTOOD):
                self._send(self._replies.get(kind, packet(Kind.NOT_UNDERSTOOD)), client)

    def close(self) -> None:
        self._listener.close()

    def _placed(self, bones: Bones) -> list[Placed]:
        origins, turns = _arrays(bones, self._is_local)
        return [
            Placed(_ACTOR_ID << 16 | number, origin, turn, True)
            for number, (origin, turn) in enumerate(
                zip(origins.tolist(), turns.tolist(), strict=True), start=1
            )
        ]

    def _send(self, datagram: bytes, address: Address) -> None:
        failure = ""
        try:
            self._listener.socket.sendto(datagram, address)
        except OSError as error:
            failure = "Cannot send to {}:{}: {}.".format(*address, error.strerror)
        if address == self._group:  # A client that has gone is no failure of a server's.
            self.failure = failure


def _arrays(bones: Bones, is_local: bool) -> tuple[Array, Array]:
    origins, turns = (np.array([bones[name][part] for name in _NAMES]) for part in (0, 1))
    if is_local:
        undo = quaternions.inverse(turns[_PARENTS])
        origins[1:] = quaternions.rotate(undo, origins[1:] - origins[_PARENTS])
        turns[1:] = quaternions.multiply(undo, turns[1:])
    return origins, turns


def _describe(bones: Bones) -> Descriptions:
    offsets, _ = _arrays(bones, is_local=True)
    offsets[0] *= (0, 1, 0)
    rows = zip(_NAMES.values(), [-1, *_PARENTS], offsets.tolist(), strict=True)
    described = tuple(
        BodyDescription(f"{_ACTOR}_{name}", place + 1, parent + 1, offset)
        for place, (name, parent, offset) in enumerate(rows)
    )
    return Descriptions(skeletons=[SkeletonDescription(_ACTOR, _ACTOR_ID, described)])


def _version(text: str) -> Version:
    try:
        return parse_version(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _group(text: str) -> str:
    if not is_group(text):
        raise ArgumentTypeError(f"'{text}' is not a multicast address, such as {GROUP}")
    return text
