"""Pendulums played live, a few steps at a time, while people grab, push and drive them."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Call, Fields, Step, Work, cut
from upswing.physics import hand
from upswing.simulation.agent import Agent, Control, shared
from upswing.simulation.pushes import paired
from upswing.tasks.swing_up import SwingUp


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

    A frame shows the end of a step: the task's picture, which ends in 1 if it is up. Then
    come the network's inputs, hidden units and actions; the physical state that they answered and
    the command given; and the push on each mass.
    """
    task, policy = agent.task, agent.roomiest().policy
    links, nodes = len(task.sketch().lengths), policy.inputs + policy.hidden + policy.outputs
    rules, (home, plant) = task.rules(), (list(np.array(x)) for x in (task.home(), task.plant()))
    sizes = {
        "picture": len(rules.picture(rules.state_from(home), plant)) - 1,
        "up": 1,
        "nodes": nodes,
    }
    sizes |= {"physical": len(task.state_names()), "command": len(task.commands())}
    sizes |= {"pushes": 2 * links, "size": 0}
    return dict(zip(sizes, np.cumsum([0, *sizes.values()]).tolist(), strict=False))


class Stage:
    """Lane 0 is the lead, which is the one that a hand or steering acts on."""

    def __init__(self, lead: Agent, lanes: int = 1) -> None:
        """Start all at home."""
        self.lead = lead
        self.home = np.array(self.lead.control.begin(list(np.array(lead.home())[:, None])))
        self.state = self.home.repeat(lanes, 1)
        self.weights = self.lead.weights.repeat(1 if lead.policy.packed else lanes, 1)

    @property
    def lead(self) -> Agent:
        """It may be replaced by another of its run, or put on another plant."""
        return self._lead

    @lead.setter
    def lead(self, agent: Agent) -> None:
        self._lead = agent.roomiest()

    def play(
        self,
        steps: int,
        held: Hand | None = None,
        steering: Steering | None = None,
        pushes: Array | None = None,
    ) -> Work[Array]:
        """Advance, and return frames as (steps, lanes, fields). `pushes` is (steps, 2 × links)."""
        task, sketch = self.lead.task, self.lead.task.sketch()
        links = len(sketch.lengths)
        self.weights[:, :1] = self.lead.weights
        people = np.zeros((6 + links, 1, self.state.shape[1]))
        if steering:
            people[:4, 0, 0] = [1, steering.speed, steering.place or 0, steering.place is not None]
        if held and links:
            grip = hand.grip(links, held.link, held.along, sketch.form == "chain")
            people[4:, 0, 0] = [held.x, held.y, *grip]
        params = *self.lead.using(self.weights).params, shared(self.home[:, 0]), people
        pushed = np.zeros((steps, 2 * links)) if pushes is None else pushes
        inputs = pushed[:, :, None, None] if links else None
        loop = _Live(self.lead.control, not isinstance(task, SwingUp))
        result = yield Call(loop.step, steps, self.state[:, None], params, inputs)
        # Whatever a visitor does, the worst is that it starts again.
        self.state = np.where(np.isfinite(result.state).all(0), result.state[:, 0], self.home)
        return np.nan_to_num(result.outputs[:, :, 0].transpose(0, 2, 1), posinf=0, neginf=0)


@cache
@dataclass(frozen=True)
class _Live:
    control: Control
    restarts: bool  # whatever cannot get up after a fall begins again

    def step(
        self,
        own: Fields,
        weights: Fields,
        scales: Fields,
        plant: Fields,
        home: Fields,
        people: Fields,
        pushes: Fields = (),
    ) -> Step:
        control, rules, before = self.control, self.control.rules, self.control.state(own)
        (steered,), wish, target, grip = cut(people, 1, 3, 2)
        chosen, hidden, memory = control.decide(own, weights, scales)
        pairs = zip(rules.steer(before, wish, plant), chosen, strict=True)
        actions = [np.where(steered > 0, wished, action) for wished, action in pairs]
        pulls = zip(rules.pull(before, plant, grip, target), paired(pushes), strict=True)
        state = rules.advance(before, actions, plant, [(x + a, y + b) for (x, y), (a, b) in pulls])
        nodes = [*control.sense(before, scales), *hidden, *chosen]
        causes = [*rules.physical(before), *rules.command(actions, plant), *pushes]
        after = [*memory, *state]
        if self.restarts:
            lost = rules.failed(state, plant)
            after = [np.where(lost, first, now) for first, now in zip(home, after, strict=True)]
        return Step(after, [*rules.picture(state, plant), *nodes, *causes])
