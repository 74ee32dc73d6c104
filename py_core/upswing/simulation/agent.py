"""A policy at work on a task."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from upswing.fuse import Array, Fields
from upswing.policies import AnyPolicy, Decision, Policy
from upswing.tasks import AnyTask, Rules

STUDY_TILT = math.radians(5)
_DECIMALS = 4  # of a stored weight: short enough for a link, and far below the search's noise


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

    def begin(self, physical: Fields) -> Fields:
        """Return what an agent carries from step to step: [its memory, the task's state]."""
        memory = [np.zeros_like(physical[0])] * self.policy.memory
        return [*memory, *self.rules.state_from(physical)]

    def state(self, carried: Fields) -> Fields:
        """Return the task's part of that."""
        return carried[self.policy.memory :]

    def decide(self, carried: Fields, weights: Fields, scales: Fields) -> Decision:
        """Observe and act."""
        inputs = self.sense(self.state(carried), scales)
        return self.policy.act(weights, inputs, carried[: self.policy.memory])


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
        weights = self.weights[:, 0] if self.policy.packed else self.weights[:, None, :]
        return weights, shared(self.scales), shared(self.task.plant())

    def home(self) -> list[float]:
        """Return the physical state that it is shown from: one that it can do something about."""
        return self.task.tilted(STUDY_TILT) if self.policy.balances_only else self.task.home()

    def on(self, task: AnyTask) -> "Agent":
        """Return the same agent on another plant, which it is not told of."""
        return replace(self, task=task)

    def member(self, index: int | np.integer[Any]) -> "Agent":
        """Return one of a crowd."""
        return self.using(self.weights[:, index].astype(float))

    def rounded(self) -> "Agent":
        """Return it as it would be stored."""
        return self.using(np.round(self.weights.astype(float), _DECIMALS))

    def roomiest(self) -> "Agent":
        """Return it in a shape that every other network of its run fits too."""
        policy, weights = self.policy.roomiest(self.weights)
        return Agent(self.task, policy, self.scales, weights)

    def using(self, weights: Array) -> "Agent":
        """Return the same agent with other weights: a vector, or one column a member."""
        return Agent(self.task, self.policy, self.scales, weights.reshape(self.policy.size, -1))
