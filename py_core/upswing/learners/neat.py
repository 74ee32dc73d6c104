"""NEAT: networks grow from a minimal start, cross by innovation number, and compete within species.

Stanley and Miikkulainen, "Evolving Neural Networks through Augmenting Topologies" (2002).
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.learners import genomes as genetics
from upswing.learners import population as common
from upswing.learners.genomes import ABSENT, DISABLED, ENABLED, Genomes
from upswing.learners.learner import Gauge, Generation, Learner, Lesson
from upswing.learners.species import Census
from upswing.policies import Grown
from upswing.settings import about
from upswing.simulation import Agent
from upswing.tasks import AnyTask

_STAYS_DISABLED = 0.75  # the chance, for a gene that is disabled in either parent
_OUTCROSSING = 0.01  # the chance of a mate from any species
_KEEPS_ITS_BEST = 5  # the least size of a species whose best lives on unchanged


@dataclass
class State:
    """The members that the next generation will try, and the species so far."""

    genomes: Genomes
    census: Census


class Neat(Learner[State], frozen=True):
    """Species protect a new structure for long enough to be tuned."""

    title: ClassVar = "NEAT"
    summary: ClassVar = "Grows networks in species, and crosses them gene by matching gene."
    validate_every: ClassVar = 10
    patience: ClassVar = 400
    inherits: ClassVar = (Grown,)
    shaped_by: ClassVar = ("activation", "recurrent")

    population: common.Population = 256
    episodes: common.Episodes = 4
    episode_seconds: common.EpisodeSeconds = 7.0
    species: Annotated[int, about("How many species to aim for.", 1, 50)] = 4
    stagnation: Annotated[
        int, about("Generations without a better score, after which a species dies.", 1, 1000)
    ] = 15
    selection: common.Selection = 0.2
    crossover: common.Crossover = 0.9
    noise: common.Noise = 0.15
    mutation: common.Mutation = 0.2
    new_node: genetics.NewNode = 0.03
    new_link: genetics.NewLink = 2.0
    max_nodes: genetics.MaxNodes = 12
    activation: genetics.NodeKind = "mirror"
    recurrent: Annotated[Literal["off", "on"], about("Whether connections may form loops.")] = "off"

    def refusal(self, task: AnyTask) -> str | None:
        return genetics.refusal(task, self.recurrent == "on")

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        if parent:
            genomes = genetics.copies(parent, self.population)
        else:
            genomes = genetics.empty(task, self.activation, self.recurrent == "on", self.population)
            genomes.genes[:, genomes.policy.heard] = ENABLED
        genomes.perturb(rng, 0, 1, self.noise * (0.2 if parent else 1))
        return State(genomes, Census(genomes.take(np.zeros(0, np.int32))))

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        genomes, population = state.genomes, state.genomes.agent(lesson.task)
        scores = yield from common.try_out(
            population, self.episodes, self.episode_seconds, rng, lesson
        )

        standing = common.standing(scores)
        species = state.census.sort(genomes, standing, self.species)
        offspring = state.census.allot(species, scores.values, standing, self.stagnation)
        elites, pairs, pools = [], [], []
        for members, count in zip(species.values(), offspring, strict=True):
            pools.append(pool := members[: max(1, round(self.selection * len(members)))])
            elites.append(members[: int(count > 0 and len(members) >= _KEEPS_ITS_BEST)])
            pairs.append(
                pool[rng.integers(len(pool), size=(2, count - len(elites[-1])), dtype=np.int32)]
            )
        kept, (first, second), everyone = np.hstack(elites), np.hstack(pairs), np.hstack(pools)

        luck, stranger = rng.random((2, len(first)))
        second = np.where(
            luck < _OUTCROSSING, everyone[(stranger * len(everyone)).astype(np.int32)], second
        )
        second = np.where(luck < self.crossover, second, first)
        swap = standing[second] > standing[first]
        fitter, other = np.where(swap, second, first), np.where(swap, first, second)
        state.genomes = bred = cross(genomes, np.r_[kept, fitter], np.r_[kept, other], rng)

        noise = self.noise * common.decay(lesson.progress, 0.4, 0.1)
        bred.perturb(rng, len(kept), self.mutation, noise)
        bred.split(rng, len(kept), self.new_node, self.max_nodes, beside=False)
        bred.connect(rng, len(kept), self.new_link, 2 * noise)

        leading = pools[int(np.argmax(offspring))]
        sizes = {f"species {name}": float(len(members)) for name, members in species.items()}
        gauges = Gauge("Species", "networks", sizes, stacked=True), genomes.gauge(leading[0])
        candidate = genomes.consensus(leading).agent(lesson.task)
        return Generation(population, scores, candidate, gauges=gauges)


def cross(genomes: Genomes, fitter: Array, other: Array, rng: Generator) -> Genomes:
    """Give each child the fitter parent's genes, with each matching one from either parent."""
    children = genomes.take(fitter)
    weights, genes = genomes.lined_up(other, children.nodes)
    matching = np.flatnonzero(
        (genes != ABSENT) & (children.genes != ABSENT) & (fitter != other)[:, None, None]
    )
    crossed = matching[rng.integers(2, size=len(matching), dtype=bool)]
    children.weights.reshape(-1)[crossed] = weights.take(crossed)
    doubtful = matching[np.maximum(genes.take(matching), children.genes.take(matching)) == DISABLED]
    stays = rng.random(len(doubtful)) < _STAYS_DISABLED
    children.genes.reshape(-1)[doubtful] = np.where(stays, DISABLED, ENABLED)
    return children
