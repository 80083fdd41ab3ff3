"""The modes' names outside Kinesync."""

from kinesync.messages import Mode

MODES = {
    "auto": Mode.MODE_UNSPECIFIED,
    "co_regulation": Mode.MODE_CO_REGULATION,
    "variability": Mode.MODE_VARIABILITY,
    "innovation": Mode.MODE_INNOVATION,
}
