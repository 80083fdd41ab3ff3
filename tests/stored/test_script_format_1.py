"""A script in format 1 must keep its meaning. Never rewrite it."""

from pathlib import Path

import numpy as np

from kinesync.world.scene_file import load_scene
from kinesync_modules.decision.script import Run, actions, load_script

STORED = Path(__file__).parent / "format-1"


def test_a_script_asks_for_the_actions_that_it_did():
    script = load_script(STORED / "script.yaml", load_scene(STORED / "scene.yaml"), ["wave"], ["squat"])
    run = Run(script, np.random.default_rng(0))
    run.see_visitors(["A", "B"])
    assert list(iter(run.next, None)) == [
        actions.AwaitVisitors(2),
        actions.Bear("host", 0.5, None),
        actions.Gather("host", "follow"),
        actions.Speak("host", "Round 1: A plus B"),
        actions.Speak("host", "Round 2: A plus B"),
        actions.Ask("host", "Where?", ("view", "corner"), 3),
        actions.Go("host", "corner", leads=True),
        actions.Look("host", "table"),
        actions.Look("host", "group"),
        actions.Point("host", "view"),
        actions.Go("helper", "stool", leads=False),
        actions.Gesture("host", "wave", 2),
        actions.NewGame(),
        actions.Call("host", "I say: get down!", "squat", True, 6, ("helper",)),
        actions.Wait(0.5),
    ]
    assert run.line("mild", "A") == "Psst, A"
