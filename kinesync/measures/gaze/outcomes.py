"""The numbers that gaze gives for a whole run."""

from ..findings import Outcome

_BOTH = "of the time in which both gazes are known"
_FIRST = "of the time in which it is known, the partner's gaze first meets"

GAZE_OUTCOMES = (
    Outcome("mutual_gaze", "share", f"Each looks at the other's head, {_BOTH}."),
    Outcome("partner_only_gaze", "share", f"Only the partner looks at the other's head, {_BOTH}."),
    Outcome("agent_only_gaze", "share", f"Only the agent looks at the other's head, {_BOTH}."),
    Outcome("neither_gaze", "share", f"Neither looks at the other's head, {_BOTH}."),
    Outcome("gaze_known", "share", "Both gazes and both heads are known."),
    Outcome("partner_gaze", "share", "The partner looks at the agent's head, whatever the agent does."),
    Outcome("agent_gaze", "share", "The agent looks at the partner's head, whatever the partner does."),
    Outcome("mutual_glance", "s", "Mean length of a spell of mutual gaze."),
    Outcome("partner_glance", "s", "Mean length of the partner's glances at the agent's head."),
    Outcome("agent_glance", "s", "Mean length of the agent's glances at the partner's head."),
    Outcome("partner_gaze_anyone", "share", "In a world, the partner looks at somebody's head."),
    Outcome(
        "mutual_gaze_anyone", "share", "In a world, the partner and somebody look at each other's heads."
    ),
    Outcome("others_gaze", "share", "Of a world's other bodies, those that look at the partner's head."),
    *(
        Outcome(f"gaze_on_{part}", "share", f"For this share {_FIRST} the agent's {part}.")
        for part in ("head", "trunk", "arms", "hands", "legs")
    ),
    Outcome("gaze_off_body", "share", f"For this share {_FIRST} no part of the agent."),
    Outcome(
        "eyes_tracked", "share", "The partner's eyes are seen. At 0, their gaze rests on the head or less."
    ),
    Outcome("gaze_stability", "0 to 1", "How steadily the partner's focus is held, as the tracker rates it."),
    Outcome("gaze_steadiness", "0 to 1", "1 for still eyes, 0 if they travel 20° or more in half a second."),
    Outcome("pupil_diameter", "mm", "Mean diameter of the partner's pupils."),
    Outcome("pupil_size", "0 to 1", "Mean size of the partner's pupils, on the tracker's own scale."),
)
