import csv

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.signal import savgol_filter
from scipy.spatial import ConvexHull

from kinesync.body import JOINTS, Joint, Motion, mirror, quaternions
from kinesync.formats import read_motion, write_motion
from kinesync_modules.analysis import FEATURE_NAMES, extract_features
from kinesync_modules.analysis.features.catalogue import FEATURES, mirror_image
from kinesync_modules.analysis.features.extractor import FeatureExtractor
from kinesync_modules.analysis.features.hull import hull_volume
from kinesync_modules.analysis.trail import Trail
from tests.support import ROOT, kinesync

# A figure with L = 0.5 + 0.5 + 0.5 = 1.5 m. Its left forearm points forward, and its right arm sideways.
FIGURE = np.array(
    [
        *((0, 1.7, 0), (0, 1.5, 0), (0, 1.25, 0)),
        *((0.2, 1.5, 0), (0.2, 1.2, 0), (0.2, 1.2, 0.3), (-0.2, 1.5, 0), (-0.5, 1.5, 0), (-0.8, 1.5, 0)),
        *((0.1, 1, 0), (0.1, 0.5, 0), (0.1, 0, 0), (-0.1, 1, 0), (-0.1, 0.5, 0), (-0.1, 0, 0)),
    ]
)
L = 1.5
UP = np.array([0.0, 1, 0])


def acted(act, seconds=6.0, rate=30):
    times = np.arange(round(seconds * rate) + 1) / rate
    positions = np.tile(FIGURE, (len(times), 1, 1))
    act(times, positions)
    return Motion(times, positions)


def named(motion, frame=150):
    return dict(zip(FEATURE_NAMES, extract_features(motion)[1][frame], strict=True))


def dance(times, positions):
    """Every joint on a smooth path of its own, while the whole body sways and turns."""
    rng = np.random.default_rng(0)
    hertz, phases = rng.uniform(0.4, 0.8, (15, 3)), rng.uniform(0, 6, (15, 3))
    positions += 0.08 * np.sin(2 * np.pi * hertz * times[:, None, None] + phases)
    positions[:] = quaternions.rotate(quaternions.about(UP, np.sin(times))[:, None], positions)


DANCE = acted(dance)
DANCED = extract_features(DANCE)[1]


def test_there_are_233_distinct_features_and_the_manual_has_each():
    assert len(set(FEATURE_NAMES)) == DANCED.shape[1] == 233
    manual = (ROOT / "docs/features.md").read_text("utf-8")
    rows = [line.split("|") for line in manual.splitlines() if line.startswith("| `")]
    documented = {name.strip(" `"): row[2].strip() for row in rows for name in row[1].split(",")}
    stand_ins = {"JOINT": JOINTS, "PART": ("left_arm", "right_arm", "left_leg", "right_leg", "body")}
    stand_ins |= {
        "SIDE": ("left", "right"),
        "AXIS": ("left", "up", "forward"),
        "PAIR": ("elbow", "hand", "knee", "foot"),
    }
    for word, values in stand_ins.items():
        documented = {
            name.replace(word, value): unit for name, unit in documented.items() for value in values
        }
    assert {f.name: documented.get(f.name) for f in FEATURES} == {f.name: f.unit for f in FEATURES}


def test_a_still_figure_has_its_known_geometry_and_no_effort():
    found = named(acted(lambda *_: None))
    expected = {
        "left_hand_position_left": 0.2 / L,
        "left_hand_position_up": 0.2 / L,
        "left_hand_position_forward": 0.3 / L,
        "left_elbow_bend": np.pi / 2,
        "right_elbow_bend": 0,
        "right_upper_arm_lift": np.pi / 2,
        "left_thigh_lift": 0,
        "feet_distance": 0.2 / L,
        "shape_width": 1 / L,
        "shape_height": 1.7 / L,
        "knee_posture_symmetry": 0,
        "left_leg_density": 1 / 3 / L,
        "com_offset_forward": 0.014 * 0.3 / L,
        "static_margin": 0.08 - 0.014 * 0.3 / L,
        "body_kinetic_energy": 0,
        "body_tempo": 0,
        "body_laban_space": 1,
        "head_fluidity": 0,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("axis", "feature"), [((1, 0, 0), "trunk_pitch"), ((0, 1, 0), "trunk_twist"), ((0, 0, -1), "trunk_roll")]
)
def test_the_trunk_leans_forward_twists_left_and_leans_left_by_positive_angles(axis, feature):
    def lean(_, positions):
        positions[:, :9] = (
            quaternions.rotate(quaternions.about(np.array(axis), 0.4), positions[:, :9] - UP) + UP
        )

    found = named(acted(lean))
    angles = {
        name: found[name] for name in ("trunk_pitch", "trunk_twist", "trunk_roll", "head_pitch", "head_roll")
    }
    assert angles == pytest.approx(dict.fromkeys(angles, 0) | {feature: 0.4}, abs=1e-6)


def test_a_circling_hand_has_the_closed_form_kinematics():
    radius, turning = 0.15 / L, 2 * np.pi

    def circle(times, positions):
        positions[:, Joint.LEFT_HAND, :2] += (
            radius * L * np.stack([np.cos(turning * times), np.sin(turning * times)], 1)
        )

    found = named(acted(circle))
    speed = radius * turning
    expected = {
        "left_hand_speed": speed,
        "left_hand_acceleration": speed * turning,
        "left_hand_jerk": speed * turning**2,
        "left_hand_curvature": np.log1p(1 / radius),
        "left_hand_amplitude": np.sqrt(8) * radius,
        "left_hand_fluidity": -np.log1p(turning**4),
        "left_arm_kinetic_energy": 0.014 * speed**2 / 2,
        "left_arm_laban_weight": 0.014 * speed**2 / 2,
        "left_arm_laban_time": 0.014 / 0.081 * speed * turning,
        "left_arm_tempo": 1,
        "left_arm_periodicity": 0.95,
        "energy_balance": 0.96,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=0.06)
    assert found["left_arm_laban_space"] < 0.15


def test_walking_is_cross_lateral_and_its_hands_alternate():
    def walk(times, positions):
        positions[:, :, 2] += 1.2 * times[:, None]
        swing = 0.3 * np.sin(2 * np.pi * times)[:, None]
        positions[:, [Joint.LEFT_HAND, Joint.RIGHT_FOOT], 2] += swing
        positions[:, [Joint.RIGHT_HAND, Joint.LEFT_FOOT], 2] -= swing

    found = named(acted(walk), frame=165)
    assert found["cross_lateral_coordination"] == pytest.approx(1, abs=0.01)
    assert found["hand_motion_symmetry"] == pytest.approx(-1, abs=0.01)
    assert found["com_velocity_forward"] == pytest.approx(found["head_speed"])


def test_turning_left_on_the_spot_is_a_positive_rate():
    def turn(times, positions):
        positions[:] = quaternions.rotate(quaternions.about(UP, 0.5 * times)[:, None], positions)

    assert named(acted(turn))["turning_rate"] == pytest.approx(0.5, abs=1e-3)


def test_derivatives_agree_with_scipy():
    jerk = savgol_filter(DANCE.positions[:, Joint.HEAD], 9, 3, deriv=3, delta=1 / 30, axis=0)
    ratios = np.linalg.norm(jerk, axis=1)[70:-5] / DANCED[70:-5, FEATURE_NAMES.index("head_jerk")]
    assert ratios == pytest.approx(ratios[0])
    assert ratios[0] == pytest.approx(L, rel=0.05)


@given(st.integers(0, 10**6), st.booleans())
def test_hull_volume_agrees_with_qhull(seed, symmetric):
    points = np.random.default_rng(seed).normal(size=(9, 3))
    if symmetric:
        points[2::2] = points[1::2] * (-1, 1, 1)
    assert hull_volume(points[None])[0] == pytest.approx(ConvexHull(points).volume, rel=1e-4)


@pytest.mark.parametrize("extents", [(1, 2, 3), (1, 2, 0), (1, 0, 0), (0, 0, 0)])
def test_hull_volume_of_a_box_with_flat_faces_and_a_point_inside(extents):
    corners = np.array([*np.ndindex(2, 2, 2), (0.5, 0.5, 0.5)]) * extents
    assert hull_volume(corners[None])[0] == pytest.approx(np.prod(extents), abs=1e-4)


@given(st.lists(st.sampled_from([1, 1, 1, 2, 31, 32, 33, 70]), min_size=1, max_size=60), st.integers(0, 4))
def test_a_trail_gives_every_window_once_and_never_changes_it(sizes, padding):
    rows = np.arange(2.0 * sum(sizes)).reshape(-1, 2)
    trail = Trail(5, padding)
    given_out = [trail.extend(block) for block in np.split(rows, np.cumsum(sizes)[:-1])]
    padded = [rows[0].tolist()] * padding + rows.tolist()
    assert np.concatenate(given_out).tolist() == [padded[at : at + 5] for at in range(len(padded) - 4)]


@given(st.floats(0.4, 2), st.floats(-4, 4), st.floats(-50, 50), st.floats(0, 2e9))
def test_size_place_facing_and_start_time_change_nothing(size, facing, place, start):
    positions = size * quaternions.rotate(quaternions.about(UP, facing), DANCE.positions) + (
        place,
        0.3,
        -place,
    )
    moved = extract_features(Motion(DANCE.times + start, positions))[1]
    differing = {
        n
        for n, a, b in zip(FEATURE_NAMES, moved.T, DANCED.T, strict=True)
        if not np.allclose(a, b, atol=1e-3)
    }
    assert differing <= {"dynamic_margin"}  # A taller pendulum really does fall more slowly.


@pytest.mark.parametrize(("rate", "tolerance"), [(120, 1e-6), (50, 0.03), (15, 0.2)])
def test_the_frame_rate_hardly_matters(rate, tolerance):
    errors = (extract_features(acted(dance, rate=rate))[1] - DANCED)[40:-10]
    relative = np.median(np.abs(errors), axis=0) / np.sqrt((DANCED[40:-10] ** 2).mean(axis=0))
    assert relative.max() < tolerance, FEATURE_NAMES[relative.argmax()]


def test_a_mirrored_body_swaps_left_and_right():
    mirrored = extract_features(Motion(DANCE.times, mirror(DANCE.positions)))[1]
    for name, values in zip(FEATURE_NAMES, DANCED.T, strict=True):
        image, sign = mirror_image(name)
        assert np.allclose(sign * mirrored[:, FEATURE_NAMES.index(image)], values, atol=1e-4), name


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_live_and_offline_agree_however_the_samples_are_split(seed):
    rng = np.random.default_rng(seed)
    times = np.cumsum(rng.choice([0.008, 0.03, 0.04, 0.2, 0.7], len(DANCE), p=[0.3, 0.3, 0.36, 0.03, 0.01]))
    positions = np.where(rng.random((len(DANCE), 15, 1)) < 0.002, np.nan, DANCE.positions)
    extractor, cuts = FeatureExtractor(), np.flatnonzero(rng.random(len(times)) < 0.7)
    pieces = zip(np.split(times, cuts), np.split(positions, cuts), strict=True)
    live = [block for piece in pieces for block in extractor.push(*piece)] + extractor.finish()
    offline = extract_features(Motion(times, positions))[1]
    np.testing.assert_allclose(np.concatenate([block.values for block in live]), offline, atol=1e-5)


@pytest.mark.parametrize("joint", Joint)
def test_an_unseen_joint_blanks_what_needs_it_and_disturbs_nothing_else(joint):
    positions = DANCE.positions.copy()
    positions[70:75, joint] = np.nan
    values = extract_features(Motion(DANCE.times, positions))[1]
    blank = np.isnan(values)
    assert blank[72, FEATURE_NAMES.index(f"{JOINTS[joint]}_speed")]
    assert not blank[72, FEATURE_NAMES.index(f"{JOINTS[joint - 1]}_speed")]
    np.testing.assert_allclose(values[~blank], DANCED[~blank], atol=1e-5)


def test_the_command_gives_finite_lively_features_of_a_real_take(data, tmp_path):
    take = data / "exercise/cmu_86_01_jump_punch_kick.csv"
    kinesync("features", take, "-o", tmp_path / "out.csv")
    header, *rows = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    table = np.array(rows, dtype=float)
    assert header == ["time", *FEATURE_NAMES]
    assert table[:, 0] == pytest.approx(read_motion(take).times, abs=0.002)
    assert np.isfinite(table).all()
    assert (table.std(axis=0) > 0).all()


def test_the_command_leaves_missing_features_empty(tmp_path):
    positions = DANCE.positions.copy()
    positions[:, [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]] = np.nan
    write_motion(Motion(DANCE.times, positions), tmp_path / "seated.csv")
    kinesync("features", "seated.csv", "-o", "out.csv", cwd=tmp_path)
    row = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))[100]
    assert row["left_foot_speed"] == row["com_height"] == ""
    assert float(row["left_hand_speed"]) > 0
