"""Q-learning on a table of boxes, taught only by a penalty on failure.

Watkins and Dayan, "Q-learning" (1992), on the boxes of Michie and Chambers (1968).
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array, Work
from upswing.learners import population as common
from upswing.learners.learner import Gauge, Generation, Learner, Lesson
from upswing.policies import Boxes
from upswing.settings import about
from upswing.simulation import Agent
from upswing.simulation.experience import Experience, explore
from upswing.tasks import AnyTask

_CARTS = 8  # that play at once
_LEAST_RATE = 0.015


@dataclass
class State:
    """The table, the episodes under way, and what is left of the first rate and exploration."""

    table: Agent
    carried: Array | None = None
    freshness: float = 1.0


class QLearning(Learner[State], frozen=True):
    """Learns how near to failure each action leads, from each box."""

    title: ClassVar = "Q-learning"
    summary: ClassVar = "Fills a table with how near to a fall each action leads."
    validate_every: ClassVar = 2
    patience: ClassVar = 80
    inherits: ClassVar = (Boxes,)

    learning_rate: common.LearningRate = 0.46
    discount: common.Discount = 0.99
    exploration: Annotated[float, about("The chance of a random action, at first.", 0, 1)] = 0.26
    fading: Annotated[float, about("The share of both that each episode takes away.", 0, 0.1)] = (
        0.0016
    )
    batch_steps: common.BatchSteps = 128

    def refusal(self, task: AnyTask) -> str | None:
        return None if task.boxes() else "the task has too many states for a table of boxes"

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        boxes = task.boxes()
        assert boxes
        policy = Boxes(boxes, task.choices or 3)
        empty = Agent(task, policy, (1.0,) * policy.inputs, np.zeros((policy.size, 1)))
        return State(parent or empty)

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        task, tried, policy = lesson.task, state.table.on(lesson.task), state.table.policy
        assert isinstance(policy, Boxes)
        greedy = rng.random((self.batch_steps, _CARTS)) >= self.exploration * state.freshness
        guesses = np.take(
            policy.actions, rng.integers(policy.choices, size=greedy.shape, dtype=np.int32)
        )
        noise = np.stack([greedy, guesses * ~greedy], 1)
        starts, limit = task.training_starts(rng, _CARTS, 0), task.episode_steps(10)
        seen = yield from explore(tried, state.carried, starts, noise, limit, lesson.progress)

        old = tried.weights.reshape(-1, policy.choices)
        table = old.tolist()
        rate = max(self.learning_rate * state.freshness, min(self.learning_rate, _LEAST_RATE))
        for box, choice, steps, after in stays(policy, seen):
            worth = -1.0 if after < 0 else self.discount * max(table[after])
            for _ in range(steps - 1):
                worth *= self.discount
            table[box][choice] += rate * (worth - table[box][choice])

        new = np.array(table)
        state.table, state.carried = tried.using(new), seen.carried
        for _ in range(seen.scores.episodes):
            state.freshness *= 1 - self.fading
        changed = int(np.count_nonzero(new.argmax(1) != old.argmax(1)))
        counts = {"boxes filled": int(new.any(1).sum()), "minds changed": changed}
        return Generation(
            tried, seen.scores, state.table, gauges=(Gauge("Table", "boxes", {**counts}),)
        )


def stays(policy: Boxes, seen: Experience) -> list[list[int]]:
    """List a stay in a box under an action: [box, choice, steps, next box or -1 if it fell].

    A step that stays in its box teaches nothing but that box's own worth, so a stay is one update.
    The latest come first, which carries a fall back to its causes within one pass.
    """
    boxes, after = (policy.box(list(x)).astype(np.int32) for x in (seen.inputs, seen.following))
    after[seen.failed] = -1
    choices = np.rint((seen.actions[0] + 1) * (policy.choices - 1) / 2).astype(np.int32)
    last = seen.ended | (after != boxes)
    last[:-1] |= choices[1:] != choices[:-1]
    last[-1] = True
    carts, times = np.nonzero(last.T)
    steps = np.diff(carts * len(last) + times, prepend=-1)
    columns = boxes[times, carts], choices[times, carts], steps, after[times, carts]
    rows: list[list[int]] = np.column_stack(columns)[::-1].tolist()
    return rows
