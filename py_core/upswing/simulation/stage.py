"""Pendulums played live: a lead that a visitor can grab, among ghosts of its population.

A frame holds, for each of them: the cart's x, each mass's x and height, and 1 if it is up; and
then the network's inputs, hidden activations and actions.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Call, Fields, Step, Work
from upswing.physics import chain, hand
from upswing.policies import Policy
from upswing.simulation.agent import Agent, Control, shared
from upswing.tasks.pendulum_rules import UP, PendulumRules

GHOSTS = 23
_GHOST_SECONDS = 7.0


class Hand(NamedTuple):
    """Holds the point `along` (0 to 1) a link, and pulls it toward (x, y)."""

    link: int
    along: float
    x: float
    y: float


class Stage:
    """Lane 0 is the lead. Each ghost is one member for one episode, and then a newer one."""

    def __init__(self, lead: Agent, crowd: Agent | None = None) -> None:
        """Start everyone hanging. `lead` and `crowd` may be replaced by others of their shape."""
        self.lead, self.crowd = lead, crowd
        self.retry = False  # whether the lead, too, starts again when it touches an end stop
        self._rules = lead.task.rules()
        self._loop = _Live(self._rules, lead.policy)
        self._home = np.array(self._rules.state_from(list(np.array(lead.task.home())[:, None])))
        lanes = 1 if crowd is None else 1 + min(GHOSTS, crowd.weights.shape[1])
        self._state = self._home.repeat(lanes, 1)
        self._weights = lead.weights.repeat(lanes, 1)
        self._recast(np.arange(1, lanes))
        self._ages = np.linspace(0, 0.8 * _GHOST_SECONDS, lanes)  # so they do not all end at once

    def play(self, steps: int, held: Hand | None = None) -> Work[Array]:
        """Advance, and return the frames as (steps, lanes, fields)."""
        task, links = self.lead.task, self._rules.links
        if self.crowd is None and len(self._ages) > 1:
            self._state, self._weights = self._state[:, :1], self._weights[:, :1]
            self._ages = self._ages[:1]
        self._weights[:, :1] = self.lead.weights
        pull = np.zeros((2 + links, 1, len(self._ages)))
        if held:
            pull[:, 0, 0] = [held.x, held.y, *hand.grip(links, held.link, held.along)]
        params = self._weights[:, None], shared(self.lead.scales), shared(task.plant()), pull
        result = yield Call(self._loop.step, steps, self._state[:, None], params)

        self._state = state = np.array(result.state[:, 0])
        self._ages += steps * task.dt
        touched = np.abs(state[0]) >= task.rail
        ended = touched | (self._ages > _GHOST_SECONDS)
        ended[0] = touched[0] and self.retry and not held
        ended |= ~np.isfinite(state).all(0)
        if ended.any():
            state[:, ended], self._ages[ended] = self._home, 0
            self._recast(np.flatnonzero(ended))
        return result.outputs[:, :, 0].transpose(0, 2, 1)

    def _recast(self, lanes: Array) -> None:
        if self.crowd is not None:
            members = self.crowd.weights
            self._weights[:, lanes] = members[
                :, (lanes - 1) * members.shape[1] // len(self._state.T)
            ]


@cache
@dataclass(frozen=True)
class _Live:
    rules: PendulumRules
    policy: Policy

    def step(
        self, state: Fields, weights: Fields, scales: Fields, plant: Fields, pull: Fields
    ) -> Step:
        rules, links = self.rules, self.rules.unpack(plant).chain
        inputs = Control(rules, self.policy).sense(state, scales)
        actions, hidden = self.policy.act(weights, inputs)
        points = [value for point in chain.positions(links, state[2:], state[0]) for value in point]
        up = np.where(rules.height(state, plant) > UP, np.ones_like(state[0]), 0.0)
        forces = hand.forces(links, state[2:], state[:2], pull[2:], pull[:2])
        frame = [state[0], *points, up, *inputs, *hidden, *actions]
        return Step(rules.advance(state, actions, plant, forces), frame)
