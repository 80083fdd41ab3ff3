"""What an agent does next. The names here are what a scenario of your own builds on."""

from .coupling import Aspect, Reading, ratio, same
from .directed import Directed
from .engine import AliveEngine, Behaviour, Situation
from .rules import Parameter

__all__ = [
    "AliveEngine",
    "Aspect",
    "Behaviour",
    "Directed",
    "Parameter",
    "Reading",
    "Situation",
    "ratio",
    "same",
]
