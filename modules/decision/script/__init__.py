"""Scripts: what agents say and do, written in YAML."""

from .loading import load_script
from .poll import Poll
from .program import Script
from .referee import Referee
from .run import Run

__all__ = ["Poll", "Referee", "Run", "Script", "load_script"]
