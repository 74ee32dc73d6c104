"""One task as a Gymnasium environment. The time limit is `gymnasium.make`'s wrapper."""

from typing import Any

import gymnasium
import numpy as np

from upswing.errors import UpswingError
from upswing.fuse import Array
from upswing.gym.copies import METADATA, Copies


class Environment(gymnasium.Env[Array, Any]):
    """Takes any of the task's settings."""

    metadata = METADATA

    def __init__(self, task: str, render_mode: str | None = None, **settings: Any) -> None:
        self._copies = copies = Copies(task, settings, 1, None, restarts=False)
        self.observation_space, self.action_space = copies.observation_space, copies.action_space
        self.metadata = METADATA | {"render_fps": round(1 / copies.task.dt)}
        self.render_mode = render_mode
        outputs = copies.kernel.outputs[0, :, 0]
        self._seen, self._state = outputs[: copies.inputs], outputs[copies.inputs + 3 :]
        self._result = outputs[copies.inputs : copies.inputs + 2]
        self._action, self._run = copies.actions[0, :, 0], copies.kernel.run
        self._choices = range(copies.task.choices)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._copies.reset(self.np_random, options)
        return self._seen.astype(np.float32), {"state": self._state.copy()}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        self._action[:] = action
        if self._choices and self._action.item() not in self._choices:
            raise UpswingError(f"An action must be 0 to {self._choices[-1]}, not {action!r}.")
        self._run()
        reward, failed = self._result.tolist()
        return (
            self._seen.astype(np.float32),
            reward,
            failed > 0,
            False,
            {"state": self._state.copy()},
        )

    def render(self) -> Any:
        return self._copies.render()[0] if self.render_mode else None
