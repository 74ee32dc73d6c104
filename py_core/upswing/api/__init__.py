"""The library as programs call it: the core, plus files, threads and a clock."""

from upswing.api.champion import Champion, load
from upswing.api.comparing import Comparison, compare, study
from upswing.api.own_files import use
from upswing.api.sweeping import sweep
from upswing.api.training import Outcome, resume, train

__all__ = [
    "Champion",
    "Comparison",
    "Outcome",
    "compare",
    "load",
    "resume",
    "study",
    "sweep",
    "train",
    "use",
]
