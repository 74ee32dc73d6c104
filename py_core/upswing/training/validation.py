"""Judges candidates on a run's own starts, which its seed fixes and the search never sees."""

import numpy as np

from upswing.fuse import Work
from upswing.simulation import Agent, judge
from upswing.tasks import Results, Task


class Validator:
    """Holds the validation starts, and a larger set on which a pass must be confirmed."""

    def __init__(self, task: Task, seed: int) -> None:
        rng = np.random.default_rng(seed).spawn(1)[0]
        self._validation = task.trial(rng, "validation")
        self._confirmation = task.trial(rng, "confirmation")

    def judge(self, agent: Agent) -> Work[tuple[Results, bool]]:
        """Return the results on the last set tried, and whether the agent has solved the task."""
        results = yield from judge(agent, self._validation)
        if not agent.task.solved(results):
            return results, False
        # Among many candidates one passes by luck, which is why one set is not enough.
        results = yield from judge(agent, self._confirmation)
        return results, agent.task.confirmed(results)
