"""Joins a task and a policy into rollouts.

`agent` is the pair. `rollouts` scores, judges and replays it. `stage` plays it live, with
`ghosts` and `pushes`. `chaos` and `swarm` move great numbers of pendulums for the Chaos page.
"""

from upswing.simulation.agent import Agent, Control
from upswing.simulation.rollouts import Scores, evaluate, judge, replay, score

__all__ = ["Agent", "Control", "Scores", "evaluate", "judge", "replay", "score"]
