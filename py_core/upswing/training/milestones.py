"""Goals short of solved, which presets set in the terms of the systems that they follow."""

from typing import Literal, TypeAlias

import msgspec
import numpy as np

from upswing.fuse import Work
from upswing.simulation import Agent, score
from upswing.tasks import Results

Name: TypeAlias = Literal["none", "minute", "recovery"]

GOALS = {
    "minute": "up for 50 s of 60 from exactly hanging, on the real plant, touching no end stop",
    "recovery": "every hanging start held, and recovery of 80%",
}
_MINUTE, _UP_FOR = 60, 50
_RECOVERY, _CONFIRMED_RECOVERY = 0.8, 0.83


def seconds_up(agent: Agent, seconds: float) -> Work[float]:
    """Time a pendulum on a cart from exactly hanging. If it touches an end stop, it has 0."""
    task = msgspec.structs.replace(agent.task, score="time-up", own_score="", end_stops="fail")
    steps, start = round(seconds / task.dt), np.array([task.home()]).T
    scores = yield from score(agent.on(task), start, steps + 1, 0, exactly=True)
    # The extra step shows a touch at the very end, and is not counted.
    return max(float(scores.values[0]) - task.dt, 0) if scores.steps > steps else 0.0


def stays_up(agent: Agent) -> Work[bool]:
    """Test the "minute"."""
    return (yield from seconds_up(agent, _MINUTE)) >= _UP_FOR


def recovers(results: Results, confirming: bool) -> bool:
    """Test the "recovery". Like solved, it must be confirmed on more starts, with a margin."""
    enough = _CONFIRMED_RECOVERY if confirming else _RECOVERY
    return results["from_hanging"] == 1 and (results["recovery"] or 0) >= enough
