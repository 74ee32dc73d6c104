"""A genetic algorithm: truncation selection, uniform crossover, Gaussian mutation and elites.

Mühlenbein and Schlierkamp-Voosen, "Predictive Models for the Breeder Genetic Algorithm" (1993).
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Work
from upswing.learners import networks
from upswing.learners import population as common
from upswing.learners.learner import Generation, Learner, Lesson, Lineage
from upswing.settings import about
from upswing.simulation import Agent
from upswing.tasks import AnyTask


@dataclass
class State:
    """The members that the next generation will try."""

    population: Agent


class GeneticAlgorithm(Learner[State], frozen=True):
    """Keeps a population, and breeds each generation from the best of the last."""

    title: ClassVar = "Genetic algorithm"
    summary: ClassVar = "Selects the best networks, crosses them and mutates their children."
    validate_every: ClassVar = 15
    patience: ClassVar = 300
    inherits: ClassVar = networks.ALL_WEIGHTS
    shaped_by: ClassVar = ("units", "network")

    population: common.Population = 192
    units: networks.Units = 12
    network: networks.Network = "auto"
    episodes: common.Episodes = 4
    episode_seconds: common.EpisodeSeconds = 7.0
    noise: common.Noise = 0.12
    selection: common.Selection = 0.25
    crossover: common.Crossover = 1.0
    mutation: common.Mutation = 0.15
    elites: Annotated[int, about("How many of the best live on unchanged.", 0, 1000)] = 4

    def __post_init__(self) -> None:
        if self.elites >= self.population:
            raise UpswingError(f"elites ({self.elites}) must be fewer than the population.")

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        if parent:
            changes = rng.standard_normal((parent.policy.size, self.population))
            return State(parent.using(parent.weights + 0.2 * self.noise * changes))
        policy = networks.network_for(task, self.network, self.units)
        return State(networks.random_agent(task, policy, self.population, rng))

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        population, weights = state.population, state.population.weights
        scores = yield from common.try_out(
            population, self.episodes, self.episode_seconds, rng, lesson
        )

        order = common.best_first(scores)
        selected = order[: max(2, round(self.selection * self.population))]

        shape = size, count = len(weights), self.population - self.elites
        parents = selected[rng.integers(len(selected), size=(2, count), dtype=np.int32)]
        parents[1] = np.where(rng.random(count) < self.crossover, parents[1], parents[0])
        from_second = rng.integers(2, size=shape, dtype=bool) & (parents[0] != parents[1])
        children = np.where(from_second, weights.take(parents[1], 1), weights.take(parents[0], 1))

        mutated = rng.random((size, count), np.float32) < self.mutation
        noise = self.noise * common.decay(lesson.progress, 0.5, 0.1)
        children[mutated] += noise * rng.standard_normal(np.count_nonzero(mutated))

        state.population = population.using(np.hstack([weights[:, order[: self.elites]], children]))
        # The top score on a few starts is mostly luck. What the selected have in common is not.
        candidate = population.using(weights.take(selected, 1).mean(1))
        lineage = Lineage(selected, self.elites, parents, from_second, mutated, children)
        return Generation(population, scores, candidate, lineage, (common.diversity(weights),))
