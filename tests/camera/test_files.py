"""Videos as motion files, and the folder of models."""

import struct
import zipfile

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the 'webcam' extra")
pytest.importorskip("ai_edge_litert", reason="needs the 'webcam' extra")

from kinesync import KinesyncError
from kinesync.body import Joint
from kinesync.formats import ReadOptions, read_motion
from kinesync.messages import Repetition
from kinesync.vision.models import POSE_DETECTOR, POSE_LANDMARKS, load_model
from kinesync.vision.video import Video
from kinesync.wiring.draft import Draft, find_wiring
from kinesync_modules.analysis.gestures.takes import gather
from tests.support import kinesync, recorded

BLANK = np.full((640, 360, 3), 150, np.uint8)


def shades(count):
    return [np.full((48, 64, 3), 2 * n, np.uint8) for n in range(count)]


def test_a_video_is_a_partner_whose_squats_count(film, squats, tmp_path):
    done = kinesync(
        "simulate", "fitness", "--partner", film("me.mp4", squats), "--record", tmp_path / "r.mcap"
    )
    counts = recorded(tmp_path / "r.mcap", "partner_analysis", Repetition)
    assert [(each.gesture, each.count) for each in counts] == [("squat", 1), ("squat", 2)]
    assert done.stderr == ""


def test_convert_takes_a_video_and_a_folder_of_models(film, squats, tmp_path):
    for name in (POSE_DETECTOR, POSE_LANDMARKS):
        (tmp_path / name).write_bytes(load_model(name))
    video = film("take.MOV", [BLANK, *squats[:3]])
    assert kinesync("convert", video, tmp_path / "take.csv", "--models", tmp_path).stderr == ""
    motion = read_motion(tmp_path / "take.csv")
    assert motion.times == pytest.approx([0, 0.2, 0.4, 0.6])
    assert np.isnan(motion.positions[0]).all() and np.isfinite(motion.positions[1:]).all()


def test_videos_are_takes_to_teach_with(film, squats, tmp_path):
    film("takes/squat/1.avi", squats[:3], codec="MJPG")
    [take] = gather([tmp_path / "takes"], ReadOptions(upper_body=True)).takes
    assert (take.label, len(take.motion)) == ("squat", 3)
    assert np.isnan(take.motion.positions[:, Joint.LEFT_FOOT]).all()
    done = kinesync("teach", tmp_path / "takes", "-o", tmp_path / "p", "--models", tmp_path / "no", status=2)
    assert "no such folder" in done.stderr


def test_a_phones_rotation_is_honoured(film, squats):
    path = film("phone.mp4", [np.ascontiguousarray(np.rot90(squats[0]))])
    content = bytearray(path.read_bytes())
    quarter_turn = (0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    struct.pack_into(">9i", content, content.index(b"tkhd") + 44, *quarter_turn)
    path.write_bytes(content)
    assert np.abs(Video(path).read().picture - squats[0].astype(float)).mean() < 6


def test_reading_skips_to_a_later_moment(film):
    video = Video(film("shades.avi", shades(100), rate=10, codec="MJPG"))
    for moment in (0.55, 7.05):
        frame = video.read(moment)
        assert frame.time == pytest.approx(moment, abs=0.11)
        assert frame.picture.mean() == pytest.approx(20 * frame.time, abs=1.5)
    assert video.read(60) is None


def test_a_video_that_states_no_length_is_measured(film):
    path = film("browser.mkv", shades(30), rate=10, codec="MJPG")
    content = bytearray(path.read_bytes())
    struct.pack_into(">d", content, content.index(b"\x44\x89\x88") + 3, 0)  # Matroska's Duration.
    path.write_bytes(content)
    assert Video(path).duration == pytest.approx(3)


def test_a_video_that_breaks_off_is_read_that_far_with_a_warning(film, caplog):
    path = film("cut.avi", shades(100), rate=10, codec="MJPG")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert 10 < len(list(Video(path))) < 60
    assert "may be damaged" in caplog.text


@pytest.mark.parametrize("damage", [lambda content: content[: len(content) // 2], lambda content: b"a\0text"])
def test_a_corrupt_video_gets_one_message(film, damage, capfd):
    path = film("broken.mp4", shades(20))
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(KinesyncError, match=r"broken\.mp4: this video cannot be decoded"):
        read_motion(path)
    assert capfd.readouterr().err == ""


def test_a_video_of_nobody_says_so_whatever_its_name(film, tmp_path):
    with pytest.raises(KinesyncError, match=r"wall\.3gp: nobody was found"):
        read_motion(film("wall.mp4", [BLANK] * 2).rename(tmp_path / "wall.3gp"))


def test_options_that_do_not_apply_are_refused(film, tmp_path):
    with pytest.raises(KinesyncError, match="'unit' does not apply to a video"):
        read_motion(film("take.mp4", shades(2)), ReadOptions(unit="cm"))
    (tmp_path / "take.csv").write_text("time,head_x,head_y,head_z\n0,0,1.6,0\n")
    with pytest.raises(KinesyncError, match="'mirrored' does not apply"):
        read_motion(tmp_path / "take.csv", ReadOptions(mirrored=True))


@pytest.mark.parametrize(("source", "use"), [("Webcam", "capture.webcam"), ("me.MKV", "capture.video")])
def test_partner_chooses_the_module(source, use):
    assert Draft(find_wiring("fitness"), partner=source).modules["partner"].use == use


@pytest.mark.parametrize(("source", "mend"), [("video", "Name the video"), ("browser", "stage's page")])
def test_partner_explains_the_kinds_that_need_more(source, mend):
    with pytest.raises(KinesyncError, match=mend):
        Draft(find_wiring("fitness"), partner=source)


def test_models_come_from_a_wheel_in_the_folder(models, tmp_path):
    with pytest.raises(KinesyncError, match=r"holds no pose_detection\.tflite.*pip download"):
        load_model(POSE_DETECTOR, tmp_path)
    with zipfile.ZipFile(tmp_path / "mediapipe-0.whl", "w") as wheel:
        wheel.writestr(f"mediapipe/modules/{POSE_DETECTOR}", load_model(POSE_DETECTOR))
    assert load_model(POSE_DETECTOR, tmp_path) == load_model(POSE_DETECTOR)
    with pytest.raises(KinesyncError, match=r"\.whl: holds no pose_landmark"):
        load_model(POSE_LANDMARKS, tmp_path)


def test_a_damaged_model_is_refused(models, tmp_path):
    (tmp_path / POSE_DETECTOR).write_bytes(load_model(POSE_DETECTOR)[:-1])
    with pytest.raises(KinesyncError, match="checksum"):
        load_model(POSE_DETECTOR, tmp_path)
