"""Thousands of pendulums on carts, from random starts, that can all be handed to one champion."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from upswing.errors import UpswingError
from upswing.fuse import Array, Call, Fields, Step
from upswing.simulation.agent import Agent, Control, shared
from upswing.tasks.pendulum import Pendulum

_SEED = 2**32 + 1  # starts that no run has trained, validated or been tested on


class Swarm:
    """Its state begins with what is drawn: the cart's x, each mass's x and y, and 1 if it is up."""

    def __init__(self, champion: Agent, count: int) -> None:
        if not isinstance(champion.task, Pendulum):
            raise UpswingError(f"A swarm needs a pendulum on a cart, not {champion.task.name}.")
        self.champion, self.task, self.count = champion, champion.task, count

    @property
    def shown(self) -> int:
        """How many fields are for drawing."""
        return 2 + 2 * len(self.task.lengths)

    @property
    def rate(self) -> int:
        """Steps in a simulated second."""
        return self.task.control_rate

    def start(self) -> Array:
        """Return the first state."""
        task, control = self.task, self.champion.control
        own = control.begin(list(task.random_starts(np.random.default_rng(_SEED), self.count)))
        picture = control.rules.picture(control.state(own), list(np.array(task.plant())))
        return np.array([*picture, *own])[:, None]

    def call(self, state: Array, steps: int, controlled: bool) -> Call:
        """Ask for a state to be advanced. Without the champion, the carts stand still."""
        loop = _Handed(self.champion.control, self.shown)
        return Call(loop.step, steps, state, (*self.champion.params, shared([controlled])))


@cache
@dataclass(frozen=True)
class _Handed:
    control: Control
    shown: int

    def step(
        self, carried: Fields, weights: Fields, scales: Fields, plant: Fields, switch: Fields
    ) -> Step:
        rules, own = self.control.rules, carried[self.shown :]
        state, ((chosen,), _, memory) = (
            self.control.state(own),
            self.control.decide(own, weights, scales),
        )
        (brake,) = rules.steer(state, [np.zeros_like(chosen)] * 3, plant)
        state = rules.advance(state, [np.where(switch[0] > 0, chosen, brake)], plant)
        return Step([*rules.picture(state, plant), *memory, *state])
