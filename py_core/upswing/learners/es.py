"""An evolution strategy with mirrored noise, ranks and Adam.

Salimans et al., "Evolution Strategies as a Scalable Alternative to Reinforcement Learning" (2017).
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.learners import networks
from upswing.learners import population as common
from upswing.learners.gradients import Adam
from upswing.learners.learner import Generation, Learner, Lesson
from upswing.simulation import Agent
from upswing.tasks import AnyTask

_MOMENTUM, _MEMORY = 0.6, 0.985  # Adam's β₁ and β₂
_SHRINK = 0.005  # weight decay, which keeps the noise in proportion to the weights
_USUAL_COOLING = 0.68  # the learning rate cools in proportion to the noise
_AVERAGING = 0.1


@dataclass
class State:
    """The centre of the cloud, its running average, and Adam's moments."""

    average: Agent
    centre: Array
    adam: Adam


class EvolutionStrategy(Learner[State], frozen=True):
    """Tries a cloud of networks around one centre, and moves it toward the better ones."""

    title: ClassVar = "Evolution strategy"
    summary: ClassVar = "Tries a cloud of networks, then moves the cloud toward the better ones."
    validate_every: ClassVar = 15
    patience: ClassVar = 200
    inherits: ClassVar = networks.ALL_WEIGHTS
    shaped_by: ClassVar = ("units", "network")

    population: common.Population = 192
    units: networks.Units = 12
    network: networks.Network = "auto"
    episodes: common.Episodes = 6
    episode_seconds: common.EpisodeSeconds = 7.0
    noise: common.Noise = 0.11
    cooling: common.Cooling = _USUAL_COOLING
    learning_rate: common.LearningRate = 0.07

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        agent = parent or networks.random_agent(
            task, networks.network_for(task, self.network, self.units), 1, rng
        )
        networks.check_size(agent.policy, self.population)
        centre = agent.weights[:, 0]
        return State(agent, centre, Adam.like(centre, _MOMENTUM, _MEMORY))

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        pairs = self.population // 2
        # Coin flips serve as well as Gaussians over so many weights, and cost a tenth as much.
        size = len(state.centre) * pairs
        flips = np.unpackbits(np.frombuffer(rng.bytes(-(-size // 8)), np.uint8), count=size)
        noise = (flips * np.float32(2) - 1).reshape(-1, pairs)
        colder = self.cooling / _USUAL_COOLING
        cooled = common.decay(lesson.progress, self.cooling, 0.35 * colder)
        offsets: Array = noise * (self.noise * cooled)
        centre = state.centre[:, None].astype(np.float32)
        # The member left over from an odd population is the centre itself.
        members = [centre + offsets, centre - offsets, *[centre] * (self.population % 2)]
        population = state.average.using(np.hstack(members))

        scores = yield from common.try_out(
            population, self.episodes, self.episode_seconds, rng, lesson
        )

        ranks = common.standing(scores)
        gradient = (noise * (ranks[:pairs] - ranks[pairs : 2 * pairs]).astype(float)).sum(1)
        rate = self.learning_rate * common.decay(lesson.progress, 0.24 * colder, 0.06 * colder)
        state.centre = state.centre + rate * (
            state.adam.direction(gradient) - _SHRINK * state.centre
        )
        # The centre wanders with the luck of each generation's starts. Its average is steadier.
        average = state.average.weights[:, 0]
        state.average = state.average.using(average + _AVERAGING * (state.centre - average))
        return Generation(population, scores, state.average)
