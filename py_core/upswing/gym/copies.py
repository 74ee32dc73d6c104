"""What the single and the vector environment share: copies of a task in one resident kernel."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Array
from upswing.fuse.inplace import InPlace
from upswing.settings import build, check_names, choose, names
from upswing.simulation.outside import stepping
from upswing.storage.painting import paint
from upswing.tasks import TASKS

METADATA = {"render_modes": ["rgb_array"], "render_fps": 60}
_LARGEST = 1e6  # no observation comes near it


class Copies:
    """The kernel's outputs are the observation, the reward, two flags and the physical state."""

    def __init__(
        self, name: str, settings: Mapping[str, Any], count: int, limit: int | None, restarts: bool
    ) -> None:
        kind = choose("task", name, TASKS)
        check_names(f"{name} setting", settings, names(kind))
        self.task = task = build(kind, settings)
        if doubt := task.doubt():
            raise UpswingError(doubt)
        self.count, self.inputs, commands = count, len(task.inputs()), len(task.commands())
        self.kernel = InPlace(stepping(task, count, limit or math.inf, restarts))
        *_, self._starts, self.actions = self.kernel.params
        self.observation_space = spaces.Box(-_LARGEST, _LARGEST, (self.inputs,), np.float32)
        self.action_space: spaces.Space[Any] = (
            spaces.Discrete(task.choices) if task.choices else spaces.Box(-1, 1, (commands,))
        )

    def draw_starts(self, rng: Generator) -> None:
        """Choose where each copy's next episode begins."""
        blocks, fields, width = self._starts.shape
        starts = self.task.usual_starts(rng, blocks * width)
        self._starts[:] = (
            np.broadcast_to(starts, (fields, blocks * width))
            .reshape(fields, blocks, width)
            .swapaxes(0, 1)
        )

    def reset(self, rng: Generator, options: Mapping[str, Any] | None) -> None:
        """Begin every copy again: from options["state"], which may have a row for each."""
        self.draw_starts(rng)
        check_names("option", options or {}, ["state"])
        if options:
            given = options["state"]
            each = np.ndim(given) == 2 and len(given) == self.count
            states = np.array([self.task.checked(row) for row in (given if each else [given])])
            lanes = np.arange(self._starts[:, 0].size).reshape(len(self._starts), -1)
            self._starts[:] = states[np.minimum(lanes, len(states) - 1)].swapaxes(1, 2)
        self.kernel.state[:, 0] = 1
        self.kernel.run()

    def rows(self) -> Array:
        """Return a copy of the outputs, with a row for each copy of the task."""
        outputs = self.kernel.outputs
        return outputs.swapaxes(0, 1).copy().reshape(outputs.shape[1], -1)[:, : self.count].T

    def render(self) -> list[Array]:
        """Paint each copy."""
        return [np.array(paint(self.task, row[self.inputs + 3 :])) for row in self.rows()]
