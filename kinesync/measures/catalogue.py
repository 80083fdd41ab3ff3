"""Every built-in outcome."""

from .findings import Outcome
from .gaze.outcomes import GAZE_OUTCOMES

_SHARE, _RATE, _SECONDS = "share", "per minute", "s"


def _for_both(name: str, unit: str, meaning: str) -> list[Outcome]:
    return [Outcome(f"{role}_{name}", unit, meaning.format(role)) for role in ("partner", "agent")]


_ALL = (
    Outcome("coupling", "0 to 1", "Mean coupling, as the agent sees it."),
    Outcome("co_regulation", _SHARE, "Time in co-regulation, where each adjusts to the other."),
    Outcome("variability", _SHARE, "Time in variability, where one makes a small change."),
    Outcome("innovation", _SHARE, "Time in innovation, where one does something new."),
    Outcome("mode_changes", _RATE, "Changes of mode."),
    Outcome("agent_initiated", _SHARE, "Variations and innovations that the agent began."),
    Outcome("synchrony", "r", "Correlation of the two bodies' hands and feet at the best lag."),
    Outcome("synchrony_chance", "r", "That correlation when the two are put out of step."),
    Outcome("synchrony_above_chance", "r", "Synchrony less its chance level."),
    Outcome("synchrony_lag", _SECONDS, "The best lag, positive when the agent follows the partner."),
    Outcome(
        "in_step", _SHARE, "Windows of movement whose synchrony was over halfway from its chance level to 1."
    ),
    *_for_both("led", _SHARE, "Windows of movement in which the {} was ahead, and the two in step."),
    Outcome("lead_changes", _RATE, "Times that a lead, held for three windows, passed to the other."),
    *_for_both("speed", "m/s", "Mean speed of the {}'s hands."),
    *_for_both("repetitions", _RATE, "The {}'s repetitions of any movement."),
    Outcome("same_movement", _SHARE, "Time in which both were recognised doing the same movement."),
    *_for_both("speaking", _SHARE, "Time in which the {} spoke."),
    Outcome("turns", _RATE, "Times that one spoke after the other."),
    *_for_both("reply_time", _SECONDS, "Mean time from the other's last word to the {}'s first."),
    Outcome("partner_touches", _RATE, "The partner's touches of the ball in rallies."),
    Outcome("rally_length", "touches", "Mean touches in a finished rally, with the serve."),
    Outcome("partner_tracked", _SHARE, "Time in which the partner was tracked."),
    Outcome("tracking_delay", _SECONDS, "Median time from a reading of the partner until its pose was sent."),
    Outcome(
        "delay",
        _SECONDS,
        "Median time from a reading of the partner to the agent's first pose that comes of it. "
        "It leaves out any delay that a study adds.",
    ),
    Outcome("drops", _RATE, "Messages that modules skipped, lost or found malformed, in a live run."),
    *GAZE_OUTCOMES,
)

OUTCOMES: dict[str, Outcome] = {outcome.name: outcome for outcome in _ALL}


def describe(name: str) -> Outcome:
    """A built-in outcome, or else `module.name`: a number that a module publishes."""
    module, _, number = name.partition(".")
    return OUTCOMES.get(name) or Outcome(name, "", f"Mean of '{number}', as '{module}' published it.")
