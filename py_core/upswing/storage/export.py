"""A champion as a standalone program, printed from the kernels' own trace; and motion as CSV.

The only text of a champion's that goes into a program is its name, as an escaped string.
"""

import csv
import io
import string
import textwrap
from collections.abc import Mapping

from upswing.fuse import Array, Fields, cut
from upswing.fuse.source import Program
from upswing.simulation import Agent

_PLAIN = string.ascii_letters + string.digits + " .,-_"
_ABOUT = """\
A controller for Upswing's "{task}" task.

{usage}
Act every {dt:.6g} s, and hold each command until the next.

{state}
{command}

Units are SI. Angles are absolute: zero is upright, and positive leans toward +x.
{plant}
"""
_PYTHON = '''\
"""{about}"""

import math

NAME = {name!a}


class Controller:
    def __init__(self) -> None:
        self.memory = [0.0] * {memory}

    def act(self, state) -> list[float]:
        results = _step(*map(float, state), *self.memory)
        self.memory = results[{outputs}:]
        return results[:{outputs}]


def _step({arguments}):
    {body}
{helper}'''
_C = """\
/* {about} */

#include <math.h>

#define UPSWING_NAME "{name}"
#define UPSWING_STATES {states}
#define UPSWING_COMMANDS {outputs}

typedef struct {{
    double memory[{memory}];
}} upswing_controller;
{helper}
void upswing_act(upswing_controller *controller, const double state[], double command[])
{{
    (void)controller;
    (void)state;
    {body}
}}
"""


def program(agent: Agent) -> Program:
    """Trace [physical state, memory] to [commands, memory]."""
    control, states = agent.control, len(agent.task.state_names())

    def command(given: Fields, weights: Fields, scales: Fields, plant: Fields) -> Fields:
        physical, memory = cut(given, states)
        decision = control.decide([*memory, *control.rules.state_from(physical)], weights, scales)
        return [*control.rules.command(decision.actions, plant), *decision.memory]

    return Program.traced(command, states + agent.policy.memory, *agent.params)


def about(agent: Agent, usage: str) -> str:
    """Say how an export is used."""
    task = agent.task
    commands = (f"{name} ({unit})" if unit else name for name, unit in task.commands().items())
    text = _ABOUT.format(
        task=task.name,
        usage=usage,
        dt=task.dt,
        state=textwrap.fill(f"State:   [{', '.join(task.state_names())}]", 96),
        command=textwrap.fill(f"Command: [{', '.join(commands)}]", 96),
        plant=textwrap.fill(f"It was trained on {task!r}.", 96),
    )
    # A user's own task brings its own names, which must not end a comment or a docstring.
    return text.replace("*/", "* /").replace("/*", "/ *").replace("\\", "/").replace('"', "'")


def python_source(agent: Agent, name: str = "") -> str:
    """Return a module that defines `Controller`."""
    states, policy = len(agent.task.state_names()), agent.policy
    names = [*(f"state{i}" for i in range(states)), *(f"memory{i}" for i in range(policy.memory))]
    body, helper = program(agent).python(names)
    usage = (
        "Make a `Controller()` for each episode, and call its `act(state)`. It needs only `math`."
    )
    return _PYTHON.format(
        name=name,
        about=about(agent, usage),
        memory=policy.memory,
        outputs=policy.outputs,
        arguments=", ".join(names),
        body="\n    ".join(body),
        helper=helper,
    )


def c_source(agent: Agent, name: str = "") -> str:
    """Return a C99 file that defines `upswing_act`."""
    states, policy = len(agent.task.state_names()), agent.policy
    memory = [f"controller->memory[{i}]" for i in range(policy.memory)]
    targets = [*(f"command[{i}]" for i in range(policy.outputs)), *memory]
    body, helper = program(agent).c([*(f"state[{i}]" for i in range(states)), *memory], targets)
    usage = (
        "Zero an upswing_controller for each episode, and call upswing_act. It allocates nothing.\n"
        "For the same bits as Upswing, compile with -ffp-contract=off, which -std=c99 implies."
    )
    return _C.format(
        name="".join(chr(b) if chr(b) in _PLAIN else f"\\{b:03o}" for b in name.encode()),
        about=about(agent, usage),
        states=states,
        memory=policy.memory or 1,
        outputs=policy.outputs,
        body="\n    ".join(body),
        helper=helper,
    )


def _cells(column: Array) -> list[object]:
    """A spreadsheet would run text that starts like a formula, unless a quote comes first."""
    cells: list[object] = column.tolist()
    if column.dtype.kind not in "OU":
        return cells
    return [f"'{c}" if isinstance(c, str) and c.startswith(tuple("=+-@\t\r")) else c for c in cells]


def csv_text(columns: Mapping[str, Array]) -> str:
    """Return named columns, with numbers written so that they read back exactly."""
    rows = zip(*map(_cells, columns.values()), strict=True)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *rows])
    return text.getvalue()
