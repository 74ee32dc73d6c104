"""Whole episodes: scored for the search, judged for crowning, and recorded for replay.

The loop classes are cached because a bound method, which finds a kernel, compares by identity.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Call, Fields, Step, Work, cut
from upswing.policies import Decision
from upswing.simulation.agent import Agent, Control, shared
from upswing.simulation.pushes import paired
from upswing.tasks import Move, Results, Trial

_TEST_SEED = 2**32  # beyond every run's seed, so no run trains or validates on the test starts


class Scores(NamedTuple):
    """Scores, as (starts, members), and the steps it took to find them out.

    A member with any score that is not finite has -inf for every start.
    """

    by_start: Array
    steps: int
    finished: int | None = None  # how many episodes ended, if that is not one for each score

    @property
    def episodes(self) -> int:
        """How many episodes were run."""
        return self.by_start.size if self.finished is None else self.finished

    @property
    def values(self) -> Array:
        """Each member's score."""
        totals: Array = self.by_start.sum(0)
        return totals / len(self.by_start)


def score(
    agent: Agent,
    starts: Array,
    steps: int,
    progress: float,
    pushes: Array | None = None,
    exactly: bool = False,
) -> Work[Scores]:
    """Run every member from every start, given as (physical values, starts).

    `pushes` is (steps, [x, y] for each mass, starts). Unless `exactly`, it may be less precise.
    """
    task = agent.task
    loop = Scored(agent.control if exactly else Control(task.rules(searching=True), agent.policy))
    params = (*agent.params, shared(task.shaping(progress)))
    inputs = None if pushes is None else pushes[..., None]
    dtype = np.float64 if exactly else task.precision
    result = yield Call(loop.step, steps, starts[:, :, None], params, inputs, dtype, loop.begin)
    lengths, totals = result.state[:2]
    values = totals.astype(float) / (steps if task.averaged else 1)
    return Scores(
        np.where(np.isfinite(totals).all(0), values, -np.inf), int(lengths.sum(dtype=float))
    )


def judge(agent: Agent, trial: Trial) -> Work[Results]:
    """Measure one member on a trial's starts, in float64."""
    return agent.task.measure(trial, (yield from tallied(agent, trial)))


def tallied(agent: Agent, trial: Trial, pushes: Array | None = None) -> Work[Array]:
    """Return a trial's records. Under `pushes`, an episode goes on until it has failed."""
    loop, inputs = _Judged(agent.control), None if pushes is None else pushes[:, :, None]
    result = yield Call(
        loop.step, trial.steps, trial.starts[:, None], agent.params, inputs, begin=loop.begin
    )
    return result.state[: loop.control.rules.tallies, 0]


def evaluate(agent: Agent) -> Work[Results]:
    """Measure one member on the task's test starts."""
    return judge(agent, agent.task.trial(np.random.default_rng(_TEST_SEED), "test"))


def replay(agent: Agent, start: Array, steps: int) -> Work[Array]:
    """Return (steps, values): the physical state before each step, and the commands then given."""
    loop = _Recorded(agent.control)
    result = yield Call(loop.step, steps, shared(start), agent.params, begin=loop.begin)
    return result.outputs[:, :, 0, 0]


@cache
@dataclass(frozen=True)
class Scored:
    """Carries [steps so far, the score's books, last actions, the agent's own]."""

    control: Control

    def begin(self, physical: Fields) -> Fields:
        count = 1 + self.control.rules.books + self.control.policy.outputs
        return [*[np.zeros_like(physical[0])] * count, *self.control.begin(physical)]

    def step(
        self,
        carried: Fields,
        weights: Fields,
        scales: Fields,
        plant: Fields,
        shaping: Fields,
        pushes: Fields = (),
    ) -> Step:
        decision = self.control.decide(self.own(carried), weights, scales)
        return self.carry_out(carried, decision, plant, shaping, pushes)

    def own(self, carried: Fields) -> Fields:
        return carried[1 + self.control.rules.books + self.control.policy.outputs :]

    def carry_out(
        self,
        carried: Fields,
        decision: Decision,
        plant: Fields,
        shaping: Fields,
        pushes: Fields = (),
    ) -> Step:
        control, rules = self.control, self.control.rules
        (length,), books, previous, own = cut(carried, 1, rules.books, control.policy.outputs)
        before, actions, memory = control.state(own), decision.actions, decision.memory
        state = rules.advance(before, actions, plant, paired(pushes))
        changes = [action - last for action, last in zip(actions, previous, strict=True)]
        books = rules.earn(books, Move(before, actions, changes, state), plant, shaping)
        return Step([length + 1, *books, *actions, *memory, *state], (), rules.failed(state, plant))


@cache
@dataclass(frozen=True)
class _Judged:
    """Carries [the task's tallies, the agent's own]."""

    control: Control

    def begin(self, physical: Fields) -> Fields:
        tally = [np.zeros_like(physical[0])] * self.control.rules.tallies
        return [*tally, *self.control.begin(physical)]

    def step(
        self, carried: Fields, weights: Fields, scales: Fields, plant: Fields, pushes: Fields = ()
    ) -> Step:
        control, rules = self.control, self.control.rules
        tally, own = cut(carried, rules.tallies)
        before, (actions, _, memory) = control.state(own), control.decide(own, weights, scales)
        state = rules.advance(before, actions, plant, paired(pushes))
        tally, known = rules.tally(tally, before, state, plant)
        return Step([*tally, *memory, *state], done=rules.failed(state, plant) if pushes else known)


@cache
@dataclass(frozen=True)
class _Recorded:
    """Carries the agent's own."""

    control: Control

    def begin(self, physical: Fields) -> Fields:
        return self.control.begin(physical)

    def step(self, own: Fields, weights: Fields, scales: Fields, plant: Fields) -> Step:
        control, rules = self.control, self.control.rules
        state, (actions, _, memory) = control.state(own), control.decide(own, weights, scales)
        outputs = [*rules.physical(state), *rules.command(actions, plant)]
        return Step([*memory, *rules.advance(state, actions, plant)], outputs)
