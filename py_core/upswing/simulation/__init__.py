"""Joins a task and a policy into rollouts.

`agent` is the pair. `rollouts` scores, judges and replays it; `stage` plays it live.
"""

from upswing.simulation.agent import Agent, Control
from upswing.simulation.rollouts import Scores, evaluate, judge, replay, score

__all__ = ["Agent", "Control", "Scores", "evaluate", "judge", "replay", "score"]
