"""Judges candidates on a run's own starts, which its seed fixes and the search never sees."""

import numpy as np

from upswing.fuse import Work
from upswing.simulation import Agent, judge
from upswing.tasks import Results, Task


class Validator:
    """Holds the validation starts, and a larger set on which a pass must be confirmed."""

    def __init__(self, task: Task, seed: int) -> None:
        rng = np.random.default_rng(seed).spawn(1)[0]
        self._trials = [task.trial(rng, purpose) for purpose in ("validation", "confirmation")]

    def judge(self, agent: Agent) -> Work[tuple[Results, bool]]:
        """Return the results on the last set tried, and whether the agent has solved the task."""
        # Among many candidates one passes by luck, which is why one set is not enough.
        for trial in self._trials:
            results = yield from judge(agent, trial)
            if not agent.task.solved(results):
                return results, False
        return results, True
