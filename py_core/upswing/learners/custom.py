"""A user's own learner: `Search` is what they write, and `CustomLearner` wraps it."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Array, Work
from upswing.learners import networks
from upswing.learners import population as common
from upswing.learners.learner import Generation, Learner, Lesson
from upswing.simulation import Agent
from upswing.tasks import AnyTask


class Search:
    """Subclass this. Keep all that changes in `state`, as numbers and arrays, to be saved."""

    def start(self, weights: Array, rng: Generator) -> dict[str, Any]:
        """Return the first state, given one network's weights to begin from."""
        raise NotImplementedError

    def ask(self, state: dict[str, Any], rng: Generator) -> Array:
        """Return the networks to try, as (members, weights)."""
        raise NotImplementedError

    def tell(self, state: dict[str, Any], members: Array, places: Array) -> Array:
        """Learn from each member's place, where 0 is the worst. Return the weights to validate."""
        raise NotImplementedError


@dataclass
class State:
    """A network of the right shape, and the user's own state."""

    shape: Agent
    own: dict[str, Any]


class CustomLearner(Learner[State], frozen=True):
    """Loading a file registers a subclass with that file's `search`."""

    title: ClassVar = "Your own learner"
    summary: ClassVar = "Asks for networks, and is told how they placed."
    validate_every: ClassVar = 15
    patience: ClassVar = 300
    inherits: ClassVar = networks.ALL_WEIGHTS
    shaped_by: ClassVar = ("units", "network")
    search: ClassVar[Search]

    units: networks.Units = 12
    network: networks.Network = "auto"
    episodes: common.Episodes = 6
    episode_seconds: common.EpisodeSeconds = 7.0

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        policy = networks.network_for(task, self.network, self.units)
        first = parent or networks.random_agent(task, policy, 1, rng)
        return State(first, self.search.start(first.weights[:, 0].copy(), rng))

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        members, size = np.asarray(self.search.ask(state.own, rng), float), state.shape.policy.size
        if members.ndim != 2 or members.shape[1] != size or not len(members):
            raise UpswingError(f"ask must return (members, {size}) weights, not {members.shape}.")
        population = state.shape.using(members.T)
        scores = yield from common.try_out(
            population, self.episodes, self.episode_seconds, rng, lesson
        )
        best = np.array(self.search.tell(state.own, members, common.standing(scores)), float)
        if best.shape != (size,) or not np.isfinite(best).all():
            raise UpswingError(f"tell must return {size} finite weights.")
        return Generation(population, scores, state.shape.using(best))
