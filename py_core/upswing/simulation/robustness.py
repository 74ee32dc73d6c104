"""A report card for a swing-up champion, modelled on the AI Olympics' robustness tests."""

import math
from typing import Any, NamedTuple

import msgspec
import numpy as np

from upswing.errors import UpswingError
from upswing.fuse import Work
from upswing.simulation.agent import Agent
from upswing.simulation.pushes import Pushes
from upswing.simulation.rollouts import tallied
from upswing.tasks import Trial
from upswing.tasks.links import Tally
from upswing.tasks.swing_up import SwingUp

_SEED = 2**32 + 2  # starts that no run has trained or validated on
_STARTS, _PUSHED, _CELLS = 256, 32, 24
_FLAWS: dict[str, tuple[str, list[float]]] = {
    "sensor_noise": ("rad; 10 × in rad/s", [0.002, 0.005, 0.01, 0.02, 0.05]),
    "actuator_noise": ("of the most", [0.02, 0.05, 0.1, 0.2, 0.4]),
    "actuator_lag": ("s", [0.005, 0.01, 0.02, 0.04, 0.08]),
    "delay": ("control steps", [1, 2, 3, 4, 5]),
    "model_error": ("of each mass and length", [0.05, 0.1, 0.2, 0.3, 0.4]),
}
_PUSHES, _KNOCK = [0.02, 0.05, 0.1, 0.2, 0.5], 1.0  # as shares of the chain's weight


class Test(NamedTuple):
    """The share of episodes that succeed at each level of one disturbance."""

    unit: str
    levels: list[float]
    success: list[float]


class Card(NamedTuple):
    """Each test changes one thing in the champion's own plant. See docs/tasks.md."""

    tests: dict[str, Test]
    up_under_knocks: float
    map_axes: tuple[str, str]
    map: list[list[bool]]  # rows from the top: whether it is held from the middle of each cell


def report_card(agent: Agent) -> Work[Card]:
    """Measure it."""
    task, rng = agent.task, np.random.default_rng(_SEED)
    if not isinstance(task, SwingUp):
        raise UpswingError(f"A report card is for a pendulum that swings up, not for {task.name}.")
    trial, tests = Trial(task.random_starts(rng, _STARTS), task.usual_steps()), {}
    for name, (unit, levels) in _FLAWS.items():
        tests[name] = Test(unit, levels, [])
        for level in levels:
            changes: Any = {name: level} | (
                {"rate_noise": 10 * level} if name == "sensor_noise" else {}
            )
            tallies = yield from tallied(agent.on(msgspec.structs.replace(task, **changes)), trial)
            tests[name].success.append(float(task.held(trial, tallies).mean()))

    weight = 9.81 * sum(task.masses)
    tests["pushes"] = pushed = Test("N", [round(share * weight, 2) for share in _PUSHES], [])
    for strength in pushed.levels:
        tally = yield from _pushed(agent, strength, 20, rng)
        pushed.success.append(float((tally.last_down == 0).mean()))
    knocked = yield from _pushed(agent, _KNOCK * weight, 60, rng)

    middles = (2 * np.arange(_CELLS) + 1) / _CELLS - 1
    across, down = (each.ravel() for each in np.meshgrid(middles, -middles))
    grid = Trial(np.zeros((len(task.state_names()), _CELLS**2)), trial.steps)
    grid.starts[task.angles] = math.pi * across
    if several := len(task.lengths) > 1:
        grid.starts[task.angles][1:] = math.pi * down
    else:
        grid.starts[task.rates] = 10 * down
    held = task.held(grid, (yield from tallied(agent, grid))).reshape(_CELLS, -1)
    axes = "first angle, ±180°", "outer angle, ±180°" if several else "rate, ±10 rad/s"
    return Card(tests, float(knocked.ups.mean() * task.dt / 60), axes, held.tolist())


def _pushed(agent: Agent, strength: float, seconds: float, rng: np.random.Generator) -> Work[Tally]:
    """Push it about, from upright."""
    task = agent.task
    links, steps = len(task.sketch().lengths), round(seconds / task.dt)
    pushes = np.dstack([Pushes(links, rng).next(steps, task.dt, strength) for _ in range(_PUSHED)])
    starts = np.array([task.tilted(0)] * _PUSHED).T
    return Tally(*(yield from tallied(agent, Trial(starts, steps), pushes)))
