"""Episodes whose actions come from outside, a step at a time, as a Gymnasium agent's do."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from upswing.fuse import Array, Call, Fields, Step, clamp
from upswing.policies import Decision, Policy
from upswing.simulation.agent import Control, shared
from upswing.simulation.rollouts import Scored
from upswing.tasks import Task


class _Nobody(Policy, frozen=True, tag="nobody"):
    actions: int

    @property
    def outputs(self) -> int:
        return self.actions


def stepping(task: Task, lanes: int, limit: float, restarts: bool) -> Call:
    """Return a call for one step, whose last two tables are the next starts and the actions.

    It records the inputs, the reward, 1 for a failure, 1 at the time limit, and the physical state.
    A lane whose first field is not zero takes its start in place of a step. If it `restarts`, that
    field is set when an episode ends. An action may be a choice's number, counted from 0.
    """
    commands, physical = len(task.commands()), len(task.state_names())
    loop = _Outside(Control(task.rules(), _Nobody(commands)), task.choices, restarts)
    carried = 1 + len(Scored(loop.control).begin([np.zeros(())] * physical))
    numbers = shared(task.plant()), shared(task.shaping(0)), shared([limit])
    starts, actions = np.zeros((physical, 1, lanes)), np.zeros((commands, 1, lanes))
    return Call(loop.step, 1, np.ones((carried, 1, lanes)), (*numbers, starts, actions))


@cache
@dataclass(frozen=True)
class _Outside:
    control: Control
    choices: int
    restarts: bool

    def step(
        self,
        carried: Fields,
        plant: Fields,
        shaping: Fields,
        limit: Fields,
        start: Fields,
        actions: Fields,
    ) -> Step:
        scored, rules, (waiting, *before) = Scored(self.control), self.control.rules, carried
        if self.choices:
            actions = [choice * (2 / (self.choices - 1)) - 1 for choice in actions]
        decision = Decision([clamp(action, -1.0, 1.0) for action in actions], ())
        after, _, failed = scored.carry_out(before, decision, plant, shaping)
        assert failed is not None
        going, one = waiting == 0, np.ones_like(waiting)
        reward = np.where(going, after[1] - before[1], 0.0)
        failed, late = going & failed, going & (after[0] >= limit[0])
        pairs = zip(after, scored.begin(start), strict=True)
        after = [np.where(going, stepped, first) for stepped, first in pairs]
        flags: list[Array] = [np.where(flag, one, 0.0) for flag in (failed, late, failed | late)]
        state = scored.own(after)
        record = [*rules.observe(state), reward, *flags[:2], *rules.physical(state)]
        return Step([flags[2] if self.restarts else np.zeros_like(one), *after], record)
