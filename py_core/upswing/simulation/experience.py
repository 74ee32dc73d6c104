"""Some steps of one noisy agent in many episodes at once, for those who learn from each."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Call, Fields, Step, Work, clamp, cut
from upswing.simulation.agent import Agent, Control, shared
from upswing.simulation.rollouts import Scored, Scores


class Experience(NamedTuple):
    """What happened, as (steps, lanes), or (fields, steps, lanes) where there are several."""

    carried: Array  # from which `explore` goes on
    inputs: Array
    actions: Array  # with their noise, before any limit
    following: Array  # the inputs after the step, and before any new episode
    rewards: Array
    failed: Array
    ended: Array  # by failure or by the time limit
    scores: Scores  # of the episodes that ended or, if none did, of those under way


def explore(
    agent: Agent, carried: Array | None, starts: Array, noise: Array, limit: int, progress: float
) -> Work[Experience]:
    """Go on from `carried`, or else begin. A lane whose episode ends begins again from `starts`.

    `noise` is (steps, [kept, added] for each action, lanes): the action taken is the policy's
    times the first, plus the second. `limit` is an episode's length in steps.
    """
    loop, task, inputs = _Explored(agent.control), agent.task, agent.policy.inputs
    fresh = np.array(Scored(agent.control).begin(list(starts)))[:, None]
    params = (*agent.params, shared(task.shaping(progress)), shared([limit]), fresh)
    state = fresh if carried is None else carried
    result = yield Call(loop.step, len(noise), state, params, noise[:, :, None], task.precision)
    record = result.outputs[:, :, 0].transpose(1, 0, 2)
    (rewards, totals, failed, ended), seen, following, actions = map(
        np.asarray, cut(list(record), 4, inputs, inputs)
    )
    finished = totals[ended > 0]
    values = (finished if len(finished) else totals[-1]) / (limit if task.averaged else 1)
    scores = Scores(values[None].astype(float), rewards.size, len(finished))
    return Experience(
        result.state, seen, actions, following, rewards, failed > 0, ended > 0, scores
    )


@cache
@dataclass(frozen=True)
class _Explored:
    """Carries what `Scored` does."""

    control: Control

    def step(
        self,
        carried: Fields,
        weights: Fields,
        scales: Fields,
        plant: Fields,
        shaping: Fields,
        limit: Fields,
        fresh: Fields,
        noise: Fields,
    ) -> Step:
        control, scored = self.control, Scored(self.control)
        decision = control.decide(scored.own(carried), weights, scales)
        noisy = zip(control.policy.unlimited(decision), noise[::2], noise[1::2], strict=True)
        tried = [action * kept + added for action, kept, added in noisy]
        taken = decision._replace(actions=[clamp(action, -1.0, 1.0) for action in tried])
        after, _, failed = scored.carry_out(carried, taken, plant, shaping)
        assert failed is not None
        ended, one = failed | (after[0] >= limit[0]), np.ones_like(after[0])
        flags = [np.where(flag, one, 0.0) for flag in (failed, ended)]
        seen = [
            x for c in (carried, after) for x in control.sense(control.state(scored.own(c)), scales)
        ]
        state = [np.where(ended, first, now) for first, now in zip(fresh, after, strict=True)]
        return Step(state, [after[1] - carried[1], after[1], *flags, *seen, *tried])
