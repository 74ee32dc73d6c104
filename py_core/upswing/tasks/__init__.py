"""Physics, observation, starts, score and the test of success. `task` is the interface."""

from typing import TypeAlias, get_args

from upswing.tasks.cartpole import CartPole
from upswing.tasks.custom import Custom
from upswing.tasks.double import Double
from upswing.tasks.single import Single
from upswing.tasks.swinger import Swinger
from upswing.tasks.task import Input, Move, Results, Rules, Task, Trial
from upswing.tasks.torque import Torque
from upswing.tasks.triple import Triple
from upswing.tasks.two_pole import TwoPole, TwoPoleHidden

AnyTask: TypeAlias = (
    Double | Single | Triple | Torque | CartPole | TwoPole | TwoPoleHidden | Swinger | Custom
)
"""The registry: a new task is one file and one name here."""

TASKS: dict[str, type[AnyTask]] = {
    task().name: task for task in get_args(AnyTask) if task is not Custom
}

__all__ = [
    "TASKS",
    "AnyTask",
    "CartPole",
    "Custom",
    "Double",
    "Input",
    "Move",
    "Results",
    "Rules",
    "Single",
    "Swinger",
    "Task",
    "Torque",
    "Trial",
    "Triple",
    "TwoPole",
    "TwoPoleHidden",
]
