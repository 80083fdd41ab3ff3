"""What a study's controls do to an imitation agent that only follows a simulated person."""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from kinesync.measures.observer import measure_recording
from kinesync.runtime.recorder import recorder_spec
from kinesync.runtime.simulation import Simulation
from kinesync.study.file import read_study
from kinesync.study.model import SIMULATED
from kinesync.study.wiring import plan_for

STUDY = """\
title: Controls
participants: 6
blocks: [{duration: 30}]
conditions:
  live: {wiring: imitation, set: {decision.lead: 0}}
  late: {wiring: imitation, set: {decision.lead: 0}, delay: 0.5}
  yoked: {wiring: imitation, set: {decision.lead: 0}, replay: live}
simulated: {partner.initiative: 10}
"""
OUTCOMES = ("synchrony_lag", "synchrony", "synchrony_above_chance", "coupling")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="at least 2, as each replays the one before")
    seeds = parser.parse_args().seeds
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "study.yaml").write_text(STUDY)
        study = read_study(folder)
        print(f"| Condition | {' | '.join(OUTCOMES)} |")
        for name, condition in study.conditions.items():
            found = defaultdict(list)
            for seed in range(seeds):
                path, donor = folder / f"{name}-{seed}.mcap", folder / f"live-{(seed - 1) % seeds}.mcap"
                plan = plan_for(study, condition, partner=SIMULATED, donor=donor)
                recorder = recorder_spec(path, tuple(plan.specs), plan.text, seed)
                with Simulation([*plan.specs.values(), recorder], seed=seed) as simulation:
                    simulation.run_until(condition.blocks[0].duration)
                for outcome, value in measure_recording(path).outcomes.items():
                    found[outcome].append(value)
            spans = ((median(found[each]), min(found[each]), max(found[each])) for each in OUTCOMES)
            print(f"| {name} |", *("{:.2f} ({:.2f} to {:.2f}) |".format(*span) for span in spans))


if __name__ == "__main__":
    main()
