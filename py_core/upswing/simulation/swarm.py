"""Thousands of pendulums on carts, from random starts, that can all be handed to one champion."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from upswing.fuse import Array, Call, Fields, Step
from upswing.policies import Policy
from upswing.simulation.agent import Agent, Control, shared
from upswing.tasks.pendulum_rules import PendulumRules

_SEED = 2**32 + 1  # starts that no run has trained, validated or been tested on


@dataclass(frozen=True)
class Swarm:
    """Its state begins with what is drawn: the cart's x, each mass's x and y, and 1 if it is up."""

    champion: Agent
    count: int

    @property
    def shown(self) -> int:
        """How many fields are for drawing."""
        return 2 + 2 * len(self.champion.task.lengths)

    @property
    def rate(self) -> int:
        """Steps in a simulated second."""
        return self.champion.task.control_rate

    def start(self) -> Array:
        """Return the first state."""
        task, rules = self.champion.task, self.champion.task.rules()
        state = rules.state_from(list(task.random_starts(np.random.default_rng(_SEED), self.count)))
        return np.array([*rules.picture(state, list(np.array(task.plant()))), *state])[:, None]

    def call(self, state: Array, steps: int, controlled: bool) -> Call:
        """Ask for a state to be advanced. Without the champion, the carts stand still."""
        loop = _Handed(self.champion.task.rules(), self.champion.policy, self.shown)
        return Call(loop.step, steps, state, (*self.champion.params, shared([controlled])))


@cache
@dataclass(frozen=True)
class _Handed:
    rules: PendulumRules
    policy: Policy
    shown: int

    def step(
        self, carried: Fields, weights: Fields, scales: Fields, plant: Fields, switch: Fields
    ) -> Step:
        rules, state = self.rules, carried[self.shown :]
        (chosen,) = Control(rules, self.policy).decide(state, weights, scales).actions
        brake = rules.steer(state, [np.zeros_like(chosen)] * 3, plant)
        state = rules.advance(state, [np.where(switch[0] > 0, chosen, brake)], plant)
        return Step([*rules.picture(state, plant), *state])
