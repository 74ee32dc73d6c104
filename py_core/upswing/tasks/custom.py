"""A user's own task: `Problem` is what they write, and `Custom` makes a `Task` of it.

A champion holds the file's name and hash, and never its code.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Array, Fields
from upswing.physics.chain import Vectors
from upswing.settings import quoted
from upswing.tasks.task import Defaults, Input, Move, Results, Sketch, Task, Trial

_TRIAL_STARTS = {"validation": 256, "confirmation": 2048, "test": 2000}


class Problem:
    """Subclass this. Each method gets and gives arrays over a batch, and never branches on them."""

    starts: ClassVar[Mapping[str, tuple[float, float]]]  # each state value's name and first range
    actions: ClassVar[tuple[str, ...]] = ("action",)  # each runs from -1 to 1
    dt: ClassVar[float] = 0.02  # s
    seconds: ClassVar[float] = 10  # in an episode
    goal: ClassVar[float]  # the mean reward a step that solves it

    def step(self, state: Fields, actions: Fields) -> Fields:
        """Return the state `dt` later."""
        raise NotImplementedError

    def reward(self, state: Fields, actions: Fields) -> Array:
        """Score a step that ended in `state`. After a failure, the rest of an episode earns 0."""
        raise NotImplementedError

    def failed(self, state: Fields) -> Array:
        """Say whether the episode is lost. By default it never is."""
        return state[0] > np.inf

    def observe(self, state: Fields) -> Fields:
        """Return what the network sees, each about 1 in size. By default, the state."""
        return state


PROBLEMS: dict[str, Problem] = {}
"""Those that have been loaded, by their files' hashes."""


class MissingCodeError(UpswingError):
    """The message is the rest of a sentence about a champion or a run."""


class Custom(Task, frozen=True, tag="custom"):
    """Loading a file registers a subclass whose two fields default to that file's."""

    title: ClassVar = "Your own task"
    goal: ClassVar = "earn your reward"
    wording: ClassVar = {
        "mean_reward": ("Mean reward", "{:.4g}", "a step, over whole episodes"),
        "survival": ("Survival", "{:.1%}", "of starts never fail"),
    }
    learner_defaults: ClassVar[Defaults] = {"*": {"polish": 300}}

    file: str = ""
    digest: str = ""

    @property
    def name(self) -> str:
        return self.file

    def problem(self) -> Problem:
        """Return the user's code, or say that it is needed."""
        if self.digest not in PROBLEMS:
            raise MissingCodeError(
                f"is of a task of your own, and needs {quoted(self.file)} again, unchanged."
                " Give it with --using, or to upswing.use. The site cannot run it."
            )
        return PROBLEMS[self.digest]

    @property
    def dt(self) -> float:
        return self.problem().dt

    @property
    def averaged(self) -> bool:
        return True

    def rules(self, searching: bool = False) -> "CustomRules":
        return CustomRules(self.problem())

    def plant(self) -> list[float]:
        return [0.0]

    def sketch(self) -> Sketch:
        return Sketch("none", (), (), 0.0)

    def state_names(self) -> list[str]:
        return list(self.problem().starts)

    def state_limits(self) -> list[float]:
        return [1e9] * len(self.problem().starts)

    def commands(self) -> dict[str, str]:
        return dict.fromkeys(self.problem().actions, "")

    def inputs(self) -> list[Input]:
        seen = self.problem().observe(list(np.array(self.home())[:, None]))
        return [Input(f"input {i + 1}", 1.0, odd=False) for i in range(len(seen))]

    def home(self) -> list[float]:
        return [0.25 * low + 0.75 * high for low, high in self.problem().starts.values()]

    def episode_steps(self, seconds: float) -> int:
        return super().episode_steps(self.problem().seconds)

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        low, high = np.array(list(self.problem().starts.values()), float).T[..., None]
        return np.asarray(low + (high - low) * rng.random((len(low), count)))

    def trial(self, rng: Generator, purpose: str) -> Trial:
        return Trial(self.training_starts(rng, _TRIAL_STARTS[purpose], 0), self.usual_steps())

    def measure(self, trial: Trial, tallies: Array) -> Results:
        mean = float(tallies[0].mean()) / trial.steps
        return {
            "mean_reward": mean if np.isfinite(mean) else None,
            "survival": float(1 - tallies[1].mean()),
        }

    def shares(self, results: Results) -> dict[str, float]:
        goal, mean = self.problem().goal, self.merit(results)
        nearness = max(1 - max(goal - mean, 0) / (goal if goal > 0 else abs(mean) or 1), 0)
        return {"reward ÷ goal": nearness, "survival": results["survival"] or 0}

    def solved(self, results: Results) -> bool:
        return self.merit(results) >= self.problem().goal

    def merit(self, results: Results) -> float:
        return -1e300 if (mean := results["mean_reward"]) is None else mean


@dataclass(frozen=True)
class CustomRules:
    """See `Rules`. The state is the user's, and then the reward of the last step."""

    problem: Problem
    books = 1
    tallies = 2

    def state_from(self, physical: Fields) -> Fields:
        return [*physical, np.zeros_like(physical[0])]

    def physical(self, state: Fields) -> Fields:
        return state[:-1]

    def observe(self, state: Fields) -> Fields:
        return self.problem.observe(state[:-1])

    def command(self, actions: Fields, plant: Fields) -> Fields:
        return actions

    def advance(
        self, state: Fields, actions: Fields, plant: Fields, forces: Vectors = ()
    ) -> Fields:
        after = list(self.problem.step(state[:-1], actions))
        return [*after, self.problem.reward(after, actions) + np.zeros_like(state[0])]

    def failed(self, state: Fields, plant: Fields) -> Array:
        return self.problem.failed(state[:-1])

    def earn(self, books: Fields, move: Move, plant: Fields, shaping: Fields) -> Fields:
        return [books[0] + move.state[-1]]

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        lost = self.failed(state, plant)
        return [tally[0] + state[-1], np.where(lost, np.ones_like(tally[0]), 0.0)], lost

    def picture(self, *unused: Any) -> Any:
        raise UpswingError("A task of your own has no picture.")

    steer = pull = picture
