"""Chooses a fixed network for a task."""

from typing import Annotated, Literal

from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Array
from upswing.policies import AnyPolicy, Grown, Linear, Mirror, Neurons, Team
from upswing.policies.policy import MAX_UNITS
from upswing.settings import about
from upswing.simulation import Agent
from upswing.tasks import AnyTask

Units = Annotated[int, about("Hidden units in each network.", 1, MAX_UNITS)]
FirstNoise = Annotated[float, about("The size of the first random weights.", 0.001, 10)]
Network = Annotated[
    Literal["auto", "mirror", "plain", "recurrent", "linear", "team"],
    about("The kind of network. auto is the simplest that suits the task."),
]
_MOST_WEIGHTS, _MOST_IN_ALL = 8000, 20_000_000
ALL_WEIGHTS = (Mirror, Neurons, Team, Grown, Linear)
"""The policies in which any number may be changed."""


def network_for(task: AnyTask, kind: str, units: int, members: int = 2) -> AnyPolicy:
    """Return a network's shape. A team has `members` subnetworks of `units` each."""
    odd, even = parities(task)
    actions = len(task.commands())
    if kind == "auto":
        simplest = "linear" if task.balancing else "mirror" if even and odd else "plain"
        kind = "recurrent" if task.hides_speeds else simplest
    if task.hides_speeds and kind not in ("recurrent", "team"):
        raise UpswingError(f"{task.name} hides the speeds, so a {kind} network cannot do it.")
    if actions > 1 and kind not in ("plain", "recurrent"):
        raise UpswingError(f"A {kind} network gives one action, and {task.name} needs {actions}.")
    if kind == "mirror":
        if not (even and odd):
            raise UpswingError("A mirror network needs inputs that a mirror flips, and others.")
        return Mirror(odd, even, units)
    if kind == "team":
        plain = Neurons(members + odd, units, bias=not task.balancing)
        return Team(Mirror(members + odd, even, units) if even else plain, members)
    if kind == "linear":
        return Linear(odd + even)
    return Neurons(odd + even, units, kind == "recurrent", not task.balancing, actions)


def check_size(policy: AnyPolicy, members: int = 1) -> None:
    """Refuse a network too large to compile, or a population too large to hold."""
    if policy.size > _MOST_WEIGHTS and not policy.packed:
        raise UpswingError(
            f"A {policy.name} network may have {_MOST_WEIGHTS:,} weights, not {policy.size:,}."
        )
    if policy.size * members > _MOST_IN_ALL:
        raise UpswingError(
            f"A population may have {_MOST_IN_ALL:,} weights in all. Make it smaller."
        )


def parities(task: AnyTask) -> tuple[int, int]:
    """Count a task's odd inputs and its even ones."""
    odd = sum(each.odd for each in task.inputs())
    return odd, len(task.inputs()) - odd


def agent_with(task: AnyTask, policy: AnyPolicy, weights: Array) -> Agent:
    """Return an agent that scales its inputs as the task advises."""
    scales = tuple(each.scale for each in task.inputs())
    return Agent(task, policy, scales, weights.reshape(policy.size, -1))


def random_agent(
    task: AnyTask, policy: AnyPolicy, members: int, rng: Generator, size: float | None = None
) -> Agent:
    """Return networks with random weights: small ones, unless `size` is given."""
    check_size(policy, members)
    unit = policy.member if isinstance(policy, Team) else policy
    size = size or (0.08 if isinstance(unit, Mirror) else 0.3)
    return agent_with(task, policy, size * rng.standard_normal((policy.size, members)))
