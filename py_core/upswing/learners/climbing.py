"""The simplest searches, for a linear rule: guess, climb, or climb with some steps back.

On a task with two actions the rule is bang-bang: full force by the sign of a weighted sum.
"""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.learners import networks
from upswing.learners import population as common
from upswing.learners.learner import Gauge, Generation, Learner, Lesson
from upswing.policies import Linear
from upswing.settings import about
from upswing.simulation import Agent, Scores
from upswing.tasks import AnyTask


@dataclass
class State:
    """The present rule, and how many generations there have been."""

    rule: Agent
    age: int = 0


class _Search(Learner[State], frozen=True):
    """Each generation tries the present rule again beside some rivals, on the same fresh starts."""

    inherits: ClassVar = (Linear,)

    rivals: Annotated[int, about("New rules that each generation tries.", 1, 10_000)] = 7
    episodes: common.Episodes = 16
    noise: common.Noise = 0.5

    def refusal(self, task: AnyTask) -> str | None:
        if task.hides_speeds:
            return "a linear rule has no memory, and the task needs one"
        return None if task.balancing else "a linear rule can balance, but cannot get up"

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        policy = networks.network_for(task, "linear", 1)
        return State(parent or networks.random_agent(task, policy, 1, rng, self.noise))

    def _contest(
        self, state: State, centre: Array | float, rng: Generator, lesson: Lesson
    ) -> Work[tuple[Agent, Scores, int]]:
        """Try the rule, as member 0, and rivals around `centre`. Return the best rival too."""
        changes = self.noise * rng.standard_normal((state.rule.policy.size, self.rivals))
        population = state.rule.using(np.hstack([state.rule.weights, centre + changes]))
        scores = yield from common.try_out(population, self.episodes, 10, rng, lesson)
        state.age += 1
        return population, scores, 1 + int(scores.values[1:].argmax())


class RandomSearch(_Search, frozen=True):
    """Every rival is a fresh guess."""

    title: ClassVar = "Random search"
    summary: ClassVar = "Guesses linear rules, and keeps the best."

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        population, scores, rival = yield from self._contest(state, 0.0, rng, lesson)
        if scores.values[rival] > scores.values[0]:
            state.rule = population.member(rival)
        return Generation(population, scores, state.rule)


class HillClimb(_Search, frozen=True):
    """Every rival is a neighbour. A tie goes to the rival, so that a plateau can be crossed."""

    title: ClassVar = "Hill climbing"
    summary: ClassVar = "Changes one linear rule at random, and keeps a change that is no worse."
    patience: ClassVar = 30

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        population, scores, rival = yield from self._contest(state, state.rule.weights, rng, lesson)
        if scores.values[rival] >= scores.values[0]:
            state.rule = population.member(rival)
        return Generation(population, scores, state.rule)


class Anneal(_Search, frozen=True):
    """Kirkpatrick, Gelatt and Vecchi, "Optimization by Simulated Annealing" (1983)."""

    title: ClassVar = "Simulated annealing"
    summary: ClassVar = "Climbs, but accepts a worse rule with a chance that falls as it cools."
    patience: ClassVar = 60

    temperature: Annotated[
        float,
        about("The loss, as a share of the score, that is often accepted at first.", 0.001, 10),
    ] = 0.5
    cooling_rate: Annotated[float, about("The share of it that each generation loses.", 0, 0.5)] = (
        0.1
    )

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        temperature = self.temperature * (1 - self.cooling_rate) ** state.age
        population, scores, rival = yield from self._contest(state, state.rule.weights, rng, lesson)
        loss = 1 - scores.values[rival] / scores.values[0]
        if loss <= -temperature * math.log(1 - rng.random()):  # Metropolis's rule
            state.rule = population.member(rival)
        gauge = Gauge("Temperature", "share of the score", {"temperature": temperature})
        return Generation(population, scores, state.rule, gauges=(gauge,))
