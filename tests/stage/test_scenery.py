"""How a world is drawn: the page's own code in Chromium, told of made worlds by the stage's own `Scene`."""

import io
import math
import shutil
import subprocess
from itertools import chain, combinations, pairwise, product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from kinesync.animation import Animator
from kinesync.body import to_skeleton
from kinesync.messages import (
    Ball,
    Cutout,
    Envelope,
    Face,
    Lecture,
    Match,
    Occupancy,
    Presence,
    RaisedHand,
    Score,
    Slide,
    SlideImage,
    Whereabouts,
)
from kinesync.world.geometry import ahead
from kinesync.world.scene_file import load_scene
from kinesync_modules.stage.scene import Scene
from tests.support import built_in_movements

pytest.importorskip("shapely", reason="needs the 'world' extra")

ROOT = Path(__file__).parents[2]
GALLERY = ROOT / "scenarios/tour/scene.yaml"
HALL = ROOT / "scenarios/volleyball/scene.yaml"
LECTURE_ROOM = ROOT / "scenarios/audience/scene.yaml"
ESBUILD = ROOT / "web/node_modules/.bin/esbuild"
OVERVIEW = {"kind": "overview", "body": None, "yaw": 0, "pitch": 0, "zoom": 1}
THIRD, FIRST = (OVERVIEW | {"kind": kind, "body": "me"} for kind in ("third", "first"))
MAGENTA = (255, 0, 255)
FRAME = 1 / 30


class Show:
    """A made world on the page."""

    def __init__(self, page):
        self.page, self.now = page, 0.0
        self.scene, self._revisions = Scene(lambda: self.now), (0, 0)
        self.scene.add(load_scene(GALLERY))

    def bring(self, body, at, facing=0, **presence):
        animator = Animator(built_in_movements(), position=at, facing=facing)
        self.scene.add(Presence(body=body, **{"kind": Presence.KIND_PERSON} | presence))
        self.move(body, animator, at, facing)
        return animator

    def move(self, body, animator, at, facing):
        skeleton = to_skeleton(animator.step(FRAME), body)
        skeleton.envelope.time = self.now
        self.scene.add(skeleton)
        self.scene.add(Whereabouts(body=body, x=at[0], z=at[1], facing=facing))

    def walk(self, start, facing, turning, frames):
        """An update for each frame of a walk at 1.2 m/s, which turns by so many degrees a second."""
        animator, at = self.bring("me", start, facing), start
        for _ in range(frames):
            self.now += FRAME
            at, facing = ahead(at, facing, 1.2 * FRAME), facing + turning * FRAME
            animator.go(at, facing, ahead((0, 0), facing, 1.2))
            self.move("me", animator, at, facing)
            yield self.update()

    def update(self):
        news, bodies = self.scene.describe(self._revisions[0])
        world, rest = self.scene.world.describe("", self._revisions[1])
        self._revisions = bodies, rest
        present = {each["body"] for each in world["inhabitants"]}
        return {"world": world, "bodies": [body for body in news["bodies"] if body["name"] in present]}

    def look(self, lens=OVERVIEW):
        """Where the camera is once all has come to rest."""
        return [self.ask("advance", self.update(), lens, 30) for _ in range(2)][-1]

    def ask(self, method, *arguments):
        return self.page.evaluate(f"(given) => scenery.{method}(...given)", list(arguments))

    def film(self, updates, lens, question="camera", step=FRAME):
        """The answer after each update."""
        each = f"{{ const camera = scenery.advance(update, lens, {step}); return {question}; }}"
        return self.page.evaluate(f"([all, lens]) => all.map((update) => {each})", [list(updates), lens])

    def tags(self):
        return self.page.locator(".name-tag:visible")

    def shows_magenta(self, point):
        return np.allclose(self.ask("colourAt", point), MAGENTA, atol=12)


def magenta(kind):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), MAGENTA).save(file, kind)
    return file.getvalue()


@pytest.fixture(scope="module")
def easel(browser):
    if not shutil.which(ESBUILD):
        pytest.skip("needs `npm ci` in web/")
    script, style = (
        subprocess.run([ESBUILD, ROOT / entry, "--bundle"], capture_output=True, text=True, check=True).stdout
        for entry in ("tests/stage/scenery.js", "web/src/style.css")
    )
    page = browser.new_page(viewport={"width": 480, "height": 300})
    page.set_content('<canvas id="view" style="opacity: 0"></canvas><main><div id="clearing"></div></main>')
    page.add_style_tag(content=style)
    page.add_script_tag(content=script)
    yield page
    page.close()


@pytest.fixture
def show(easel):
    yield Show(easel)
    easel.evaluate("scenery.cast.receive([], 0); scenery.view.receive(null); scenery.wear()")
    assert easel.page_errors() == []
    assert [line.text for line in easel.console_messages() if line.type == "error"] == []


def test_a_point_of_the_page_gives_the_floor_or_seat_that_shows_there(show):
    show.look()

    def pick(what, point):
        return show.ask(f"view.{what}", *show.ask("locate", point))

    assert pick("floorAt", [-2, 0, 1.5]) == pytest.approx([-2, 1.5], abs=0.02)
    assert pick("floorAt", [0, 0, 6]) is None
    assert pick("seatAt", [3.7, 0.45, 3.9]) == "seat 5"
    assert pick("seatAt", [-2, 0, 1.5]) is None


def test_the_overview_keeps_people_in_the_picture_and_leaves_out_a_simulated_stray(show):
    show.bring("guide", (-2, -4), kind=Presence.KIND_AGENT)
    show.bring("visitor-1", (-3, -2))
    show.bring("simulated-1", (6, 4), kind=Presence.KIND_SIMULATED)
    show.look()
    assert show.tags().locator("bdi").all_text_contents() == ["guide", "visitor-1"]
    (_, head), (_, feet) = (show.ask("locate", [-2, height, -4]) for height in (1.74, 0))
    assert 0 < head < feet < 300 and feet - head > 300 / 4


def test_a_wall_gives_way_to_a_camera_behind_it_but_not_to_ones_own_eyes(show):
    show.bring("me", (3, 4.2), 180)
    show.bring("outsider", (3, 7))
    assert show.look(THIRD)[2] > 5
    assert show.ask("view.floorAt", *show.ask("locate", [3, 0, 3])) == pytest.approx([3, 3], abs=0.02)
    assert "me" in show.tags().locator("bdi").all_text_contents()
    show.look(FIRST | {"yaw": math.pi})
    assert show.ask("locate", [3, 1.7, 7]) == pytest.approx([240, 150], abs=20)
    assert show.tags().count() == 0


@pytest.mark.parametrize("lens", [THIRD, FIRST], ids=["third", "first"])
def test_the_avatar_is_to_look_where_the_camera_is_turned(show, lens):
    show.bring("me", (0, 0), 90)
    show.look(lens)
    assert show.page.evaluate("scenery.view.direction") == pytest.approx([1, 0, 0], abs=1e-6)
    show.look(lens | {"yaw": math.pi / 2, "pitch": math.pi / 6})
    assert show.page.evaluate("scenery.view.direction") == pytest.approx([0, 0.5, -(0.75**0.5)], abs=1e-6)


def test_the_eyes_do_not_bob_with_a_walkers_head(show):
    frames = show.film(show.walk((-5, 2), 90, 0, 120), FIRST, "[camera, scenery.eyes('me')]")
    camera, eyes = np.array(frames[-40:]).transpose(1, 0, 2)
    assert np.ptp(camera[:, 1]) < np.ptp(eyes[:, 1]) / 4
    assert np.ptp(camera[:, 2]) < 0.001 < np.ptp(eyes[:, 2])
    assert np.abs(camera - eyes).max() < 0.3


def test_a_flat_sole_does_not_slide_on_a_curving_walk(show):
    frames = show.film(show.walk((-3, 2), 140, 50, 90), OVERVIEW, "scenery.soles()")[30:]
    slips = [[math.dist(a[each], b[each]) for each in a.keys() & b.keys()] for a, b in pairwise(frames)]
    flat = [max(sole) for sole in slips if len(sole) >= max(map(len, slips)) - 1]
    assert len(flat) > 15
    assert max(flat) < 0.0015  # The body goes 0.04 m in a frame, and rotations come rounded.


def test_tags_are_plain_text_that_tell_who_is_who_and_keep_apart(show):
    show.bring("me", (0, 0), name="<b>Ada</b>")
    show.bring("visitor-2", (0.1, 0), name="Ben", status=Presence.STATUS_AWAY)
    show.bring("simulated-1", (2.5, 0), name="Cy", kind=Presence.KIND_SIMULATED)
    show.scene.add(RaisedHand(body="simulated-1", raised=True))
    show.scene.add(Score(body="simulated-1", points=3))
    show.look(OVERVIEW | {"body": "me"})
    assert sorted(show.tags().all_text_contents()) == ["<b>Ada</b>you", "Benaway", "Cysim3"]
    assert (
        show.tags().filter(has=show.page.locator("svg:visible")).get_attribute("data-body") == "simulated-1"
    )
    for a, b in combinations([tag.bounding_box() for tag in show.tags().all()], 2):
        assert abs(a["y"] - b["y"]) >= a["height"] or abs(a["x"] - b["x"]) >= min(a["width"], b["width"])


def test_a_seats_ring_changes_as_it_is_assigned_and_goes_when_it_is_taken(show):
    def ring(state):
        show.scene.add(Occupancy(body="seat 2", state=state))
        show.look(FIRST | {"pitch": -1.0})
        return show.ask("colourAt", [3.1 + 0.357, 0, 2.1])

    show.bring("me", (4.3, 2.1), -90)
    free, assigned, taken = map(
        ring, (Occupancy.STATE_FREE, Occupancy.STATE_ASSIGNED, Occupancy.STATE_OCCUPIED)
    )
    assert free[2] > taken[2] + 30 > assigned[2] + 60


def test_a_picture_shows_the_users_image_or_else_a_pattern(show, eventually):
    gallery = load_scene(GALLERY)
    harbour, tide = gallery.pictures[:2]
    harbour.image, tide.image = magenta("PNG"), b"\x89PNG and no more"
    show.scene.add(gallery)
    show.bring("me", (-2, -1), 180)
    show.look(FIRST)
    eventually(lambda: show.shows_magenta([harbour.at.x, 1.7, harbour.at.z]))
    top, bottom = (show.ask("colourAt", [tide.at.x, height, tide.at.z]) for height in (2.36, 1.1))
    assert top[0] > top[2] and bottom[0] < bottom[2]  # From cream down to blue.


def test_a_replicant_takes_the_figures_place(show, eventually):
    show.bring("visitor-1", (0, 0), replicant=True)
    show.look()
    assert show.ask("soles")
    show.scene.add(Cutout(body="visitor-1", image=magenta("WEBP"), width=0.8, height=0.7, bottom=1.1))
    eventually(lambda: show.look() and show.shows_magenta([0, 1.5, 0]))
    assert not show.shows_magenta([0, 0.7, 0])
    assert show.ask("soles") == {}


def test_sixty_people_take_three_draw_calls_and_leave_nothing_behind(show):
    def held():
        show.look(OVERVIEW | {"zoom": 3})
        return show.ask("draw")

    empty = held()
    bodies = [f"visitor-{number}" for number in range(60)]
    for number, body in enumerate(bodies):
        show.bring(body, (number % 10 - 5, number // 10 - 2))
    assert empty["calls"] < held()["calls"] <= empty["calls"] + 3
    assert show.tags().count() <= 16

    for body in bodies:
        show.scene.add(Presence(body=body, status=Presence.STATUS_GONE))
    repainted = load_scene(GALLERY)
    repainted.floor_colour = "#808080"
    show.scene.add(repainted)
    assert held() == empty


def test_a_headset_sees_from_inside_its_wearer_with_no_tags(show):
    show.bring("me", (0, 0))
    show.look(OVERVIEW | {"body": "me"})
    assert show.ask("soles") and show.tags().count() == 1
    show.ask("wear", [0, 1.6, 0])
    assert show.look(OVERVIEW | {"body": "me"}) == [0, 1.6, 0]
    assert not show.ask("soles") and show.tags().count() == 0


def test_a_distant_face_blinks_though_its_body_is_still(show):
    def whites(eye_open):
        show.scene.add(Face(body="listener-1", left_eye_open=eye_open, right_eye_open=eye_open))
        show.film([show.update(), None, None], close)
        return show.ask("whiteAround", show.ask("eyes", "listener-1"), 12)

    close = FIRST | {"zoom": 0.2}
    show.bring("me", (0, 0))
    for number, x in enumerate((-2, 0, 2)):
        show.bring(f"listener-{number}", (x, 4.4), 180, kind=Presence.KIND_AGENT, anonymous=True)
    show.look(close)
    assert whites(1) > whites(0) + 5


def test_one_who_hardly_moves_is_posed_seldom_but_is_never_far_out(show):
    def creep():
        for frame in range(45):
            show.now += FRAME
            animator = Animator(built_in_movements(), position=(0.001 * frame, 4))
            show.move("other", animator, (0, 4), 0)
            yield show.update()

    show.bring("me", (0, 0))
    show.bring("other", (0, 4))
    show.look(FIRST)
    shown = np.array(show.film(creep(), FIRST, "scenery.cast.performers.get('other').place.x"))[15:]
    assert 2 <= len(set(shown)) <= 8
    assert np.ptp(shown - 0.001 * np.arange(30)) < 0.02


def test_listeners_have_no_tags_and_go_while_the_talk_is_stopped(show):
    def drawn(phase):
        show.scene.add(Lecture(phase=phase))
        show.look()
        return bool(show.ask("soles"))

    show.bring("listener-1", (1, 1), kind=Presence.KIND_AGENT, anonymous=True)
    phases = Lecture.PHASE_RUNNING, Lecture.PHASE_STOPPED, Lecture.PHASE_RUNNING
    assert list(map(drawn, phases)) == [True, False, True]
    assert show.tags().count() == 0


def test_a_screen_fits_the_whole_slide_or_else_shows_a_card(show, eventually):
    room = load_scene(LECTURE_ROOM)
    screen = next(each for each in room.pictures if each.style == "screen")
    x, y, z = screen.at.x, screen.at.y, screen.at.z
    beside = [x - 0.45 * screen.width, y, z]
    show.scene.add(room)
    show.scene.add(Slide(number=1, count=2))
    show.bring("me", (x, z + 4), 180)
    show.look(FIRST)
    assert min(show.ask("colourAt", beside)) > 240

    show.scene.add(SlideImage(image=magenta("PNG")))
    eventually(lambda: show.look(FIRST) and show.shows_magenta([x, y + 0.45 * screen.height, z]))
    assert max(show.ask("colourAt", beside)) < 40  # The slide is square.


def test_players_wear_their_teams_colour_and_only_people_and_the_server_are_named(show):
    def jersey(team):
        show.scene.add(Match(body="server", near=Match.Team(colour=team, players=["me", "server", "other"])))
        show.look(OVERVIEW | {"zoom": 0.5})
        return np.argmax(show.ask("colourAt", [0, 1.1, 3]))

    show.scene.add(load_scene(HALL))
    show.bring("me", (0, 3), 90)
    show.bring("server", (0, -2), kind=Presence.KIND_AGENT)
    show.bring("other", (-2, 1), kind=Presence.KIND_AGENT)
    assert [jersey("#00ff00"), jersey("#0000ff")] == [1, 2]
    assert sorted(show.tags().locator("bdi").all_text_contents()) == ["me", "server"]


def test_the_overview_of_a_court_shows_all_of_it_wherever_the_players_are(show):
    show.scene.add(load_scene(HALL))
    empty = show.look()
    show.bring("me", (6, 11))
    assert show.look() == pytest.approx(empty)
    for corner in product((-4.5, 4.5), (0, 3), (-9, 9)):
        x, y = show.ask("locate", corner)
        assert 0 < x < 480 and 0 < y < 300


def test_the_ball_keeps_time_with_the_poses_and_goes_right_into_a_touch(show):
    """A walker's x is the time, so it tells which moment is shown. The touch falls between two updates."""

    def flown(time):
        since = time - 1.05
        velocity = np.array([0, 6, 2] if since > 0 else [1, -5, -8])
        return np.array([0, 1, 4]) + velocity * since - [0, 4.905 * since**2, 0], velocity - [
            0,
            9.81 * since,
            0,
        ]

    def updates():
        for _ in range(11):
            show.now += 0.1
            show.move("me", Animator(built_in_movements(), position=(show.now, 0)), (show.now, 0), 0)
            fields = zip(
                ("x", "y", "z", "velocity_x", "velocity_y", "velocity_z"),
                chain(*flown(show.now)),
                strict=True,
            )
            show.scene.add(Ball(envelope=Envelope(time=show.now), **dict(fields)))
            yield from [show.update(), None, None, None, None]

    show.scene.add(load_scene(HALL))
    show.bring("me", (0, 0))
    start = show.look(FIRST) and show.page.evaluate("scenery.cast.performers.get('me').place.x")
    show.now += 0.3  # After a pause, the page learns the clock anew.
    question = "[scenery.cast.performers.get('me').place.x, scenery.ball()]"
    frames = [(x - start, ball) for x, ball in show.film(updates(), FIRST, question, step=0.02)]
    assert sum(1.01 < time < 1.09 for time, _ in frames) >= 3
    assert max(math.dist(ball, flown(time)[0]) for time, ball in frames if time > 0.8) < 0.03
