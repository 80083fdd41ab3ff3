"""`kinesync reactive generate`, with the shipped model."""

from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings

from kinesync import KinesyncError
from kinesync.body import Joint, Motion
from kinesync.formats import read_motion, write_motion
from kinesync_modules.decision.reactive.figure import own_frame
from kinesync_modules.decision.reactive.model import FORMAT_KEY, Model
from tests.in_process import kinesync_here
from tests.reactive.support import SHIPPED, apart, needs_training, waving
from tests.support import damaged


@pytest.fixture
def generate(tmp_path):
    names = count()

    def run(motion, *options):
        if isinstance(motion, Motion):
            write_motion(motion, motion := tmp_path / f"{next(names)}.csv")
        output = tmp_path / f"{next(names)}.csv"
        kinesync_here("reactive", "generate", motion, "-o", output, *options)
        return read_motion(output)

    return run


@pytest.fixture
def refusal(tmp_path):
    write_motion(waving(0, 1), tmp_path / "in.csv")

    def run(*options, motion="in.csv", output="out.csv"):
        return kinesync_here(
            "reactive", "generate", motion, "-o", output, *options, cwd=tmp_path, status=2
        ).stderr

    return run


@pytest.mark.parametrize("options", [["--mean"], ["--seed", 3]])
def test_no_frame_depends_on_a_later_one(generate, options):
    motion = waving(0)
    changed = motion.positions.copy()
    changed[70:] = 1.2 * waving(1).positions[70:]
    whole = generate(motion, *options).positions
    other = generate(Motion(motion.times, changed), *options).positions
    assert np.array_equal(whole[:70], other[:70])
    assert not np.array_equal(whole[70], other[70])
    assert np.array_equal(whole[:20], generate(Motion(motion.times[:20], changed[:20]), *options).positions)


def test_the_mean_output_forgets_what_is_over_32_frames_old(generate):
    motion = waving(0)
    changed = np.concatenate([waving(1).positions[:40], motion.positions[40:]])
    one, other = (generate(each, "--mean").positions for each in (motion, Motion(motion.times, changed)))
    assert abs(one[71:] - other[71:]).max() < 5e-5 < abs(one[60] - other[60]).max()


def test_two_seeds_differ_visibly_and_smoothly_and_one_repeats(generate):
    still = Motion(np.arange(300) / 30, np.tile(waving(0).positions[:1], (300, 1, 1)))
    one, again, other = (generate(still, "--seed", seed).positions for seed in (1, 1, 2))
    assert np.array_equal(one, again)
    hands = [Joint.LEFT_HAND, Joint.RIGHT_HAND]
    assert np.linalg.norm((one - other)[:, hands], axis=-1).mean() > 0.08
    assert np.linalg.norm(np.diff(one, 2, axis=0), axis=-1).max() * 30**2 < 6


def test_the_answer_has_the_partners_times_and_size(generate):
    motion = waving(0, rate=50)
    child = Motion(motion.times, 0.7 * motion.positions)
    answer = generate(child, "--mean")
    np.testing.assert_allclose(answer.times, child.times, atol=1e-6)
    for a, b in ((Joint.LEFT_ELBOW, Joint.LEFT_HAND), (Joint.NECK, Joint.TORSO)):
        lengths = [
            np.linalg.norm(each.positions[:, a] - each.positions[:, b], axis=1) for each in (answer, child)
        ]
        np.testing.assert_allclose(*lengths, atol=1e-4)


def test_unseen_joints_and_frames_still_get_a_whole_answer(generate):
    motion = waving(0)
    positions = motion.positions.copy()
    positions[:, Joint.LEFT_HIP :] = positions[20:60, Joint.RIGHT_HAND] = positions[80:100] = np.nan
    answer = generate(Motion(motion.times, positions), "--mean").positions
    assert np.isfinite(answer).all()
    assert apart(answer[60:79], answer[61:80]) > 0.001, "it still answers the arms"


def test_positions_alone_give_nearly_the_answer_of_a_bvh(generate, data):
    """The shipped model has seen this take, so its error here shows only that it is the trained one."""
    take = data / "dyads/cmu-salsa/take10"
    real = own_frame(read_motion(take / "b.bvh").positions)
    sources = take / "a.bvh", read_motion(take / "a.bvh")
    from_bvh, from_csv = (apart(own_frame(generate(each, "--mean").positions), real) for each in sources)
    assert from_bvh < 0.8 * apart(real.mean(axis=0, keepdims=True), real)
    assert from_csv < 1.05 * from_bvh


def test_nothing_is_overwritten_unasked(refusal, tmp_path):
    (tmp_path / "out.csv").write_text("mine")
    assert "--force" in refusal()
    assert "also an input" in refusal("--force", output="in.csv")
    assert (tmp_path / "out.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--model", "in.csv"], "in.csv: this is not an ONNX model"),
        (["--model", "none.onnx"], "no such file"),
        (["--seed", -1], "--seed cannot be negative"),
        (["--variety", "nan"], "--variety must be"),
    ],
)
def test_a_bad_option_is_explained(refusal, options, cause):
    assert cause in refusal(*options)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "time,head_yaw,head_pich\n0,1,2\n",
            "line 1: there is no channel 'head_pich'. Did you mean 'head_pitch'?",
        ),
        ("head_yaw,eye_x\n0,1\n", "line 1: the column 'time' is missing"),
        ("time,head_yaw\n0,1\n0,2\n", "line 3: this row's time is not after the last"),
        ("time,head_yaw\n0,left\n", "line 2: 'head_yaw' is 'left'"),
        ("time,head_yaw\n0,inf\n", "line 2: an angle is beyond"),
        ("time,head_yaw\n", "no frames"),
    ],
)
def test_a_bad_angle_csv_is_explained(refusal, tmp_path, text, cause):
    (tmp_path / "angles.csv").write_text(text)
    assert cause in refusal(motion="angles.csv")


def test_a_later_format_asks_for_an_upgrade(refusal, tmp_path):
    entry = FORMAT_KEY.encode() + b"\x12\x01"
    (tmp_path / "new.onnx").write_bytes(SHIPPED.read_bytes().replace(entry + b"1", entry + b"2"))
    assert "has format 2, not 1. Upgrade" in refusal("--model", "new.onnx")


@needs_training
@pytest.mark.parametrize(
    ("partner", "answer", "cause"),
    [
        (
            (1, 20, 16),
            (1, 35),
            "takes (1, 20, 16) and (1, 10), but a reactive model takes (1, 35, 32) and (1, 10)",
        ),
        ((1, 35, 32), (1, 7), "gives (1, 7), but a reactive model gives (1, 35)"),
        ((1, 35, 32), (1, 35), "has the right shapes, but is no model of ours"),
    ],
)
def test_a_wrong_shape_is_refused_with_both_shapes(refusal, tmp_path, partner, answer, cause):
    from onnx import TensorProto, helper, numpy_helper

    shapes = {"partner": partner, "latent": (1, 10), "answer": answer}
    *inputs, output = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, shapes[name]) for name in shapes
    )
    weights = numpy_helper.from_array(np.zeros((10, answer[1]), np.float32), "weights")
    nodes = [helper.make_node("MatMul", ["latent", "weights"], ["answer"])]
    graph = helper.make_graph(nodes, "other", inputs, [output], [weights])
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 18)])
    (tmp_path / "other.onnx").write_bytes(model.SerializeToString())
    assert cause in refusal("--model", "other.onnx")


@settings(max_examples=15)
@given(damaged(SHIPPED.read_bytes()))
def test_a_damaged_model_works_or_is_refused(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "damaged.onnx"
    path.write_bytes(content)
    try:
        assert Model(path).answer(np.zeros((51, 32), np.float32), np.zeros(10)).shape == (35,)
    except KinesyncError as error:
        assert error.file == path
