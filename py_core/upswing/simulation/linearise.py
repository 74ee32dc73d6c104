"""A task's control step near upright, as matrices, by central differences of its own code."""

from typing import NamedTuple

import numpy as np

from upswing.fuse import Array
from upswing.tasks import Task

_STATE_NUDGE = 1e-4
_ACTION_NUDGE = 0.01  # beyond any least force


class Model(NamedTuple):
    """The next physical state is `state` @ x + `action` @ u, and the inputs `observation` @ x."""

    state: Array
    action: Array
    observation: Array


def linearise(task: Task) -> Model:
    """Return the model about the state in which everything is upright, centred and still."""
    task = task.ideal()
    rules, size = task.rules(), len(task.state_names())
    sizes = np.array([*[_STATE_NUDGE] * size, _ACTION_NUDGE])
    *physical, action = np.hstack([np.diag(sizes), -np.diag(sizes)])
    state = rules.state_from(physical)
    after = rules.advance(state, [action], list(np.array(task.plant())))

    def slopes(values: Array) -> Array:
        return np.asarray((values[:, : len(sizes)] - values[:, len(sizes) :]) / (2 * sizes))

    step, seen = slopes(np.array(rules.physical(after))), slopes(np.array(rules.observe(state)))
    return Model(step[:, :size], step[:, size:], seen[:, :size])
