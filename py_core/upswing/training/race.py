"""Several learners on one task, each with the same seeds and the same budget."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import numpy as np

from upswing.errors import UpswingError
from upswing.fuse import Array
from upswing.learners import LEARNERS
from upswing.settings import Settings, about, build, choose
from upswing.tasks import TASKS
from upswing.training.intervals import median_interval, share_interval
from upswing.training.recipe import Recipe, recipe_from, refusal
from upswing.training.run import Crown, Record, Run, Summary

_POINTS = 120  # on a curve
_FIELD = 3  # learners, if none is named


class Rules(Settings, frozen=True):
    """Each learner runs once with each seed, with all the cores to itself."""

    seeds: Annotated[int, about("Runs for each learner.", 1, 1000)] = 5
    seconds: Annotated[float, about("The budget of each run.", 0.1, 86_400)] = 10.0


@dataclass
class Heat:
    """One run. `trail` has its champion's progress at each [seconds, steps]."""

    recipe: Recipe
    summary: Summary
    crown: Crown
    trail: list[tuple[float, int, float]] = field(default_factory=list)


class Standing(NamedTuple):
    """A learner's line in the table. Intervals are of 95%, and None is a time never reached."""

    learner: str
    runs: int
    solved: int
    success_low: float
    success_high: float
    median_seconds: float | None
    seconds_low: float | None
    seconds_high: float | None
    median_steps: float | None
    median_episodes: float | None

    def words(self) -> list[str]:
        """Return the cells under `HEADINGS`."""

        def show(value: float | None, form: str) -> str:
            return "–" if value is None else format(value, form)

        low, high = show(self.seconds_low, ".3g"), show(self.seconds_high, ".3g")
        between = f" ({low} to {high})" * (self.seconds_low is not None)
        return [
            self.learner,
            f"{self.solved} of {self.runs} ({self.success_low:.0%} to {self.success_high:.0%})",
            show(self.median_seconds, ".3g") + between,
            show(self.median_steps, ",.0f"),
            show(self.median_episodes, ",.0f"),
        ]


HEADINGS = ["Learner", "Solved (95% CI)", "Median seconds (95% CI)", "Steps", "Episodes"]


def objection(task: str, learner: str) -> str | None:
    """Say why, if this learner has no chance in a race on this task."""
    if not (choose("learner", learner, LEARNERS).trains or TASKS[task].balancing):
        return refusal(task, learner) or f"{learner} can balance, but {task} needs a swing-up."
    return refusal(task, learner)


def entrants(task: str) -> list[str]:
    """Name the learners that may race on a task, its default first."""
    names = dict.fromkeys([choose("task", task, TASKS).default_learner, *LEARNERS])
    return [name for name in names if not objection(task, name)]


class Race:
    """Carry out each of `recipes`, and give `note` every record."""

    def __init__(self, task: str, learners: Sequence[str], values: Mapping[str, object]) -> None:
        """A learner's setting goes to those that have it. The seeds count up from `seed`."""
        self.learners = list(dict.fromkeys(learners)) or entrants(task)[:_FIELD]
        choose("task", task, TASKS)
        for name in self.learners:
            if reason := objection(task, name):
                raise UpswingError(reason)
        self.rules = rules = build(Rules, values)
        given = {"generations": 1_000_000, **values, "seconds": rules.seconds}
        given.pop("seeds", None)
        owned = {name for each in self.learners for name in LEARNERS[each].__struct_fields__}

        def recipe(learner: str, **more: object) -> Recipe:
            foreign = owned.difference(LEARNERS[learner].__struct_fields__)
            own = {name: value for name, value in given.items() if name not in foreign}
            return recipe_from(task, learner, own | more)

        first = recipe(self.learners[0]).plan.seed
        seeds = range(first, first + rules.seeds)
        self.recipes = [recipe(learner, seed=seed) for seed in seeds for learner in self.learners]
        self.heats: list[Heat] = []  # those that are over
        self._trail: list[tuple[float, int, float]] = []

    def note(self, run: Run, record: Record) -> None:
        """Take in a generation."""
        assert run.crown
        if record.validation:
            progress = run.recipe.task.progress(run.crown.results)
            self._trail.append((record.seconds, record.steps, progress))
        if run.over:
            self.heats.append(Heat(run.recipe, run.summary(), run.crown, self._trail))
            self._trail = []

    def by_learner(self) -> dict[str, list[Heat]]:
        """Group the heats so far."""
        groups: dict[str, list[Heat]] = {}
        for heat in self.heats:
            groups.setdefault(heat.recipe.learner_name, []).append(heat)
        return groups

    def best(self) -> dict[str, Heat]:
        """Return each learner's heat with the best champion."""
        groups = self.by_learner().items()
        return {name: max(heats, key=lambda heat: heat.crown.rank) for name, heats in groups}

    def table(self) -> list[Standing]:
        """Count a run that was not solved as one that takes for ever."""
        standings = []
        for name, heats in self.by_learner().items():
            totals = [heat.summary for heat in heats]
            solved = sum(each.solved for each in totals)
            costs = [
                (s.seconds_to_solved, s.steps, s.evaluations) if s.solved else (math.inf,) * 3
                for s in totals
            ]
            seconds, steps, episodes = map(median_interval, zip(*costs, strict=True))
            shares = share_interval(solved, len(heats))
            standings.append(
                Standing(name, len(heats), solved, *shares, *seconds, steps[0], episodes[0])
            )
        return standings

    def curves(self, against: str) -> tuple[Array, dict[str, Array]]:
        """Return "seconds" or "steps", and each learner's three quartiles at them.

        A solved run keeps its last value. A curve ends, in NaN, where an unsolved run did.
        """
        column = choose("axis", against, {"seconds": 0, "steps": 1})
        end = max((heat.trail[-1][column] for heat in self.heats), default=1)
        grid, curves = np.linspace(0, end, _POINTS), {}
        for name, heats in self.by_learner().items():
            rows = []
            for heat in heats:
                trail = np.array(heat.trail).T
                row = np.r_[0, trail[2]][np.searchsorted(trail[column], grid, "right")]
                past = grid > trail[column, -1] + grid[1]
                rows.append(np.where(past & (not heat.summary.solved), np.nan, row))
            curves[name] = np.quantile(rows, [0.25, 0.5, 0.75], axis=0)
        return grid, curves

    def columns(self) -> dict[str, Array]:
        """Return a table with a row for each run."""
        rows = [
            {"learner": heat.recipe.learner_name, "seed": heat.recipe.plan.seed}
            | heat.summary._asdict()
            | heat.crown.results
            for heat in self.heats
        ]
        return {name: np.array([row[name] for row in rows], object) for name in (rows or [{}])[0]}
