from functools import cache
from itertools import islice
from textwrap import dedent

import numpy as np

from kinesync.scenarios import scenarios
from kinesync.world.scene_file import load_scene
from kinesync_modules.decision.script import Run, load_script
from kinesync_modules.decision.script.actions import Ask, Speak

EXERCISES = ("squat", "arm_raise", "lunge")


@cache
def scene_of(scenario):
    return load_scene(scenarios()[scenario].with_name("scene.yaml"))


def script_of(folder, steps, head="", scene=None):
    """With no head, the first step is on line 2."""
    path = folder / "script.yaml"
    path.write_text(f"steps:\n{dedent(steps).strip()}\n{head}\n", encoding="utf-8")
    return load_script(path, scene or scene_of("tour"), (*EXERCISES, "wave"), EXERCISES)


def run_of(folder, steps, head=""):
    return Run(script_of(folder, steps, head), np.random.default_rng(0))


def performed(run, most=100, answers=()):
    answers, done = iter(answers), []
    for action in islice(iter(run.next, None), most):
        done.append(action)
        if isinstance(action, Ask):
            run.answered(next(answers, ""))
    return done


def said(run, most=100, answers=()):
    return [action.text for action in performed(run, most, answers) if isinstance(action, Speak)]
