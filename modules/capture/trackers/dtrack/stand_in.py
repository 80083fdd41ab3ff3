"""`kinesync stand-in dtrack`."""

import itertools
import time
from argparse import ArgumentParser, Namespace

import numpy as np

from kinesync import udp
from kinesync.body import quaternions

from ..bones import Bones
from ..room import upright_points
from ..stand_in import StandIn, Take
from .protocol import DAY, PORT

_LIMBS = ("Shoulder", "UpperArm", "LowerArm", "Hand", None, "UpperLeg", "LowerLeg", "Foot")
_MODEL = (
    *("hips", "spine", "chest", "head"),
    *(side + bone if bone else "hips" for bone in _LIMBS for side in ("left", "right")),
)
_BODIES = ("head", "leftHand", "rightHand", "leftFoot", "rightFoot")
_TARGET = "[%d 1.000][" + " ".join(["%.3f"] * 6) + "][" + " ".join(["%.6f"] * 9) + "]"


class Sender(StandIn):
    """ART's DTrack: a human model, and five plain bodies.

    Body 0 is the head, 1 and 2 are the left and right hand, and 3 and 4 the left and right foot.
    """

    port = PORT

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--send-up",
            choices=("y", "z"),
            default="z",
            help="the axis that points up in what is sent; default: z",
        )

    def __init__(self, take: Take, options: Namespace) -> None:
        self._take = take
        self._to_room = upright_points(np.eye(3), options.send_up, "m")
        self._sender = udp.Sender(options.host, options.port)
        self._counter, self._began = itertools.count(), time.time()
        self.description = f"Sending to {options.host}:{options.port}"

    def send(self, frame: int, seconds: float) -> None:
        lines = [f"fr {next(self._counter)}", f"ts {(self._began + seconds) % DAY:.6f}"]
        if bones := self._take.bones(frame):
            lines += [
                f"6d {len(_BODIES)} {self._targets(bones, _BODIES)}",
                f"6dj 1 1 [0 {len(_MODEL)}]{self._targets(bones, _MODEL)}",
            ]
        else:
            lines += ["6d 0", "6dj 1 0"]
        self._sender.send("".join(f"{line}\r\n" for line in lines).encode())
        self.failure = self._sender.failure

    def close(self) -> None:
        self._sender.close()

    def _targets(self, bones: Bones, names: tuple[str, ...]) -> str:
        origins, turns = (np.array([bones[name][part] for name in names]) for part in (0, 1))
        matrices = self._to_room @ quaternions.to_matrix(turns) @ self._to_room.T
        angles = (  # Of Rx Ry Rz.
            np.arctan2(-matrices[:, 1, 2], matrices[:, 2, 2]),
            np.arcsin(matrices[:, 0, 2].clip(-1, 1)),
            np.arctan2(-matrices[:, 0, 1], matrices[:, 0, 0]),
        )
        columns = matrices.swapaxes(1, 2).reshape(-1, 9)
        rows = np.column_stack([1000 * origins @ self._to_room.T, *np.degrees(angles), columns])
        return " ".join(_TARGET % (id, *row) for id, row in enumerate(rows.tolist()))
