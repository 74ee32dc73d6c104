"""Physics, observation, starts, score and the test of success. `task` is the interface."""

from typing import TypeAlias, get_args

from upswing.tasks.double import Double
from upswing.tasks.single import Single
from upswing.tasks.task import Input, Results, Rules, Task, Trial

AnyTask: TypeAlias = Double | Single
"""The registry: a new task is one file and one name here."""

TASKS: dict[str, type[AnyTask]] = {task().name: task for task in get_args(AnyTask)}

__all__ = ["TASKS", "AnyTask", "Double", "Input", "Results", "Rules", "Single", "Task", "Trial"]
