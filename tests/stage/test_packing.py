"""A world's poses, packed by the server and read by the page's own code."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from kinesync.body.humanoid import PARENTS
from kinesync.messages import Skeleton
from tests.stage.clients import ask, live
from tests.stage.made_world import gallery, inhabitant

WEB = Path(__file__).parents[2] / "web"
READER = """
import { decodePose } from "./src/motion/pose";
const poses = JSON.parse(require("fs").readFileSync(0, "utf8")).map(decodePose);
const plain = ({ joints, rotations }) =>
  [Object.values(joints).map((each) => [...each]), Object.fromEntries(rotations)];
console.log(JSON.stringify(poses.map(plain)));
"""


@pytest.fixture
def as_the_page_reads(stage, tmp_path):
    esbuild = WEB / "node_modules/.bin/esbuild"
    if not (shutil.which("node") and esbuild.exists()):
        pytest.skip("needs Node, and 'npm ci' in web/")
    reader = tmp_path / "reader.cjs"
    command = [esbuild, "--bundle", "--platform=node", f"--outfile={reader}"]
    subprocess.run(command, cwd=WEB, input=READER.encode(), check=True, capture_output=True)

    def read(*skeletons):
        stage.show(gallery(), *skeletons, *(each for one in skeletons for each in inhabitant(one.body)))
        with live(stage) as link:
            poses = [body["pose"] for body in ask(link)["bodies"]]
        return poses, json.loads(subprocess.check_output(["node", reader], input=json.dumps(poses).encode()))

    return read


def skeleton(body, bones, rng):
    rotations = rng.normal(size=(len(bones), 4))
    rotations[:3] = np.array([[0, 0, 0, 1], [0, -1, 0, 0], [1, 0, 0, -1]])[: len(bones)]
    rotations /= np.linalg.norm(rotations, axis=1, keepdims=True)
    positions = rng.uniform(-300, 300, 45)
    return Skeleton(body=body, positions=positions, bones=bones, rotations=rotations.ravel())


def test_joints_arrive_exactly_and_each_bone_within_a_third_of_a_degree(as_the_page_reads):
    rng = np.random.default_rng(0)
    sent = [skeleton(f"{count:02}", rng.permutation(list(PARENTS))[:count], rng) for count in range(56)]
    poses, read = as_the_page_reads(*sent)
    assert len(json.dumps(poses[-1])) < 600
    for original, (joints, rotations) in zip(sent, read, strict=True):
        assert np.ravel(joints).tolist() == original.positions
        assert set(rotations) == set(original.bones)
        for bone, rotation in zip(original.bones, np.reshape(original.rotations, (-1, 4)), strict=True):
            assert abs(rotation @ rotations[bone]) > np.cos(np.radians(1 / 3) / 2)


def test_what_is_unseen_or_amiss_is_left_out_and_harms_no_other_body(as_the_page_reads):
    rng = np.random.default_rng(0)
    sent = unseen, unknown, spoilt, short, _ = [skeleton(body, ["hips", "head"], rng) for body in "abcde"]
    unseen.confidences[:] = [0] + [1] * 14
    unknown.bones[0], unknown.positions[0] = "tail", np.nan
    spoilt.rotations[0] = np.inf
    del short.rotations[-1], short.positions[-1]
    _, read = as_the_page_reads(*sent)
    assert [(len(joints), sorted(rotations)) for joints, rotations in read] == [
        (14, ["head", "hips"]),
        (14, ["head"]),
        (15, ["head"]),
        (14, ["hips"]),
        (15, ["head", "hips"]),
    ]
