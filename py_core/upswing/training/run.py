"""Runs a learner on a task: validates, crowns, restarts after a stall, and knows when to stop.

Nothing that the search does depends on the clock or the engine, so a seed fixes the run.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from upswing.fuse import Work
from upswing.learners import Generation
from upswing.simulation import Agent
from upswing.tasks import Results
from upswing.training.recipe import Recipe
from upswing.training.validation import Validator

_DECIMALS = 4  # of a stored weight: short enough for a link, and far below the search's noise
_HEADWAY = 0.02  # the least gain in progress that ends a stall
_POLISH_VALIDATIONS = 40
_EVENTS = ("", "crowned", "restart", "solved")  # the later, the more worth telling


class Crown(NamedTuple):
    """The best agent so far, exactly as it will be stored, and its validation results."""

    agent: Agent
    generation: int
    results: Results
    solved: bool
    merit: float


class Record(NamedTuple):
    """A line of a run's history. Counts are the search's, so far; validation is not in them."""

    generation: int
    seconds: float
    evaluations: int
    steps: int
    best_score: float
    median_score: float
    validation: Results | None
    event: str  # one of _EVENTS


class Summary(NamedTuple):
    """Where a run stands."""

    solved: bool
    seconds_to_solved: float | None
    seconds_to_milestone: float | None
    seconds: float
    generations: int
    evaluations: int
    steps: int
    restarts: int


@dataclass
class _Attempt:
    """The search since its last start."""

    state: Any
    improved_at: int
    progress: float = 0.0
    mark: float = 0.0  # the progress at `improved_at`


class Run:
    """Call `advance` until `over`. `clock` gives the seconds since the run began."""

    def __init__(self, recipe: Recipe, clock: Callable[[], float]) -> None:
        """Draw the validation starts and the first weights."""
        self.recipe, self._clock = recipe, clock
        self._rng = np.random.default_rng(recipe.plan.seed)
        self._validator = Validator(recipe.task, recipe.plan.seed)
        self.generations = self.evaluations = self.steps = self.restarts = 0
        self._attempt = self._new_attempt(recipe.parent)
        self.latest: Generation | None = None
        self.crown: Crown | None = None
        self._solved_at: tuple[int, float] | None = None  # generation, seconds
        self._at_limit = False

    @property
    def over(self) -> bool:
        """Whether a goal or a limit has been reached. There is a champion by then."""
        finished = self.recipe.plan.until == "solved" or self.polished >= 1
        return self._at_limit or (self._solved_at is not None and finished)

    @property
    def polished(self) -> float:
        """The share of the way from solved to finished."""
        since = self.generations - self._solved_at[0] if self._solved_at else 0
        return since / self.recipe.plan.polish

    def summary(self) -> Summary:
        """Return the totals."""
        return Summary(
            solved=self._solved_at is not None,
            seconds_to_solved=self._solved_at[1] if self._solved_at else None,
            seconds_to_milestone=None,
            seconds=self._clock(),
            generations=self.generations,
            evaluations=self.evaluations,
            steps=self.steps,
            restarts=self.restarts,
        )

    def advance(self) -> Work[Record]:
        """Run one generation."""
        learner, attempt, parent = self.recipe.learner, self._attempt, self.recipe.parent
        inherited = ""
        if parent and not self.generations:  # crowned first, so that the run cannot end worse
            judged, inherited = yield from self._validate(parent)
            attempt.progress = attempt.mark = self.recipe.task.progress(judged)
        progress = 1 + self.polished if self._solved_at else min(attempt.progress, 0.99)
        self.latest = latest = yield from learner.generation(attempt.state, self._rng, progress)
        self.generations += 1
        self.evaluations += latest.scores.by_start.size
        self.steps += latest.scores.steps

        results, event = None, ""
        if self._validation_is_due():
            results, event = yield from self._validate(latest.candidate)
            if not self._solved_at and self._has_stalled(self.recipe.task.progress(results)):
                self._attempt, event = self._new_attempt(), "restart"
                self.restarts += 1

        plan = self.recipe.plan
        at_limit = self.generations >= plan.generations or 0 < plan.seconds <= self._clock()
        if at_limit and results is None:
            results, event = yield from self._validate(latest.candidate)
        self._at_limit = at_limit

        ordered = np.sort(latest.scores.values)
        best, median = float(ordered[-1]), float(ordered[len(ordered) // 2])
        totals = self.generations, self._clock(), self.evaluations, self.steps
        return Record(*totals, best, median, results, max(inherited, event, key=_EVENTS.index))

    def conclude(self) -> Work[None]:
        """Give the last generation its chance at the crown, when the run is cut short."""
        if self.latest:
            yield from self._validate(self.latest.candidate)

    def _new_attempt(self, parent: Agent | None = None) -> _Attempt:
        state = self.recipe.learner.start(self.recipe.task, self._rng, parent)
        return _Attempt(state, self.generations)

    def _validation_is_due(self) -> bool:
        if self.generations == 1:
            return True
        if self._solved_at:
            polish = self.recipe.plan.polish
            left = self._solved_at[0] + polish - self.generations
            return left % math.ceil(polish / _POLISH_VALIDATIONS) == 0
        return self.generations % self.recipe.learner.validate_every == 0

    def _validate(self, candidate: Agent) -> Work[tuple[Results, str]]:
        """Judge the candidate, and crown it if it is the best so far."""
        agent = candidate.using(np.round(candidate.weights.astype(float), _DECIMALS))
        results, solved = yield from self._validator.judge(agent)
        merit, crown = agent.task.merit(results), self.crown
        if crown and (solved, merit) < (crown.solved, crown.merit):
            return results, ""
        self.crown = Crown(agent, self.generations, results, solved, merit)
        if solved and not self._solved_at:
            self._solved_at = self.generations, self._clock()
            return results, "solved"
        return results, "crowned"

    def _has_stalled(self, progress: float) -> bool:
        attempt = self._attempt
        attempt.progress = max(attempt.progress, progress)
        if progress >= attempt.mark + _HEADWAY:
            attempt.mark, attempt.improved_at = progress, self.generations
        # An attempt that has come far is worth waiting longer for.
        patience = self.recipe.learner.patience * (1 + attempt.progress)
        return self.generations - attempt.improved_at >= patience
