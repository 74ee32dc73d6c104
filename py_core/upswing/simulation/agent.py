"""A policy at work on a task."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from upswing.fuse import Array, Fields
from upswing.policies import AnyPolicy, Decision, Policy
from upswing.tasks import AnyTask, Rules


def shared(values: ArrayLike) -> Array:
    """Return a table whose fields are the same for every episode."""
    return np.asarray(values, float)[:, None, None]


@dataclass(frozen=True)
class Control:
    """The traced code of an agent. It holds shapes and no numbers."""

    rules: Rules
    policy: Policy

    def sense(self, state: Fields, scales: Fields) -> Fields:
        """Return the scaled inputs."""
        return [x * scale for x, scale in zip(self.rules.observe(state), scales, strict=True)]

    def decide(self, state: Fields, weights: Fields, scales: Fields) -> Decision:
        """Observe and act."""
        return self.policy.act(weights, self.sense(state, scales))


@dataclass(frozen=True, eq=False)
class Agent:
    """Everything a rollout needs. `weights` is (policy size, members): one column, or a crowd."""

    task: AnyTask
    policy: AnyPolicy
    scales: tuple[float, ...]
    weights: Array

    @property
    def control(self) -> Control:
        """The traced code."""
        return Control(self.task.rules(), self.policy)

    @property
    def params(self) -> tuple[Array, Array, Array]:
        """The tables of weights, scales and plant, with the members along the lanes."""
        return self.weights[:, None, :], shared(self.scales), shared(self.task.plant())

    def using(self, weights: Array) -> "Agent":
        """Return the same agent with other weights: a vector, or one column a member."""
        return Agent(self.task, self.policy, self.scales, weights.reshape(self.policy.size, -1))
