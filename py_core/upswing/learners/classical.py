"""Controllers that are designed and not trained: PID, and LQR from the task's own physics."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import msgspec
import numpy as np
from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.learners import networks
from upswing.learners import population as common
from upswing.learners.learner import Generation, Learner, Lesson
from upswing.policies import Cascade, Linear
from upswing.settings import about
from upswing.simulation import Agent
from upswing.simulation.linearise import linearise
from upswing.tasks import AnyTask

_NEEDS_FORCE = "it needs any force between the two extremes, so actions must be continuous"


@dataclass
class State:
    """The controller."""

    agent: Agent


class _Designed(Learner[State], frozen=True):
    trains: ClassVar = False

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        scores = yield from common.try_out(state.agent, 1, 7, rng, lesson)
        return Generation(state.agent, scores._replace(steps=0, finished=0), state.agent)


class Pid(_Designed, frozen=True):
    """The cart's gains choose a lean toward the centre, and the pole's gains hold that lean."""

    title: ClassVar = "PID"
    summary: ClassVar = "No learning: three gains hold the pole, and two more centre the cart."

    pole_p: Annotated[float, about("Force for the pole's error.", 0, 300, "N/rad")] = 200.0
    pole_i: Annotated[float, about("Force for its error so far.", 0, 300, "N/(rad s)")] = 8.0
    pole_d: Annotated[float, about("Force for its rate.", 0, 60, "N s/rad")] = 45.0
    cart_p: Annotated[float, about("Lean for the cart's offset.", 0, 1, "rad/m")] = 0.45
    cart_d: Annotated[float, about("Lean for its speed.", 0, 1, "rad s/m")] = 0.25

    def refusal(self, task: AnyTask) -> str | None:
        if not task.balancing or len(task.inputs()) != Cascade().inputs:
            return "it is built for one pole on a cart that is pushed by a force"
        return _NEEDS_FORCE if task.choices else None

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        return State(self.controller(task))

    @classmethod
    def gains_of(cls, controller: Agent) -> dict[str, float]:
        """Undo `controller`."""
        return dict(zip(cls.__struct_fields__, controller.weights[:, 0].tolist(), strict=False))

    def controller(self, task: AnyTask) -> Agent:
        """Return these gains at work."""
        (most,) = task.rules().command([np.ones(())], list(np.array(task.plant())))
        weights = np.array([*msgspec.structs.astuple(self), task.dt, 1 / most])[:, None]
        return Agent(task, Cascade(), (1.0,) * 4, weights)


class Lqr(_Designed, frozen=True):
    """The linear rule that is best near upright, for a quadratic cost."""

    title: ClassVar = "LQR"
    summary: ClassVar = "No learning: the best linear rule near upright. It cannot swing up."

    place_cost: Annotated[float, about("The cost of the cart's offset.", 0.001, 1e4, "1/m²")] = 1.0
    angle_cost: Annotated[float, about("The cost of each link's lean.", 0.001, 1e4, "1/rad²")] = (
        10.0
    )
    effort_cost: Annotated[float, about("The cost of the hardest push.", 0.001, 1e6)] = 30.0

    def refusal(self, task: AnyTask) -> str | None:
        if not task.sketch().lengths:
            return "the task has no upright state to hold"
        if task.choices:
            return _NEEDS_FORCE
        sees = linearise(task).observation
        return (
            None
            if np.linalg.matrix_rank(sees, 1e-6) == sees.shape[1]
            else "it must see every speed"
        )

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        model = linearise(task)
        costs = {"x": self.place_cost, "angle": self.angle_cost}
        q = np.diag([costs.get(name.rstrip("12345"), 0.0) for name in task.state_names()])
        gain = riccati_gain(model.state, model.action, q, np.array([[self.effort_cost]]))
        scales = np.array([each.scale for each in task.inputs()])
        weights = -gain @ np.linalg.pinv(scales[:, None] * model.observation, 1e-6)
        return State(networks.agent_with(task, Linear(len(scales)), weights))


def riccati_gain(a: Array, b: Array, q: Array, r: Array) -> Array:
    """Return K, such that u = -K x minimises the sum of x'Qx + u'Ru where x becomes Ax + Bu.

    By the doubling algorithm (Anderson, 1978): each turn doubles the horizon.
    """
    power, spread, cost = a, b @ np.linalg.solve(r, b.T), q
    for _ in range(30):
        damped = np.linalg.inv(np.eye(len(a)) + spread @ cost)
        spread, cost, power = (
            spread + power @ damped @ spread @ power.T,
            cost + power.T @ cost @ damped @ power,
            power @ damped @ power,
        )
    return np.linalg.solve(r + b.T @ cost @ b, b.T @ cost @ a)
