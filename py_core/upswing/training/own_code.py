"""Takes in a user's own Python: a task, a learner, a score, or several.

Only a path that a user names, or what they type on the page, is ever run. Links, champions and
checkpoints know such code by its hash.
"""

import hashlib
import linecache
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NamedTuple

import msgspec
import numpy as np

from upswing.errors import UpswingError
from upswing.fuse import Array, Fields
from upswing.fuse.kernel import kernel_for
from upswing.learners import LEARNERS
from upswing.learners.custom import CustomLearner, Search
from upswing.learners.networks import agent_with
from upswing.policies import Neurons
from upswing.simulation import score
from upswing.tasks import TASKS, AnyTask, Custom
from upswing.tasks.custom import PROBLEMS, Problem
from upswing.tasks.scores import SCORES, Moment
from upswing.training.recipe import Recipe

_MOST_VALUES, _MOST_STEPS = 64, 100_000


class Code(NamedTuple):
    """A file's name, which its task and its learner go by; its hash; and what it defines."""

    name: str
    digest: str
    has_score: bool


LOADED: dict[str, Code] = {}
"""The latest code under each name."""


def take_in(name: str, source: str) -> Code:
    """Run the source, and register what it defines. Line endings do not change its hash."""
    source = "\n".join(source.splitlines())
    digest = hashlib.sha256(source.strip().encode()).hexdigest()[:16]
    module = sys.modules[f"upswing_own_{digest}"] = ModuleType(f"upswing_own_{digest}")
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    with pointing_at(name):
        exec(compile(source, name, "exec"), vars(module))
        found = [
            x for x in vars(module).values() if getattr(x, "__module__", "") == module.__name__
        ]
        problem, search = (_only(found, base, name) for base in (Problem, Search))
        own_score = vars(module).get("score")
        if not (problem or search or own_score):
            raise UpswingError(
                f"{name} defines no Problem, no Search and no function called score."
            )
        if problem:
            _check(problem, name)
            PROBLEMS[digest] = problem
            fields: Any = [("file", str, name), ("digest", str, digest)]
            kind: Any = msgspec.defstruct(
                "Custom", fields, bases=(Custom,), tag="custom", frozen=True
            )
            _trace(kind())
            TASKS[name] = kind
        if search:
            learner: Any = msgspec.defstruct("Own", [], bases=(CustomLearner,), frozen=True)
            learner.search, LEARNERS[name] = search, learner
        if own_score:
            SCORES[digest] = 1, _summing(own_score)
    LOADED[name] = Code(name, digest, bool(own_score))
    return LOADED[name]


def try_score(recipe: Recipe) -> Recipe:
    """Meet any error in a recipe's own score before its run begins."""
    if "own_score" in recipe.values():
        with pointing_at(*LOADED):
            _trace(recipe.task)
    return recipe


def _trace(task: AnyTask) -> None:
    """Compile a training step now, so that whatever cannot be traced is met at once."""
    policy = Neurons(len(task.inputs()), 1, actions=len(task.commands()))
    kernel_for(
        next(
            score(agent_with(task, policy, np.zeros(policy.size)), np.array([task.home()]).T, 1, 0)
        )
    )


@contextmanager
def pointing_at(*names: str) -> Iterator[None]:
    """Turn an error that passed through these files into a message that names the line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in names]
        if isinstance(error, SyntaxError) and error.filename in names:
            place, what = (error.filename, error.lineno, (error.text or "").strip()), error.msg
        elif frames:
            place = frames[-1].filename, frames[-1].lineno, frames[-1].line or ""
            what = (
                str(error)
                if isinstance(error, UpswingError)
                else f"{type(error).__name__}: {error}"
            )
        else:
            raise
        raise UpswingError("{}, line {} ({}): ".format(*place) + what) from None


def _only(found: list[Any], base: type, name: str) -> Any:
    kinds = [each for each in found if isinstance(each, type) and issubclass(each, base)]
    if len(kinds) > 1:
        raise UpswingError(f"{name} defines more than one {base.__name__}.")
    return kinds[0]() if kinds else None


def _check(problem: Problem, name: str) -> None:
    for needed in ("starts", "goal", "step", "reward"):
        if getattr(type(problem), needed, None) is getattr(Problem, needed, None):
            raise UpswingError(f"The Problem in {name} has no {needed}.")
    try:
        starts = msgspec.convert(problem.starts, dict[str, tuple[float, float]])
        actions = msgspec.convert(problem.actions, list[str])
        dt, seconds, _ = msgspec.convert([problem.dt, problem.seconds, problem.goal], list[float])
    except ValueError as error:
        raise UpswingError(
            f"The Problem in {name} is not as docs/extending.md has it: {error}."
        ) from None
    if not all(re.fullmatch(r"[A-Za-z_]\w*", each) for each in (*starts, *actions)):
        raise UpswingError(f"The names of the state and the actions in {name} must be identifiers.")
    if not (0 < dt <= seconds <= dt * _MOST_STEPS):
        raise UpswingError(f"An episode of {name} must have 1 to {_MOST_STEPS:,} steps.")
    state, pushes = list(np.ones((len(starts), 1))), list(np.zeros((len(actions), 1)))
    if not all(0 < len(each) <= _MOST_VALUES for each in (starts, actions, problem.observe(state))):
        raise UpswingError(
            f"{name} must have 1 to {_MOST_VALUES} state values, inputs and actions."
        )
    with np.errstate(all="ignore"):
        if len(after := problem.step(state, pushes) or ()) != len(state):
            raise UpswingError(f"step in {name} must return {len(state)} values, not {len(after)}.")


def _summing(reward: Callable[[Moment], Array]) -> Callable[[Fields, Moment, Fields], Fields]:
    def add(books: Fields, now: Moment, shaping: Fields) -> Fields:
        earned = reward(now)
        if earned is None or isinstance(earned, list | tuple | str):
            raise UpswingError("score must return one number for each pendulum.")
        return [books[0] + earned]

    return add
