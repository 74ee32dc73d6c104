"""Enforced subpopulations: each part of a network evolves in a population of its own.

Gomez and Miikkulainen, "Solving Non-Markovian Control Tasks with Neuroevolution" (1999), where a
part is one neuron; and David Ha's double pendulum (otoro.net, 2015), where it is a subnetwork.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

import numpy as np
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Array, Work
from upswing.learners import networks
from upswing.learners import population as common
from upswing.learners.learner import Gauge, Generation, Learner, Lesson
from upswing.policies import Neurons, Team
from upswing.policies.team import MAX_MEMBERS
from upswing.settings import about
from upswing.simulation import Agent
from upswing.tasks import AnyTask

_MOST_TEAMS = 20_000


@dataclass
class State:
    """The subpopulations, and the best team since the last burst."""

    parts: Array  # (subpopulations, weights, members)
    best: Agent
    record: float = -np.inf
    stale: int = 0


class Esp(Learner[State], frozen=True):
    """Parts are tried in random teams, and credited with their teams' mean."""

    title: ClassVar = "ESP"
    summary: ClassVar = "Evolves each part of a recurrent network apart, and tries them in teams."
    validate_every: ClassVar = 10
    patience: ClassVar = 400
    inherits: ClassVar = (Team, Neurons)
    shaped_by: ClassVar = ("part", "subpopulations", "units")

    part: Annotated[
        Literal["subnetwork", "neuron"], about("What a subpopulation evolves: Ha's, or Gomez's.")
    ] = "subnetwork"
    subpopulations: Annotated[int, about("Parts in a team.", 2, MAX_MEMBERS)] = 2
    members: Annotated[int, about("Members in each subpopulation.", 4, 2000)] = 192
    trials: Annotated[int, about("Random teams that each member is tried in.", 1, 100)] = 1
    units: networks.Units = 8
    episodes: common.Episodes = 4
    episode_seconds: common.EpisodeSeconds = 7.0
    selection: common.Selection = 0.2
    parents: Annotated[
        Literal["survive", "die"], about("Whether those who breed also live on unchanged.")
    ] = "die"
    first_noise: networks.FirstNoise = 0.08
    noise: common.Noise = 0.12
    mutation: common.Mutation = 0.2
    cooling: common.Cooling = 0.4
    burst_after: Annotated[
        int,
        about("Stale generations before all become noisy copies of the best. 0 is never.", 0, 1000),
    ] = 0
    burst_noise: Annotated[float, about("The size of that noise.", 0.001, 10)] = 0.1

    def __post_init__(self) -> None:
        if self.members * self.trials > _MOST_TEAMS:
            raise UpswingError(f"members times trials must be at most {_MOST_TEAMS:,}.")

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        if parent:
            return State(self._around(parent, 0.2 * self.noise, rng), parent)
        if self.part == "subnetwork":
            policy = networks.network_for(task, "team", self.units, self.subpopulations)
        else:
            kind = "recurrent" if task.hides_speeds else "plain"
            policy = networks.network_for(task, kind, self.subpopulations)
        networks.check_size(policy, self.members * self.trials)
        crowd = networks.random_agent(task, policy, self.members, rng, self.first_noise)
        return State(crowd.weights.reshape(self.subpopulations, -1, self.members), crowd.member(0))

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        count, _, members = state.parts.shape
        seats = np.tile(np.arange(members), (count, self.trials, 1))
        seats = rng.permuted(seats, axis=2).reshape(count, -1)
        teams = state.best.using(np.take_along_axis(state.parts, seats[:, None], 2))
        scores = yield from common.try_out(teams, self.episodes, self.episode_seconds, rng, lesson)

        values = scores.values
        # Over several starts a place is fairer than a total. On one, it is the score itself.
        fitness = common.rank_sums(scores) if len(scores.by_start) > 1 else values
        credit = [np.bincount(row, fitness, members) for row in seats]
        order = np.argsort(-np.array(credit), 1, kind="stable")
        selected = order[:, : max(2, round(self.selection * members))]
        parents = np.take_along_axis(state.parts, selected[:, None], 2)
        spreads = map(common.spread, state.parts)
        diversity = {f"subpopulation {i}": spread for i, spread in enumerate(spreads, 1)}

        top = int(values.argmax())
        state.stale += 1
        if values[top] > state.record:
            state.best, state.record, state.stale = teams.member(top), float(values[top]), 0
        if state.stale == self.burst_after > 0:
            state.parts = self._around(state.best, self.burst_noise, rng)
            state.record, state.stale = -np.inf, 0
        else:
            state.parts = self._bred(parents, rng, lesson.progress)
        candidate = teams.using(parents.mean(2)) if len(scores.by_start) > 1 else state.best
        gauge = Gauge("Diversity", "weight spread", diversity)
        return Generation(teams, scores, candidate, gauges=(gauge,))

    def _bred(self, parents: Array, rng: Generator, progress: float) -> Array:
        """One-point crossover and Gaussian mutation, within each subpopulation."""
        count, size, selected = parents.shape
        kept = min(selected, self.members - 1) * (self.parents == "survive")
        pairs = rng.integers(selected, size=(2, count, 1, self.members - kept), dtype=np.int32)
        first, second = (np.take_along_axis(parents, each, 2) for each in pairs)
        points = rng.integers(size, size=pairs[0].shape, dtype=np.int32)
        children = np.where(np.arange(size)[:, None] < points, first, second)
        mutated = rng.random(children.shape, np.float32) < self.mutation
        noise = self.noise * common.decay(progress, self.cooling, self.cooling / 4)
        children[mutated] += noise * rng.standard_normal(np.count_nonzero(mutated))
        return np.concatenate([parents[..., :kept], children], 2)

    def _around(self, team: Agent, noise: float, rng: Generator) -> Array:
        """Return noisy copies of a team's parts, and one exact copy."""
        policy = team.policy
        count = policy.members if isinstance(policy, Team) else policy.hidden
        changes = noise * rng.standard_normal((policy.size, self.members))
        changes[:, 0] = 0
        parts: Array = (team.weights + changes).reshape(count, -1, self.members)
        return parts
