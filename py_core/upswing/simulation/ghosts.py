"""A stage on which a run's best plays among members of its population."""

import numpy as np

from upswing.fuse import Array, Work
from upswing.simulation.agent import Agent
from upswing.simulation.stage import Hand, Stage

GHOSTS = 23
_EPISODE_SECONDS = (4.0, 9.0)  # from the first ghost to the last, so that they fall out of step


class HauntedStage:
    """Each ghost is one member for one episode from home, and then a member of a newer crowd."""

    def __init__(self, lead: Agent, crowd: Agent | None = None) -> None:
        """Both may be replaced as the run goes on. Without a crowd, the ghosts leave."""
        # One network has no ghosts, and a street is seen from behind the lead alone.
        lonely = crowd is None or crowd.weights.shape[1] == 1 or not lead.task.sketch().lengths
        self.crowd = crowd
        self.retry = False  # whether the lead, too, starts again when it touches an end stop
        lanes = 1 if crowd is None or lonely else 1 + min(GHOSTS, crowd.weights.shape[1])
        self.stage = Stage(lead, lanes)
        self._ages = np.zeros(lanes)
        self._recast(np.arange(lanes))

    def play(self, steps: int, held: Hand | None = None) -> Work[Array]:
        """Advance, and return the stage's frames."""
        stage, task = self.stage, self.stage.lead.task
        if self.crowd is None:
            stage.state, stage.weights = stage.state[:, :1], stage.weights[:, :1]
            self._ages = self._ages[:1]
        frames = yield from stage.play(steps, held)
        self._ages += steps * task.dt
        touched = np.abs(frames[:, :, 0]).max(0) >= (task.sketch().rail or np.inf)
        ended = touched | (self._ages > np.linspace(*_EPISODE_SECONDS, len(touched)))
        ended[0] = touched[0] and self.retry and not held
        stage.state[:, ended], self._ages[ended] = stage.home, 0
        self._recast(np.flatnonzero(ended))
        return frames

    def _recast(self, lanes: Array) -> None:
        if self.crowd is not None and lanes.any():
            members = self.crowd.weights
            cast = self.crowd.using(members[:, lanes * members.shape[1] // len(self._ages)])
            self.stage.weights[:, lanes] = cast.roomiest().weights
