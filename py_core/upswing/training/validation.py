"""Judges candidates on a run's own starts, which its seed fixes and the search never sees."""

from typing import NamedTuple

import numpy as np

from upswing.fuse import Work
from upswing.simulation import Agent, judge
from upswing.tasks import Results, Task
from upswing.training import milestones


class Verdict(NamedTuple):
    """The results on the last set of starts that was tried, and which goals they meet."""

    results: Results
    solved: bool
    milestone: bool


class Validator:
    """Holds the validation starts, and a larger set on which a pass must be confirmed."""

    def __init__(self, task: Task, seed: int) -> None:
        rng = np.random.default_rng(seed).spawn(1)[0]
        self._validation = task.trial(rng, "validation")
        self._confirmation = task.trial(rng, "confirmation")

    def glance(self, agent: Agent) -> Work[Results]:
        """Measure an agent on the validation starts alone."""
        return judge(agent, self._validation)

    def judge(self, agent: Agent, milestone: milestones.Name = "none") -> Work[Verdict]:
        """Measure an agent, and test it."""
        task, results = agent.task, (yield from self.glance(agent))
        solved = task.solved(results)
        reached = milestone == "recovery" and milestones.recovers(results, confirming=False)
        # Among many candidates one passes by luck, which is why one set is not enough.
        if (solved or reached) and not task.prescribed:
            results = yield from judge(agent, self._confirmation)
            solved = solved and task.confirmed(results)
            reached = reached and milestones.recovers(results, confirming=True)
        if milestone == "minute":
            reached = yield from milestones.stays_up(agent)
        return Verdict(results, solved, reached)
