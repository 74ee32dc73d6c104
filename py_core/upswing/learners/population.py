"""What the learners that evolve a fixed network share."""

from typing import Annotated

from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.policies.mirror import MAX_UNITS, Mirror
from upswing.settings import about
from upswing.simulation import Agent, Scores, score
from upswing.tasks import AnyTask

Population = Annotated[int, about("How many networks each generation tries.", 4, 10_000)]
Units = Annotated[int, about("Hidden units in each network.", 1, MAX_UNITS)]
Episodes = Annotated[int, about("Fresh starts that every network is scored on.", 1, 64)]
EpisodeSeconds = Annotated[float, about("The length of a training episode.", 1, 120, "s")]
Noise = Annotated[float, about("The size of a random change to a weight, at first.", 0.001, 2)]

_FIRST_WEIGHTS = 0.08  # standard deviation


def random_agent(task: AnyTask, units: int, members: int, rng: Generator) -> Agent:
    """Return networks with small random weights."""
    inputs = task.inputs()
    odd = sum(each.odd for each in inputs)
    policy = Mirror(odd, len(inputs) - odd, units)
    weights = _FIRST_WEIGHTS * rng.standard_normal((policy.size, members))
    return Agent(task, policy, tuple(each.scale for each in inputs), weights)


def try_out(
    population: Agent, episodes: int, seconds: float, rng: Generator, progress: float
) -> Work[Scores]:
    """Score all members on the same fresh starts, so that luck favours none of them."""
    task = population.task
    starts = task.training_starts(rng, episodes, progress)
    return score(population, starts, round(seconds / task.dt), progress)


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
