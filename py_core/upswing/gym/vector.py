"""Many copies of a task, stepped by one kernel. A copy that ends starts again on the next step."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from upswing.errors import UpswingError
from upswing.fuse import Array
from upswing.gym.copies import METADATA, Copies, by_field

_MOST_COPIES = 1_000_000
_DRAW_EVERY = 8  # steps; an episode shorter than this may start where the last one did


class VectorEnvironment(VectorEnv[Array, Array, Array]):
    """Takes any of the task's settings."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        task: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if not 1 <= num_envs <= _MOST_COPIES:
            raise UpswingError(f"num_envs must be from 1 to {_MOST_COPIES:,}, not {num_envs}.")
        self._copies = copies = Copies(task, settings, num_envs, max_episode_steps, restarts=True)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.metadata = self.metadata | {"render_fps": round(1 / copies.task.dt)}
        self.single_observation_space = copies.observation_space
        self.single_action_space = copies.action_space
        self.observation_space = batch_space(copies.observation_space, num_envs)
        self.action_space = batch_space(copies.action_space, num_envs)
        padded = np.zeros((len(copies.task.commands()), copies.lanes))
        self._given = padded.T[:num_envs] if copies.action_space.shape else padded[0, :num_envs]
        self._actions = by_field(copies.actions)
        self._padded = padded.view(self._actions.dtype)
        self._everyone = np.ones(num_envs, bool)
        self._draw_every, self._age = min(_DRAW_EVERY, max_episode_steps or _DRAW_EVERY), 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._copies.reset(self.np_random, options)
        self._age = 0
        seen, *_, info = self._results()
        return seen, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        copies = self._copies
        if self._age % self._draw_every == 0:
            copies.draw_starts(self.np_random)
        self._age += 1
        self._given[:] = actions
        self._actions[:] = self._padded
        copies.kernel.run()
        return self._results()

    def render(self) -> tuple[Any, ...] | None:
        return tuple(self._copies.render()) if self.render_mode else None

    def _results(self) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        rows, at = self._copies.rows(), self._copies.inputs
        info = {"state": rows[:, at + 3 :], "_state": self._everyone}
        flags = rows[:, at + 1 : at + 3] > 0
        return rows[:, :at].astype(np.float32), rows[:, at], flags[:, 0], flags[:, 1], info
