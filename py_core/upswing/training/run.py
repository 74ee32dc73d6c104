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
class Attempt:
    """The search since its last start. `state` is the learner's."""

    state: Any
    curriculum: Curriculum | None
    improved_at: int
    progress: float = 0.0
    mark: float = 0.0  # the progress at `improved_at`
    record: float = -math.inf  # the best score


class Honours(NamedTuple):
    """The champion, and when each goal was first reached."""

    crown: Crown | None = None
    solved_at: tuple[int, float] | None = None  # generation, seconds
    milestone_at: float | None = None


@dataclass
class Books:
    """All that changes in a run but its random generator. Between generations it is whole.

    A run that is cut short validates once more, which an unbroken one would not have. What comes
    of that is `parting`, and is dropped if the run goes on.
    """

    attempt: Attempt
    generations: int = 0
    evaluations: int = 0
    steps: int = 0
    restarts: int = 0
    seconds: float = 0.0
    honours: Honours = Honours()  # noqa: RUF009 (it is a tuple)
    parting: Honours | None = None


def first_calls(recipe: Recipe) -> Work[None]:
    """Compile the kernels that a run begins with, so that its clock need not count that."""
    rng, learner = np.random.default_rng(0), recipe.learner
    state = learner.start(recipe.task, rng, recipe.parent)
    yield next(learner.generation(state, rng, Lesson(recipe.task, 0))).shortened(20)


class Run:
    """Call `advance` until `over`. `clock` gives the seconds since this object was made."""

    def __init__(
        self,
        recipe: Recipe,
        clock: Callable[[], float],
        saved: tuple[Books, np.random.Generator] | None = None,
    ) -> None:
        """Draw the validation starts and the first weights, or take up a saved run."""
        self.recipe, self.latest = recipe, cast("Generation | None", None)
        self._validator = Validator(recipe.task, recipe.plan.seed)
        self.rng = saved[1] if saved else np.random.default_rng(recipe.plan.seed)
        self.books = saved[0] if saved else Books(self._new_attempt(0, recipe.parent))
        before = self.books.seconds
        self._clock: Callable[[], float] = lambda: before + clock()

    @property
    def generations(self) -> int:
        """How many there have been."""
        return self.books.generations

    @property
    def crown(self) -> Crown | None:
        """The champion so far."""
        return (self.books.parting or self.books.honours).crown

    @property
    def over(self) -> bool:
        """Whether a goal or a limit has been reached. There is a champion by then."""
        until, honours = self.recipe.plan.until, self.books.honours
        if self._at_limit or (until == "milestone" and honours.milestone_at is not None):
            return True
        return honours.solved_at is not None and (until == "solved" or self.polished >= 1)

    @property
    def polished(self) -> float:
        """The share of the way from solved to finished."""
        solved_at = self.books.honours.solved_at
        return (self.generations - solved_at[0] if solved_at else 0) / self.recipe.plan.polish

    @property
    def curriculum(self) -> Curriculum | None:
        """The curriculum, if there is one. It may be moved by hand."""
        return self.books.attempt.curriculum

    @property
    def present_task(self) -> AnyTask:
        """The task as it is trained on now."""
        task = self.recipe.task
        if self.curriculum and isinstance(task, Pendulum):
            return cast("AnyTask", self.curriculum.eased(task))
        return task

    def summary(self) -> Summary:
        """Return the totals."""
        books = self.books
        _, solved_at, milestone_at = books.parting or books.honours
        return Summary(
            solved=solved_at is not None,
            seconds_to_solved=solved_at[1] if solved_at else None,
            seconds_to_milestone=milestone_at,
            seconds=self._clock(),
            generations=books.generations,
            evaluations=books.evaluations,
            steps=books.steps,
            restarts=books.restarts,
        )

    def advance(self) -> Work[Record]:
        """Run one generation."""
        recipe, books, attempt = self.recipe, self.books, self.books.attempt
        books.parting, events = None, [""]
        if recipe.parent and not books.generations:  # crowned first, so the run cannot end worse
            judged, books.honours = yield from self._validate(recipe.parent, events)
            attempt.progress = attempt.mark = recipe.task.progress(judged)
        progress = 1 + self.polished if books.honours.solved_at else min(attempt.progress, 0.99)
        task = self.present_task
        gauges = plant_gauges(task) if self.curriculum else ()
        latest = yield from recipe.learner.generation(
            attempt.state, self.rng, Lesson(task, progress)
        )
        ordered = np.sort(latest.scores.values)
        best, median = float(ordered[-1]), float(ordered[len(ordered) // 2])
        # On a prescribed start, validation only repeats the top scorer's episode: it is no new try.
        news = task.prescribed and best > attempt.record
        if task.prescribed:
            latest = latest._replace(candidate=latest.leader)
        self.latest, attempt.record = latest, max(best, attempt.record)
        books.generations += 1
        books.evaluations += latest.scores.episodes
        books.steps += latest.scores.steps

        results = None
        if news or self._validation_is_due():
            results, books.honours = yield from self._validate(latest.candidate, events)
        yield from self._steer(latest, task, results, events)

        books.seconds = self._clock()
        if self._at_limit and results is None:
            results, books.parting = yield from self._validate(latest.candidate, events)
            books.seconds = self._clock()
        if recipe.parent and books.generations == 1 and books.honours.crown:
            results = books.honours.crown.results  # whose events these are: the parent's, as a rule
        totals = books.generations, books.seconds, books.evaluations, books.steps
        event = max(events, key=_EVENTS.index)
        return Record(*totals, best, median, results, event, (*gauges, *latest.gauges))

    def conclude(self) -> Work[None]:
        """Give the last generation its chance at the crown, when the run is cut short."""
        if self.latest:
            _, self.books.parting = yield from self._validate(self.latest.candidate, [])

    @property
    def _at_limit(self) -> bool:
        plan, books = self.recipe.plan, self.books
        most = plan.generations if self.recipe.learner.trains else 1
        return books.generations >= most or 0 < plan.seconds <= books.seconds

    def _new_attempt(self, generation: int, parent: Agent | None = None) -> Attempt:
        plan, state = (
            self.recipe.plan,
            self.recipe.learner.start(self.recipe.task, self.rng, parent),
        )
        curriculum = Curriculum(plan.curriculum, plan.target, plan.first_level)
        return Attempt(state, None if plan.curriculum == "off" else curriculum, generation)

    def _validation_is_due(self) -> bool:
        if self.generations == 1:
            return True
        every = self.recipe.learner.validate_every
        if solved_at := self.books.honours.solved_at:
            polish = self.recipe.plan.polish
            left = solved_at[0] + polish - self.generations
            return left % max(math.ceil(polish / _POLISH_VALIDATIONS), every) == 0
        return self.generations % every == 0

    def _validate(self, candidate: Agent, events: list[str]) -> Work[tuple[Results, Honours]]:
        """Judge the candidate on the real plant, and crown it if it is the best so far."""
        agent = candidate.rounded().on(self.recipe.task)
        milestone = self.recipe.plan.milestone if self.present_task is agent.task else "none"
        crown, solved_at, milestone_at = self.books.honours
        if crown and crown.solved and agent.task.flawless(crown.results):  # nothing can unseat it
            return (yield from self._validator.glance(agent)), self.books.honours
        verdict = yield from self._validator.judge(agent, milestone)
        rival = Crown(agent, self.generations, *verdict, agent.task.merit(verdict.results))
        if crown is None or rival.rank >= crown.rank:
            crown = rival
            events.append("crowned")
            if rival.milestone and milestone_at is None:
                milestone_at = self._clock()
                events.append("milestone")
            if rival.solved and not solved_at:
                solved_at = self.generations, self._clock()
                events.append("solved")
        return verdict.results, Honours(crown, solved_at, milestone_at)

    def _steer(
        self, latest: Generation, task: AnyTask, results: Results | None, events: list[str]
    ) -> Work[None]:
        """Promote a search that has mastered an eased plant, and restart one that has stalled."""
        books, attempt = self.books, self.books.attempt
        if attempt.curriculum and task is not self.recipe.task:
            pupil = latest.candidate.rounded().on(task) if results else None
            if pupil:
                results = yield from self._validator.glance(pupil)
            if (yield from attempt.curriculum.examine(latest, pupil)):
                attempt.improved_at, attempt.progress, attempt.mark = self.generations, 0.0, 0.0
                events.append("promoted")
        if results and not books.honours.solved_at and self._has_stalled(task.progress(results)):
            books.attempt = self._new_attempt(self.generations)
            books.restarts += 1
            events.append("restart")

    def _has_stalled(self, progress: float) -> bool:
        attempt, patience = self.books.attempt, self.recipe.plan.patience
        attempt.progress = max(attempt.progress, progress)
        if progress >= attempt.mark + _HEADWAY:
            attempt.mark, attempt.improved_at = progress, self.generations
        # An attempt that has come far is worth waiting longer for.
        return self.generations - attempt.improved_at >= patience * (1 + attempt.progress) > 0
