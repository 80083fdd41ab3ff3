import shutil
import struct
import zlib

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.messages import Input, Presence, Slide, SlideImage
from kinesync.testing import Harness
from kinesync_modules.world.slides import SlidesWorld
from tests.support import ROOT

BUILT_IN = ROOT / "scenarios/audience/slides"
PNG = (BUILT_IN / "1-title.png").read_bytes()


def showing(folder, files=None):
    for name, content in (files or {}).items():
        (folder / name).write_bytes(content)
    return Harness(SlidesWorld, {"folder": str(folder)})


def turn(harness, *ways, body=""):
    for way in ways:
        harness.send("controls", Input(body=body, control=f"slide.{way}"))
    return harness.published(Slide)[-1].number


def png_of_width(width):
    header = b"IHDR" + struct.pack(">I", width) + PNG[20:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def test_images_come_in_natural_order_and_other_files_are_passed_over(tmp_path):
    names = ["slide1.png", "Slide2.PNG", "slide2b.png", "SLIDE10.Png"]
    others = {"notes.txt": b"", "talk.pdf": b"%PDF", "._Slide2.PNG": b"\0"}
    harness = showing(tmp_path, {name: PNG + name.encode() for name in names} | others)
    turn(harness, *["next"] * 3)
    assert [(each.number, each.count, each.name) for each in harness.published(Slide)] == [
        (number, 4, name) for number, name in enumerate(names, 1)
    ]
    assert [each.image.removeprefix(PNG).decode() for each in harness.published(SlideImage)] == names


def test_slides_wrap_round_for_a_simulated_speaker_and_start_again_for_a_person():
    harness = showing(BUILT_IN)
    harness.send("controls", Presence(body="sim", kind=Presence.KIND_SIMULATED, status=Presence.STATUS_HERE))
    assert turn(harness, *["next"] * 7, body="sim") == 3
    harness.send("controls", Presence(body="sim", status=Presence.STATUS_GONE))
    assert turn(harness) == turn(harness, "previous") == 1
    assert turn(harness, *["next"] * 9) == 5
    assert turn(harness, "previous", "sideways") == 4


def test_a_new_talk_starts_at_the_first_slide():
    harness = showing(ROOT / "scenarios/audience/slides")
    turn(harness, "next", "next")
    harness.send("controls", Input(control="lecture.start"))
    assert [slide.number for slide in harness.published(Slide)] == [1, 2, 3, 1]


def test_a_folder_may_have_a_number_for_a_name_and_its_parent_points_to_it(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "scenarios/audience/slides", tmp_path / "2024")
    monkeypatch.chdir(tmp_path)
    assert Harness(SlidesWorld, {"folder": 2024}).published(Slide)[0].count == 5
    with pytest.raises(KinesyncError, match=r"Did you mean '.*2024'"):
        showing(tmp_path)


def test_a_restart_keeps_the_place():
    harness = showing(BUILT_IN)
    turn(harness, "next", "next")
    harness.module.setup()
    harness.module.start()
    harness.send("controls", Presence(body="sim", kind=Presence.KIND_SIMULATED, status=Presence.STATUS_GONE))
    assert [each.number for each in harness.published(Slide)] == [1, 2, 3, 3]


def test_an_image_that_goes_missing_is_blank_and_reported(tmp_path):
    harness = showing(tmp_path, {"1.png": PNG, "2.png": PNG})
    (tmp_path / "2.png").unlink()
    assert turn(harness, "next") == 2
    assert harness.published(SlideImage)[-1].image == b""
    assert "2.png" in harness.module.problem
    turn(harness, "previous")
    assert not harness.module.problem


@pytest.mark.parametrize("named", ["", "Talk.PPTX", "talk.pdf"])
def test_a_presentation_or_a_folder_without_images_is_told_how_to_export(tmp_path, named):
    (tmp_path / (named or "talk.pdf")).write_bytes(b"%PDF")
    with pytest.raises(KinesyncError, match="Export the slides as PNG or JPEG"):
        showing(tmp_path / named)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (PNG[:-20], "damaged"),
        (PNG[:500] + b"????" + PNG[504:], "damaged"),
        (PNG + bytes(6_000_000), "over the limit of 6 MB"),
        (png_of_width(20000), "20000 pixels"),
    ],
    ids=["empty", "cut", "corrupt", "heavy", "wide"],
)
def test_a_faulty_image_is_named_at_the_start(tmp_path, content, cause):
    with pytest.raises(KinesyncError, match=rf"2\.png: .*{cause}"):
        showing(tmp_path, {"1.png": PNG, "2.png": content})


@pytest.mark.parametrize(
    ("suffix", "channels", "options"),
    [(".jpg", 3, []), (".jpeg", 3, [2, 1]), (".webp", 3, [64, 80]), (".webp", 3, []), (".webp", 4, [64, 80])],
    ids=["baseline", "progressive", "lossy", "lossless", "transparent"],
)
def test_an_encoders_images_are_taken_unless_cut_short_or_too_wide(tmp_path, suffix, channels, options):
    cv2 = pytest.importorskip("cv2", reason="needs the webcam extra")

    def encoded(width):
        return cv2.imencode(suffix, np.full((9, width, channels), 99, np.uint8), options)[1].tobytes()

    assert showing(tmp_path, {f"a{suffix}": encoded(16)}).published(SlideImage)[0].image == encoded(16)
    for content, cause in ((encoded(16)[:-4], "damaged"), (encoded(9000), "9000 pixels")):
        with pytest.raises(KinesyncError, match=cause):
            showing(tmp_path, {f"a{suffix}": content})
