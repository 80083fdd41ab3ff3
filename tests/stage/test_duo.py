import re

import numpy as np
from playwright.sync_api import expect

from tests.stage.clients import serving
from tests.stage.pixels import coral, picture, teal
from tests.stage.view import PROBE


def both_halves_differ(before, after):
    changed = abs(after - before).max(axis=2) > 60
    return all(half.sum() > 200 for half in np.array_split(changed, 2, axis=1))


def test_the_duo_works_out_on_the_stage(page, eventually, tmp_path):
    page.add_init_script(path=PROBE)
    with serving(tmp_path, "run", "fitness-duo", "--seed=1", "--set=stage.port=0", "--duration=240") as run:
        page.goto(run.link)
        expect(page.locator(".card .role")).to_have_text(["coach", "student"])
        before = picture(page)
        assert len(coral(before)) > 100 and len(teal(before)) > 100

        page.keyboard.press("w")
        expect(page.locator(".module[data-state=running]")).to_have_count(10)
        expect(page.locator('.wire[data-subject="agent → stage"]')).to_have_attribute("data-state", "busy")
        page.keyboard.press("p")
        expect(page.locator("#inspector .summary")).to_have_text("233 features")
        page.keyboard.press("Escape")

        expect(page.locator(".mode")).to_have_text(re.compile("Co-regulation|Variability|Innovation"))
        expect(page.locator(".tempo")).to_contain_text(["per minute", "per minute"])
        before = picture(page)
        eventually(lambda: both_halves_differ(before, picture(page)))
    expect(page.locator("#notice")).to_contain_text("The run has ended")
