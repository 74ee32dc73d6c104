"""A champion as a standalone program, printed from the kernels' own trace; and motion as CSV."""

from collections.abc import Mapping

from upswing.fuse import Array, Fields, cut
from upswing.fuse.source import python_body
from upswing.simulation import Agent

_PYTHON = '''\
"""A controller for Upswing's "{task}" task. It needs only the standard library.

Call `Controller().act(state)` every {dt:.6g} s, and hold each command until the next.
Make a new `Controller` for each episode.

State:   [{state}]
Command: [{command}]

Units are SI. Angles are absolute: zero is upright, and positive leans toward +x.
It was trained on {plant}.
"""

import math


class Controller:
    def __init__(self) -> None:
        self.memory = [0.0] * {memory}

    def act(self, state) -> list[float]:
        results = _step(*map(float, state), *self.memory)
        self.memory = results[{outputs}:]
        return results[:{outputs}]


def _step({arguments}):
    {body}
'''


def python_source(agent: Agent) -> str:
    """Return a module that defines `Controller`. No text from the champion's file goes into it."""
    control, task = agent.control, agent.task

    names = [*task.state_names(), *(f"memory{i}" for i in range(agent.policy.memory))]

    def command(given: Fields, weights: Fields, scales: Fields, plant: Fields) -> Fields:
        physical, memory = cut(given, len(task.state_names()))
        decision = control.decide([*memory, *control.rules.state_from(physical)], weights, scales)
        return [*control.rules.command(decision.actions, plant), *decision.memory]

    numbers = agent.weights[:, 0].tolist(), agent.scales, task.plant()
    return _PYTHON.format(
        task=task.name,
        dt=task.dt,
        state=", ".join(task.state_names()),
        command=", ".join(f"{name} ({unit})" for name, unit in task.commands().items()),
        memory=agent.policy.memory,
        outputs=agent.policy.outputs,
        arguments=", ".join(names),
        plant=repr(task),
        body="\n    ".join(python_body(command, names, *numbers)),
    )


def csv_text(columns: Mapping[str, Array]) -> str:
    """Return named columns of numbers, written so that they read back exactly."""
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return "".join(",".join(map(str, row)) + "\n" for row in (columns, *rows))
