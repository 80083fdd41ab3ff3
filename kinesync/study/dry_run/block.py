"""One block on the simulated clock."""

import traceback
from dataclasses import dataclass
from pathlib import Path

from ...errors import KinesyncError
from ...runtime.recorder import recorder_spec
from ...runtime.simulation import Simulation
from ..model import SIMULATED, Condition, Study
from ..wiring import plan_for


@dataclass(frozen=True)
class SimulatedBlock:
    """All that another process needs to run it."""

    study: Study
    condition: Condition
    duration: float
    seed: int
    recording: Path
    assignments: tuple[str, ...] = ()
    donor: Path | None = None
    donor_start: float = 0.0

    def run(self) -> KinesyncError | None:
        """A failure is returned, since it has to reach the process that asked."""
        try:
            self._simulate()
        except KinesyncError as error:
            return KinesyncError(error.cause, error.file, error.line)
        except Exception:
            cause = f"a module of '{self.condition.name}' failed. Mend it, and repeat the dry run."
            return KinesyncError(f"{cause}\n{traceback.format_exc(limit=-3).rstrip()}", self.study.path)
        return None

    def _simulate(self) -> None:
        plan = plan_for(
            self.study,
            self.condition,
            partner=SIMULATED,
            donor=self.donor,
            donor_start=self.donor_start,
            assignments=self.assignments,
        )
        recorder = recorder_spec(self.recording, tuple(plan.layout.members), plan.text, self.seed)
        with Simulation([*plan.specs.values(), recorder], seed=self.seed) as simulation:
            simulation.run_until(self.duration)
