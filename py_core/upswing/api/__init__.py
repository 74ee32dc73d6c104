"""The library as programs call it: the core, plus files, threads and a clock."""

from upswing.api.champion import Champion, load
from upswing.api.training import Outcome, train

__all__ = ["Champion", "Outcome", "load", "train"]
