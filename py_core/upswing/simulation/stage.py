"""Pendulums played live, a few steps at a time, while people grab, push and drive them."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Call, Fields, Step, Work
from upswing.physics import hand
from upswing.policies import Policy
from upswing.simulation.agent import Agent, Control, shared
from upswing.tasks.pendulum_rules import PendulumRules


class Hand(NamedTuple):
    """Holds the point `along` (0 to 1) a link, and pulls it toward (x, y)."""

    link: int
    along: float
    x: float
    y: float


class Steering(NamedTuple):
    """Takes the cart from the network: to a place (m) if there is one, or else at a speed (m/s)."""

    speed: float = 0.0
    place: float | None = None


def layout(agent: Agent) -> dict[str, int]:
    """Say where each part of a pendulum's frame starts, and its `size`.

    A frame shows the end of a step: the cart's x, each mass's x and height, and 1 if it is up. Then
    come the network's inputs, hidden units and actions; the physical state that they answered and
    the command given; and the push on each mass.
    """
    links = len(agent.task.lengths)
    nodes = agent.policy.inputs + agent.policy.wiring(agent.weights[:, 0]).hidden + 1
    sizes = {"cart": 1, "masses": 2 * links, "up": 1, "nodes": nodes, "physical": 2 + 2 * links}
    sizes |= {"command": 1, "pushes": 2 * links, "size": 0}
    return dict(zip(sizes, np.cumsum([0, *sizes.values()]).tolist(), strict=False))


class Stage:
    """Lane 0 is the lead, which is the one that a hand or steering acts on."""

    def __init__(self, lead: Agent, lanes: int = 1) -> None:
        """Start all hanging. `lead` may be replaced by one with as many links and weights."""
        self.lead = lead
        task = lead.task
        self.home = np.array(task.rules().state_from(list(np.array(task.home())[:, None])))
        self.state = self.home.repeat(lanes, 1)
        self.weights = lead.weights.repeat(lanes, 1)

    def play(
        self,
        steps: int,
        held: Hand | None = None,
        steering: Steering | None = None,
        pushes: Array | None = None,
    ) -> Work[Array]:
        """Advance, and return frames as (steps, lanes, fields). `pushes` is (steps, 2 × links)."""
        task, links = self.lead.task, len(self.lead.task.lengths)
        self.weights[:, :1] = self.lead.weights
        people = np.zeros((6 + links, 1, self.state.shape[1]))
        if steering:
            people[:4, 0, 0] = [1, steering.speed, steering.place or 0, steering.place is not None]
        if held:
            people[4:, 0, 0] = [held.x, held.y, *hand.grip(links, held.link, held.along)]
        params = self.weights[:, None], shared(self.lead.scales), shared(task.plant()), people
        inputs = (np.zeros((steps, 2 * links)) if pushes is None else pushes)[:, :, None, None]
        loop = _Live(task.rules(), self.lead.policy)
        result = yield Call(loop.step, steps, self.state[:, None], params, inputs)
        # Whatever a visitor does, the worst is that it hangs again.
        self.state = np.where(np.isfinite(result.state).all(0), result.state[:, 0], self.home)
        return np.nan_to_num(result.outputs[:, :, 0].transpose(0, 2, 1), posinf=0, neginf=0)


@cache
@dataclass(frozen=True)
class _Live:
    rules: PendulumRules
    policy: Policy

    def step(
        self,
        before: Fields,
        weights: Fields,
        scales: Fields,
        plant: Fields,
        people: Fields,
        pushes: Fields,
    ) -> Step:
        rules, (steered, *wish), target, grip = self.rules, people[:4], people[4:6], people[6:]
        inputs = Control(rules, self.policy).sense(before, scales)
        (chosen,), hidden = self.policy.act(weights, inputs)
        actions = [np.where(steered > 0, rules.steer(before, wish, plant), chosen)]
        pulls = hand.forces(
            rules.shape(before, plant), rules.pose(before), before[:2], grip, target
        )
        forces = [(x + pushes[2 * i], y + pushes[2 * i + 1]) for i, (x, y) in enumerate(pulls)]
        state = rules.advance(before, actions, plant, forces)
        causes = [*rules.physical(before), *rules.command(actions, plant), *pushes]
        return Step(state, [*rules.picture(state, plant), *inputs, *hidden, chosen, *causes])
