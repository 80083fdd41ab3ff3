"""One condition of a study, on the simulated clock."""

from kinesync.runtime.recorder import recorder_spec
from kinesync.runtime.simulation import Simulation
from kinesync.study.wiring import plan_for


def simulate(study, condition, seconds, *, seed=1, **options):
    """Returns the recording, which lies beside the study's file."""
    plan = plan_for(study, study.conditions[condition], partner="simulated", **options)
    path = study.path.with_name(f"{condition}.mcap")
    recorder = recorder_spec(path, tuple(plan.specs), plan.text, seed)
    with Simulation([*plan.specs.values(), recorder], seed=seed) as simulation:
        simulation.run_until(seconds)
    return path
