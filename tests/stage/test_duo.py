import re
import subprocess

import numpy as np
from playwright.sync_api import expect

from tests.stage.pixels import coral, picture, teal
from tests.support import KINESYNC


def both_halves_differ(before, after):
    changed = abs(after - before).max(axis=2) > 60
    return all(half.sum() > 200 for half in np.array_split(changed, 2, axis=1))


def test_the_duo_works_out_on_the_stage(page, eventually, tmp_path):
    command = [*KINESYNC, "run", "fitness-duo", "--no-browser", "--seed=1", "--set=stage.port=0"]
    with subprocess.Popen(
        [*command, "--duration=240"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            page.goto(next(found[0] for line in run.stdout if (found := re.search(r"http://\S+", line))))
            expect(page.locator(".card .role")).to_have_text(["coach", "student"])
            expect(page.locator(".mode")).to_have_text(re.compile("Co-regulation|Variability|Innovation"))
            expect(page.locator(".tempo")).to_contain_text(["per minute", "per minute"])

            before = picture(page)
            assert len(coral(before)) > 100 and len(teal(before)) > 100
            eventually(lambda: both_halves_differ(before, picture(page)))
        finally:
            run.terminate()
    expect(page.locator("#notice")).to_contain_text("The run has ended")
