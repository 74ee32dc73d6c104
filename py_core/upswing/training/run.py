"""Runs a learner on a task: validates, crowns, promotes, restarts after a stall, and stops.

Nothing that the search does depends on the clock or the engine, so a seed fixes the run.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np

from upswing.fuse import Work
from upswing.learners import Gauge, Generation, Lesson
from upswing.simulation import Agent
from upswing.tasks import AnyTask, Results
from upswing.tasks.pendulum import Pendulum
from upswing.training.curriculum import Curriculum, plant_gauges
from upswing.training.recipe import Recipe
from upswing.training.validation import Validator

_HEADWAY = 0.02  # the least gain in progress that ends a stall
_POLISH_VALIDATIONS = 40
_EVENTS = (
    "",
    "crowned",
    "promoted",
    "restart",
    "milestone",
    "solved",
)  # the last is most worth telling


class Crown(NamedTuple):
    """The best agent so far, exactly as it will be stored, and its validation results."""

    agent: Agent
    generation: int
    results: Results
    solved: bool
    milestone: bool
    merit: float

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """What a rival must match."""
        return self.solved, self.milestone, self.merit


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
    gauges: tuple[Gauge, ...] = ()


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
    curriculum: Curriculum | None
    improved_at: int
    progress: float = 0.0
    mark: float = 0.0  # the progress at `improved_at`
    record: float = -math.inf  # the best score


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
        self._milestone_at: float | None = None
        self._at_limit = False

    @property
    def over(self) -> bool:
        """Whether a goal or a limit has been reached. There is a champion by then."""
        until = self.recipe.plan.until
        if self._at_limit or (until == "milestone" and self._milestone_at is not None):
            return True
        return self._solved_at is not None and (until == "solved" or self.polished >= 1)

    @property
    def polished(self) -> float:
        """The share of the way from solved to finished."""
        since = self.generations - self._solved_at[0] if self._solved_at else 0
        return since / self.recipe.plan.polish

    @property
    def curriculum(self) -> Curriculum | None:
        """The curriculum, if there is one. It may be moved between generations."""
        return self._attempt.curriculum

    @property
    def present_task(self) -> AnyTask:
        """The task as it is trained on now."""
        task = self.recipe.task
        if self.curriculum and isinstance(task, Pendulum):
            return cast("AnyTask", self.curriculum.eased(task))
        return task

    def summary(self) -> Summary:
        """Return the totals."""
        return Summary(
            solved=self._solved_at is not None,
            seconds_to_solved=self._solved_at[1] if self._solved_at else None,
            seconds_to_milestone=self._milestone_at,
            seconds=self._clock(),
            generations=self.generations,
            evaluations=self.evaluations,
            steps=self.steps,
            restarts=self.restarts,
        )

    def advance(self) -> Work[Record]:
        """Run one generation."""
        learner, plan, attempt = self.recipe.learner, self.recipe.plan, self._attempt
        events = [""]
        if self.recipe.parent and not self.generations:  # crowned first: the run cannot end worse
            judged = yield from self._validate(self.recipe.parent, events)
            attempt.progress = attempt.mark = self.recipe.task.progress(judged)
        progress = 1 + self.polished if self._solved_at else min(attempt.progress, 0.99)
        task = self.present_task
        gauges = plant_gauges(task) if self.curriculum and isinstance(task, Pendulum) else ()
        latest = yield from learner.generation(attempt.state, self._rng, Lesson(task, progress))
        ordered = np.sort(latest.scores.values)
        best, median = float(ordered[-1]), float(ordered[len(ordered) // 2])
        # On a prescribed start, validation only repeats the top scorer's episode: it is no new try.
        news = task.prescribed and best > attempt.record
        if task.prescribed:
            latest = latest._replace(candidate=latest.leader)
        self.latest, attempt.record = latest, max(best, attempt.record)
        self.generations += 1
        self.evaluations += latest.scores.episodes
        self.steps += latest.scores.steps

        results = None
        if news or self._validation_is_due():
            results = yield from self._validate(latest.candidate, events)
        yield from self._steer(latest, task, results, events)

        at_limit = self.generations >= plan.generations or 0 < plan.seconds <= self._clock()
        if at_limit and results is None:
            results = yield from self._validate(latest.candidate, events)
        self._at_limit = at_limit or not learner.trains

        totals = self.generations, self._clock(), self.evaluations, self.steps
        event = max(events, key=_EVENTS.index)
        return Record(*totals, best, median, results, event, (*gauges, *latest.gauges))

    def conclude(self) -> Work[None]:
        """Give the last generation its chance at the crown, when the run is cut short."""
        if self.latest:
            yield from self._validate(self.latest.candidate, [])

    def _new_attempt(self, parent: Agent | None = None) -> _Attempt:
        plan, state = (
            self.recipe.plan,
            self.recipe.learner.start(self.recipe.task, self._rng, parent),
        )
        curriculum = Curriculum(plan.curriculum, plan.target, plan.first_level)
        return _Attempt(state, None if plan.curriculum == "off" else curriculum, self.generations)

    def _validation_is_due(self) -> bool:
        if self.generations == 1:
            return True
        if self._solved_at:
            polish = self.recipe.plan.polish
            left = self._solved_at[0] + polish - self.generations
            return left % math.ceil(polish / _POLISH_VALIDATIONS) == 0
        return self.generations % self.recipe.learner.validate_every == 0

    def _validate(self, candidate: Agent, events: list[str]) -> Work[Results]:
        """Judge the candidate on the real plant, and crown it if it is the best so far."""
        agent = candidate.rounded().on(self.recipe.task)
        graduated = self.present_task is self.recipe.task
        verdict = yield from self._validator.judge(
            agent, self.recipe.plan.milestone if graduated else "none"
        )
        rival = Crown(agent, self.generations, *verdict, agent.task.merit(verdict.results))
        if self.crown is None or rival.rank >= self.crown.rank:
            self.crown = rival
            events.append("crowned")
            if rival.milestone and self._milestone_at is None:
                self._milestone_at = self._clock()
                events.append("milestone")
            if rival.solved and not self._solved_at:
                self._solved_at = self.generations, self._clock()
                events.append("solved")
        return verdict.results

    def _steer(
        self, latest: Generation, task: AnyTask, results: Results | None, events: list[str]
    ) -> Work[None]:
        """Promote a search that has mastered an eased plant, and restart one that has stalled."""
        attempt = self._attempt
        if attempt.curriculum and task is not self.recipe.task:
            pupil = latest.candidate.rounded().on(task) if results else None
            if pupil:
                results = yield from self._validator.glance(pupil)
            if (yield from attempt.curriculum.examine(latest, pupil)):
                attempt.improved_at, attempt.progress, attempt.mark = self.generations, 0.0, 0.0
                events.append("promoted")
        if results and not self._solved_at and self._has_stalled(task.progress(results)):
            self._attempt = self._new_attempt()
            self.restarts += 1
            events.append("restart")

    def _has_stalled(self, progress: float) -> bool:
        attempt, patience = self._attempt, self.recipe.plan.patience
        attempt.progress = max(attempt.progress, progress)
        if progress >= attempt.mark + _HEADWAY:
            attempt.mark, attempt.improved_at = progress, self.generations
        # An attempt that has come far is worth waiting longer for.
        return self.generations - attempt.improved_at >= patience * (1 + attempt.progress) > 0
