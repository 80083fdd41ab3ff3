import numpy as np
import pytest
from playwright.sync_api import expect

from kinesync.body import Joint, quaternions, to_skeleton
from kinesync.body.motion import Articulation, Pose
from kinesync.body.rig import STANDARD_RIG
from kinesync.messages import Coupling, Decision, GestureRecognition, Mode, Repetition, SkeletonLost
from tests.stage.pixels import coral, picture, teal
from tests.stage.view import PROBE

SHIRT_PIXELS = 300


def t_pose(x=0.0, z=0.0, head_turn=0.0):
    rig = STANDARD_RIG
    root = rig.offsets[0] + (x, 0, z)
    rotations = np.tile(quaternions.IDENTITY, (len(rig.names), 1))
    rotations[rig.index("head")] = quaternions.about(np.array([0.0, 1.0, 0.0]), head_turn)
    return Pose(rig.forward(root, rotations)[0][rig.joint_bones], Articulation(rig, root, rotations))


@pytest.fixture
def look(page):
    """Gives the picture once it has come to rest. The page draws no other, which spares the cores."""
    page.add_init_script(path=PROBE)
    return lambda: picture(page)


@pytest.fixture
def no_webgl(page):
    page.add_init_script(
        """const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
          return kind === "2d" ? getContext.call(this, kind, options) : null;
        }"""
    )


def shirt(colour, image):
    pixels = colour(image)
    assert len(pixels) > SHIRT_PIXELS
    return pixels


def test_figures_are_drawn_where_they_stand_and_move_and_fade(page, stage, look):
    page.goto(stage.server.url)
    expect(page.locator("#notice")).to_contain_text("Waiting")
    empty = look()
    assert len(coral(empty)) == len(teal(empty)) == 0

    stage.show(to_skeleton(t_pose(x=-0.9), "agent"), to_skeleton(t_pose(x=0.9).positions, "person"))
    both = look()
    assert shirt(coral, both)[:, 1].max() < shirt(teal, both)[:, 1].min()
    expect(page.locator("#notice")).to_be_hidden()

    crouched = t_pose(x=0.9).positions
    crouched[[Joint.LEFT_KNEE, Joint.RIGHT_KNEE]] += (0, -0.15, 0.3)
    crouched[crouched[:, 1] > 0.8, 1] -= 0.45
    stage.show(to_skeleton(crouched, "person"))
    assert shirt(teal, look())[:, 0].min() > teal(both)[:, 0].min() + 40

    stage.show(SkeletonLost(body="person"))
    alone = look()
    assert len(teal(alone)) == 0 and len(coral(alone)) > SHIRT_PIXELS
    expect(page.locator(".card.lost")).to_contain_text("not tracked")


def test_a_head_turns_by_its_rotation_alone(page, stage, look):
    def hair_pixels():
        image = look()
        return int((image[: shirt(coral, image)[:, 0].min(), :, 2] < 50).sum())

    stage.show(to_skeleton(t_pose(), "agent"))
    page.goto(stage.server.url)
    from_the_front = hair_pixels()
    stage.show(to_skeleton(t_pose(head_turn=np.pi), "agent"))
    assert hair_pixels() > 1.5 * from_the_front > 0


def test_a_small_far_half_seen_body_is_framed_clear_of_the_panels(page, stage, look):
    positions = 0.6 * t_pose().positions + (25, 0, -40)
    positions[[Joint.NECK, Joint.LEFT_HAND, Joint.RIGHT_KNEE, Joint.RIGHT_FOOT]] = np.nan
    stage.show(to_skeleton(positions, "child"), Coupling(body="child", coupling=0.5))
    page.goto(stage.server.url)
    rows, columns = shirt(coral, look()).T
    assert rows.min() > 0
    assert rows.max() < page.locator("#panels").bounding_box()["y"]
    assert columns.min() > 240 and columns.max() < 400


def test_dragging_orbits_the_camera(page, stage, look):
    def first_is_on_the_left():
        image = look()
        return shirt(coral, image)[:, 1].mean() < shirt(teal, image)[:, 1].mean()

    stage.show(to_skeleton(t_pose(x=-0.9), "a"), to_skeleton(t_pose(x=0.9), "b"))
    page.goto(stage.server.url)
    assert first_is_on_the_left()
    page.mouse.move(80, 100)
    page.mouse.down()
    page.mouse.move(560, 100)
    assert not first_is_on_the_left()


def test_a_late_page_shows_labels_mode_and_the_last_minute(page, stage, no_webgl):
    measured = {"leader": "ada", "synchrony": {"correlation": 0.8, "chance": 0.6, "lag": 0.25}}
    for step in range(240):
        stage.now = step / 4
        value, mode = (0.1, Mode.MODE_VARIABILITY) if step < 120 else (0.9, Mode.MODE_INNOVATION)
        stage.show(
            Coupling(body="agent", coupling=value, mode=mode, initiator="partner", **measured),
            Coupling(body="partner", coupling=0.5, mode=Mode.MODE_CO_REGULATION),
        )
    stage.show(
        to_skeleton(t_pose(), "agent"),
        GestureRecognition(body="agent", gesture="side_lunge", period=2.5),
        Decision(body="agent", role="coach", reason="offers a new movement"),
    )
    page.goto(stage.server.url)
    card = page.locator(".card", has_text="agent")
    expect(card).to_have_text(
        "agent coach Side lunge 24 per minute offers a new movement", use_inner_text=True
    )
    expect(page.locator("#coupling header")).to_have_text("Innovation initiated by partner coupling 0.90")
    expect(page.locator(".synchrony")).to_have_text(
        "Correlation 0.80, by chance 0.60; ada leads, 250 ms apart"
    )

    plot = picture(page, "#plot")
    height, width, _ = plot.shape
    rows, columns = coral(plot).T
    assert rows[columns < 0.4 * width].min() > 0.7 * height
    assert rows[columns > 0.6 * width].max() < 0.3 * height
    assert plot[-1, width // 4, :3].tolist() == [0xFF, 0xD2, 0x57]
    assert plot[-1, 3 * width // 4, :3].tolist() == [0xFF, 0x78, 0xC8]


def test_a_card_keeps_the_count_through_a_pause_but_not_another_exercise(page, stage, no_webgl):
    stage.show(
        to_skeleton(t_pose(), "agent"),
        Repetition(body="agent", gesture="squat", count=12, duration=2.64, range=0.981, smoothness=-2.21),
        GestureRecognition(body="agent", gesture="idle", count=12, counted="squat"),
    )
    page.goto(stage.server.url)
    row = page.locator(".repetitions")
    expect(row).to_be_visible()
    expect(row).to_have_text("12 reps 2.6 s duration 98% range \N{MINUS SIGN}2.2 smoothness")
    stage.show(GestureRecognition(body="agent", gesture="lunge", count=1, counted="lunge"))
    expect(row).to_contain_text("1 rep \N{EN DASH} duration")
    stage.show(GestureRecognition(body="agent", gesture="punch"))
    expect(row).to_be_hidden()


def test_markup_stays_text(page, stage, no_webgl):
    markup = "<b id=x>bold</b>"
    stage.show(
        to_skeleton(t_pose(), markup),
        GestureRecognition(body=markup, gesture=markup),
        Decision(body=markup, role=markup, reason=markup),
        Coupling(body=markup, mode=Mode.MODE_INNOVATION, initiator=markup),
    )
    page.goto(stage.server.url)
    for label in (".name", ".role", ".gesture", ".reason", ".initiator"):
        expect(page.locator(label)).to_contain_text(markup)
    assert page.locator("#x").count() == 0


def test_the_page_outlives_a_run_and_joins_the_next(page, start_stage, look):
    first = start_stage()
    first.show(to_skeleton(t_pose(), "first"), Coupling(body="first", coupling=1))
    page.goto(first.server.url)
    expect(page.locator("#coupling")).to_be_visible()
    first.server.close()
    expect(page.locator("#notice")).to_contain_text("The run has ended")

    start_stage(first.server.port).show(to_skeleton(t_pose(), "second"))
    expect(page.locator(".name")).to_have_text(["second"])
    expect(page.locator("#coupling")).to_be_hidden()
    expect(page.locator("#notice")).to_be_hidden()
    assert len(coral(look())) > SHIRT_PIXELS


def test_a_page_left_to_itself_keeps_drawing(page, stage, eventually):
    page.set_viewport_size({"width": 320, "height": 400})
    page.goto(stage.server.url)
    expect(page.locator("#notice")).to_contain_text("Waiting")
    stage.show(to_skeleton(t_pose(), "agent"))
    eventually(lambda: len(coral(picture(page))) > SHIRT_PIXELS)


def test_without_webgl_the_page_says_so_and_still_shows_the_labels(page, stage):
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    stage.show(to_skeleton(t_pose(), "agent"))
    page.goto(stage.server.url)
    expect(page.locator("#notice")).to_contain_text("no WebGL")
    expect(page.locator(".name")).to_have_text("agent")
