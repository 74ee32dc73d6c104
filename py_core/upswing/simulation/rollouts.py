"""Whole episodes: scored for the search, judged for crowning, and recorded for replay.

The loop classes are cached because a bound method, which finds a kernel, compares by identity.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Call, Fields, Step, Work
from upswing.simulation.agent import Agent, Control, shared
from upswing.tasks import Results, Trial

_TEST_SEED = 2**32  # beyond every run's seed, so no run trains or validates on the test starts


class Scores(NamedTuple):
    """Mean rewards a step, as (starts, members), and the steps it took to find them out.

    A member with any reward that is not finite has -inf for every start.
    """

    by_start: Array
    steps: int

    @property
    def values(self) -> Array:
        """Each member's score."""
        totals: Array = self.by_start.sum(0)
        return totals / len(self.by_start)


def score(agent: Agent, starts: Array, steps: int, progress: float) -> Work[Scores]:
    """Run every member from every start, given as (physical values, starts), in float32."""
    loop = _Scored(agent.control)
    params = (*agent.params, shared(agent.task.shaping(progress)))
    call = Call(loop.step, steps, starts[:, :, None], params, dtype=np.float32, begin=loop.begin)
    rewards, lengths = (yield call).state[:2]
    by_start = np.where(np.isfinite(rewards).all(0), rewards.astype(float) / steps, -np.inf)
    return Scores(by_start, int(lengths.sum(dtype=float)))


def judge(agent: Agent, trial: Trial) -> Work[Results]:
    """Measure one member on a trial's starts, in float64."""
    loop = _Judged(agent.control)
    result = yield Call(
        loop.step, trial.steps, trial.starts[:, None], agent.params, begin=loop.begin
    )
    return agent.task.measure(trial, result.state[: loop.control.rules.tallies, 0])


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
class _Scored:
    """Carries [reward so far, steps so far, last actions, the task's state]."""

    control: Control

    def begin(self, physical: Fields) -> Fields:
        zeros = [np.zeros_like(physical[0])] * (2 + self.control.policy.outputs)
        return [*zeros, *self.control.rules.state_from(physical)]

    def step(
        self, carried: Fields, weights: Fields, scales: Fields, plant: Fields, shaping: Fields
    ) -> Step:
        rules, split = self.control.rules, 2 + self.control.policy.outputs
        (rewards, length, *previous), state = carried[:split], carried[split:]
        actions = self.control.decide(state, weights, scales).actions
        state = rules.advance(state, actions, plant)
        changes = [action - last for action, last in zip(actions, previous, strict=True)]
        rewards = rewards + rules.reward(state, changes, plant, shaping)
        return Step([rewards, length + 1, *actions, *state], done=rules.failed(state, plant))


@cache
@dataclass(frozen=True)
class _Judged:
    """Carries [the task's tallies, its state]."""

    control: Control

    def begin(self, physical: Fields) -> Fields:
        rules = self.control.rules
        return [*[np.zeros_like(physical[0])] * rules.tallies, *rules.state_from(physical)]

    def step(self, carried: Fields, weights: Fields, scales: Fields, plant: Fields) -> Step:
        rules = self.control.rules
        tally, before = carried[: rules.tallies], carried[rules.tallies :]
        state = rules.advance(before, self.control.decide(before, weights, scales).actions, plant)
        tally, known = rules.tally(tally, before, state, plant)
        return Step([*tally, *state], done=known)


@cache
@dataclass(frozen=True)
class _Recorded:
    """Carries the task's state."""

    control: Control

    def begin(self, physical: Fields) -> Fields:
        return self.control.rules.state_from(physical)

    def step(self, state: Fields, weights: Fields, scales: Fields, plant: Fields) -> Step:
        rules, actions = self.control.rules, self.control.decide(state, weights, scales).actions
        outputs = [*rules.physical(state), *rules.command(actions, plant)]
        return Step(rules.advance(state, actions, plant), outputs)
