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
from upswing.fuse.kernel import FIELD_BYTES
from upswing.settings import build, check_names, choose, names
from upswing.simulation.outside import stepping
from upswing.storage.painting import paint
from upswing.tasks import TASKS

METADATA = {"render_modes": ["rgb_array"], "render_fps": 60}
_LARGEST = 1e6  # no observation comes near it
_BLOCK = np.dtype((np.void, FIELD_BYTES))


def by_field(table: Array) -> Array:
    """View a table as (fields, blocks), with a block as one item, which NumPy copies far sooner."""
    return table.view(_BLOCK)[..., 0].T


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
        self.lanes, self._outputs = self.actions[:, 0].size, by_field(self.kernel.outputs)
        self.observation_space = spaces.Box(-_LARGEST, _LARGEST, (self.inputs,), np.float32)
        self.action_space: spaces.Space[Any] = (
            spaces.Discrete(task.choices) if task.choices else spaces.Box(-1, 1, (commands,))
        )

    def draw_starts(self, rng: Generator) -> None:
        """Choose where each copy's next episode begins."""
        self.fill(self._starts, self.task.usual_starts(rng, self.lanes))

    def fill(self, table: Array, fields: Array) -> None:
        """Write (fields, lanes) into one of the kernel's tables."""
        lanes = np.ascontiguousarray(np.broadcast_to(fields, (len(fields), self.lanes)), float)
        by_field(table)[:] = lanes.view(_BLOCK)

    def reset(self, rng: Generator, options: Mapping[str, Any] | None) -> None:
        """Begin every copy again: from options["state"], which may have a row for each."""
        self.draw_starts(rng)
        check_names("option", options or {}, ["state"])
        if options:
            given = options["state"]
            each = np.ndim(given) == 2 and len(given) == self.count
            states = np.array([self.task.checked(row) for row in (given if each else [given])])
            self.fill(self._starts, states[np.minimum(np.arange(self.lanes), len(states) - 1)].T)
        self.kernel.state[:, 0] = 1
        self.kernel.run()

    def rows(self) -> Array:
        """Return a copy of the outputs, with a row for each copy of the task."""
        return self._outputs.copy().view(float)[:, : self.count].T

    def render(self) -> list[Array]:
        """Paint each copy."""
        return [np.array(paint(self.task, row[self.inputs + 3 :])) for row in self.rows()]
