"""What the learners that try a population share."""

from typing import Annotated

import numpy as np
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Array, Work
from upswing.learners.learner import Gauge, Lesson
from upswing.settings import about
from upswing.simulation import Agent, Scores, score
from upswing.simulation.pushes import Pushes

_MOST_PUSHED_STEPS = 200_000  # each has its own forces in memory

Population = Annotated[int, about("How many networks each generation tries.", 4, 10_000)]
Episodes = Annotated[int, about("Fresh starts that every network is scored on.", 1, 64)]
EpisodeSeconds = Annotated[
    float, about("The length of a training episode, unless the task fixes it.", 1, 120, "s")
]
Noise = Annotated[float, about("The size of a random change to a weight, at first.", 0.001, 10)]
LearningRate = Annotated[float, about("How far an update goes, at first.", 0.00001, 1)]
Discount = Annotated[float, about("What a step's delay leaves of a reward.", 0.5, 1)]
BatchSteps = Annotated[int, about("Steps that each episode plays between updates.", 1, 4096)]
Cooling = Annotated[float, about("The noise when solved, as a share of the first.", 0.01, 1)]
Selection = Annotated[float, about("The share of the population that breeds.", 0.01, 1)]
Crossover = Annotated[float, about("The chance that a child has two parents.", 0, 1)]
Mutation = Annotated[float, about("The chance that each weight is changed.", 0, 1)]


def try_out(
    population: Agent, episodes: int, seconds: float, rng: Generator, lesson: Lesson
) -> Work[Scores]:
    """Score all members on the same fresh starts, so that luck favours none of them."""
    task, progress = lesson
    starts, steps = task.training_starts(rng, episodes, progress), task.episode_steps(seconds)
    pushes = None
    if strength := task.training_pushes:
        if steps * episodes > _MOST_PUSHED_STEPS:
            raise UpswingError(f"With pushes, episodes may add up to {_MOST_PUSHED_STEPS:,} steps.")
        links = len(task.sketch().lengths)
        pushes = np.dstack([Pushes(links, rng).next(steps, task.dt, strength) for _ in starts.T])
    # Where the search's episode is the verdict, it must be run on the weights as they are stored.
    members = population.rounded() if task.prescribed else population
    return score(members.on(task), starts, steps, progress, pushes)


def diversity(weights: Array) -> Gauge:
    """Measure how far apart the members are, given (weights, members)."""
    return Gauge("Diversity", "weight spread", {"diversity": spread(weights)})


def spread(weights: Array) -> float:
    """Return the rms distance of a weight from its mean over the members."""
    return float(np.sqrt(weights.var(1).mean()))


def best_first(scores: Scores) -> Array:
    """Return the members in order of `standing`."""
    return np.argsort(-standing(scores), kind="stable")


def standing(scores: Scores) -> Array:
    """Return each member's place by `rank_sums`, from 0 for the worst."""
    return _ranks(rank_sums(scores))


def rank_sums(scores: Scores) -> Array:
    """Return how many others each member beat, summed over the starts.

    Ranking each start apart gives a hard one, where all score little, as much say as an easy one.
    """
    sums: Array = _ranks(scores.by_start).sum(0)
    return sums


def _ranks(values: Array) -> Array:
    return values.argsort(kind="stable").argsort(kind="stable")


def decay(progress: float, solved: float, finished: float) -> float:
    """Fall from 1 to `solved` as progress reaches 1, and to `finished` at 2."""
    if progress <= 1:
        return 1 / (1 + (1 / solved - 1) * progress)
    return 1 / (1 / solved + (1 / finished - 1 / solved) * (progress - 1) * (progress - 1))
