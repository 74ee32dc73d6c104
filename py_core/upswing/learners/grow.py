"""Networks that start empty and grow by mutation, with no crossover and no species.

From Pezzza, "How to train simple AIs to balance a double pendulum" (2024). `rules="video"` keeps
its selection and its mutations as published. The default changes both, and learns far sooner.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.learners import genomes as genetics
from upswing.learners import population as common
from upswing.learners.genomes import ENABLED, Genomes
from upswing.learners.learner import Generation, Learner, Lesson
from upswing.policies import Grown
from upswing.settings import about
from upswing.simulation import Agent
from upswing.tasks import AnyTask


@dataclass
class State:
    """The members that the next generation will try."""

    genomes: Genomes


class Grow(Learner[State], frozen=True):
    """The best survive unchanged, and mutated copies replace the rest."""

    title: ClassVar = "Growing networks"
    summary: ClassVar = "The video's method: empty networks gain nodes and connections by mutation."
    validate_every: ClassVar = 10
    patience: ClassVar = 400
    inherits: ClassVar = (Grown,)
    shaped_by: ClassVar = ("activation",)

    population: common.Population = 256
    episodes: common.Episodes = 4
    episode_seconds: common.EpisodeSeconds = 7.0
    rules: Annotated[
        Literal["gaussian", "video"],
        about("Noise on many weights of the best; or the video's selection and mutations."),
    ] = "gaussian"
    survivors: Annotated[float, about("The share that lives on unchanged.", 0, 0.9)] = 0.02
    selection: common.Selection = 0.1
    noise: common.Noise = 0.1
    mutation: common.Mutation = 0.3
    new_node: genetics.NewNode = 0.03
    new_link: genetics.NewLink = 2.0
    max_nodes: genetics.MaxNodes = 12
    activation: genetics.NodeKind = "mirror"

    def refusal(self, task: AnyTask) -> str | None:
        return genetics.refusal(task, recurrent=False)

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        if parent:
            return State(genetics.copies(parent, self.population))
        return State(genetics.empty(task, self.activation, False, self.population))

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        genomes, population = state.genomes, state.genomes.agent(lesson.task)
        scores = yield from common.try_out(
            population, self.episodes, self.episode_seconds, rng, lesson
        )

        kept, published = round(self.survivors * self.population), self.rules == "video"
        draws = rng.random(self.population - kept)
        if published:
            order = np.argsort(-scores.values, kind="stable")
            parents, candidate = _in_proportion(scores.values, draws), population.member(order[0])
        else:
            order = common.best_first(scores)
            selected = order[: max(2, round(self.selection * self.population))]
            parents = selected[(draws * len(selected)).astype(np.int32)]
            # Over fresh starts the top score is mostly luck. What the selected share is not.
            voters = selected[: 1 if len(scores.by_start) == 1 else None]
            candidate = genomes.consensus(voters).agent(lesson.task)

        state.genomes = bred = genomes.take(np.concatenate([order[:kept], parents]))
        noise = self.noise * common.decay(lesson.progress, 0.4, 0.1)
        if published:
            _change_a_few(bred, rng, kept)
        else:
            bred.perturb(rng, kept, self.mutation, noise)
        bred.split(rng, kept, self.new_node, self.max_nodes, beside=not published)
        bred.connect(rng, kept, self.new_link, 1.0 if published else 2 * noise)
        return Generation(population, scores, candidate, gauges=(genomes.gauge(order[0]),))


def _in_proportion(scores: Array, draws: Array) -> Array:
    """Pick members in proportion to their scores; or evenly, if none has scored."""
    shares = np.maximum(scores, 0)
    edges = np.cumsum(shares if shares.any() else shares + 1)
    return np.asarray(np.searchsorted(edges[:-1], draws * edges[-1], "right"))


def _change_a_few(genomes: Genomes, rng: Generator, first: int) -> None:
    """Four tries at 0.25 each change a weight or a bias: redrawn, or moved by up to 1 or 0.01."""
    members = np.arange(first, len(genomes)).repeat(4)
    members = members[rng.random(len(members)) < 0.25]
    which, pick, how, size = rng.random((4, len(members)))
    biases = np.arange(genomes.genes.shape[2]) == genomes.policy.inputs
    options = (genomes.genes[members] == ENABLED) & (biases == (which < 0.5)[:, None, None])
    counted = options.reshape(len(members), genomes.genes[0].size).cumsum(1, np.int32)
    places = (counted > (pick * counted[:, -1])[:, None]).argmax(1)
    change = (2 * size - 1) * np.where(how < 0.4, 1, 0.01)
    flat = genomes.weights.reshape(len(genomes), -1)
    for i in np.flatnonzero(counted[:, -1]):  # in turn, since two may meet the same gene
        at = members[i], places[i]
        flat[at] = change[i] + (flat[at] if how[i] >= 0.2 else 0)
