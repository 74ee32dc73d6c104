"""CMA-ES, from the `cmaes` library.

Hansen, "The CMA Evolution Strategy: A Tutorial" (2016). It learns which weights must change
together, at a cost that grows with their square, so it suits small networks and little luck.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Work
from upswing.learners import networks
from upswing.learners import population as common
from upswing.learners.learner import Generation, Learner, Lesson
from upswing.simulation import Agent
from upswing.tasks import AnyTask

_MOST_WEIGHTS = 1000


@dataclass
class State:
    """The centre, and the library's own state, which is numbers and arrays."""

    centre: Agent
    search: dict[str, Any]


class Cma(Learner[State], frozen=True):
    """Draws networks from a Gaussian, and reshapes it toward the better ones."""

    title: ClassVar = "CMA-ES"
    summary: ClassVar = "Draws networks from a Gaussian, and reshapes it toward the better ones."
    validate_every: ClassVar = 10
    patience: ClassVar = 300
    inherits: ClassVar = networks.ALL_WEIGHTS
    shaped_by: ClassVar = ("units", "network")

    population: common.Population = 64
    units: networks.Units = 6
    network: networks.Network = "auto"
    episodes: common.Episodes = 8
    episode_seconds: common.EpisodeSeconds = 7.0
    noise: common.Noise = 0.15

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        policy = networks.network_for(task, self.network, self.units)
        centre = parent or networks.random_agent(task, policy, 1, rng, self.noise / 10)
        if centre.policy.size > _MOST_WEIGHTS:
            raise UpswingError(f"cma takes networks of at most {_MOST_WEIGHTS} weights. Use es.")
        return State(centre, self._around(centre, self.noise * (0.2 if parent else 1)))

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        from cmaes import CMA  # here, since only this learner should wait for it

        search = CMA.__new__(CMA)
        search.__setstate__(dict(state.search))
        search.reseed_rng(int(rng.integers(2**31, dtype=np.int32)))  # its own is not in its state
        # The library's `ask` gives these same draws, but multiplies two whole matrices for each.
        axes, spreads = search._eigen_decomposition()
        steps = search._rng.randn(self.population, search.dim) * spreads @ axes.T
        members = search.mean + state.search["_sigma"] * steps
        population = state.centre.using(members.T)
        scores = yield from common.try_out(
            population, self.episodes, self.episode_seconds, rng, lesson
        )

        search.tell(list(zip(members, (-common.standing(scores)).tolist(), strict=True)))
        state.centre = state.centre.using(search.mean.copy())
        # On a plateau it drifts without bound, and in a pit it shrinks to nothing.
        sound = 1e-6 < common.spread(population.weights) < 1e3
        state.search = search.__getstate__() if sound else self._around(state.centre, self.noise)
        gauge = common.diversity(population.weights)
        return Generation(population, scores, state.centre, gauges=(gauge,))

    def _around(self, centre: Agent, noise: float) -> dict[str, Any]:
        from cmaes import CMA

        mean = np.clip(centre.weights[:, 0], -1e3, 1e3)
        return dict(CMA(mean, noise, population_size=self.population).__getstate__())
