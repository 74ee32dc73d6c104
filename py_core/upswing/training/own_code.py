"""Takes in a user's own Python: a task, a learner, a score, or several.

Only a path that a user names, or what they type on the page, is ever run. Links, champions and
checkpoints know such code by its hash.
"""

import hashlib
import inspect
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
from upswing.fuse.graph import Tracer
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
_AS_NUMBER = "For a comparison, use np.where(it, np.ones_like(x), 0.0)."


class _Declared(msgspec.Struct):
    starts: dict[str, tuple[float, float]]
    actions: list[str]
    dt: float
    seconds: float
    goal: float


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
            _check_methods(search, Search, name)
            learner: Any = msgspec.defstruct("Own", [], bases=(CustomLearner,), frozen=True)
            learner.search, LEARNERS[name] = search, learner
        if own_score:
            _check_arguments(own_score, "score", ["now"], name)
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
    if kinds:
        _check_arguments(kinds[0], f"The {base.__name__}'s __init__", [], name)
    return kinds[0]() if kinds else None


def _check(problem: Problem, name: str) -> None:
    for needed in ("starts", "goal"):
        if not hasattr(problem, needed):
            raise UpswingError(f"The Problem in {name} has no {needed}.")
    try:
        starts, actions, dt, seconds, _ = msgspec.structs.astuple(
            msgspec.convert(problem, _Declared, from_attributes=True)
        )
    except ValueError as error:
        raise UpswingError(f"The Problem in {name} is not as declared: {error}.") from None
    if not all(re.fullmatch(r"[A-Za-z_]\w*", each) for each in (*starts, *actions)):
        raise UpswingError(f"The names of the state and the actions in {name} must be identifiers.")
    if not (0 < dt <= seconds <= dt * _MOST_STEPS):
        raise UpswingError(f"An episode of {name} must have 1 to {_MOST_STEPS:,} steps.")
    _check_methods(problem, Problem, name)
    state, pushes = list(np.full((len(starts), 1), 0.3)), list(np.full((len(actions), 1), 0.1))
    with np.errstate(all="ignore"):
        after, again = (problem.step(state, pushes) for _ in range(2))
        seen, reward, lost = (
            problem.observe(state),
            problem.reward(state, pushes),
            problem.failed(state),
        )
    if not (isinstance(after, list | tuple) and len(after) == len(state)):
        raise UpswingError(f"step in {name} must return a list of {len(state)} values.")
    if not all(np.array_equal(a, b, equal_nan=True) for a, b in zip(after, again, strict=True)):
        raise UpswingError(f"step in {name} is traced once, so it cannot be random.")
    if not isinstance(seen, list | tuple):
        raise UpswingError(f"observe in {name} must return a list.")
    if not all(0 < len(each) <= _MOST_VALUES for each in (starts, actions, seen)):
        raise UpswingError(
            f"{name} must have 1 to {_MOST_VALUES} state values, inputs and actions."
        )
    if np.asarray(reward).dtype.kind not in "fi" or np.ndim(reward) > 1:
        raise UpswingError(f"reward in {name} must return a number. {_AS_NUMBER}")
    if np.asarray(lost).dtype != bool or np.ndim(lost) != 1:
        raise UpswingError(f"failed in {name} must return a comparison of the state.")


def _check_methods(own: object, base: type, name: str) -> None:
    for method, model in inspect.getmembers(base, inspect.isfunction):
        if getattr(type(own), method) is model and method not in ("failed", "observe"):
            raise UpswingError(f"The {base.__name__} in {name} has no {method}.")
        _check_arguments(
            getattr(own, method), method, list(inspect.signature(model).parameters)[1:], name
        )


def _check_arguments(function: Any, called: str, arguments: list[str], name: str) -> None:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise UpswingError(f"{called} in {name} must take ({', '.join(arguments)}).") from None


def _summing(reward: Callable[[Moment], Array]) -> Callable[[Fields, Moment, Fields], Fields]:
    def add(books: Fields, now: Moment, shaping: Fields) -> Fields:
        earned = reward(now)
        mask = isinstance(earned, Tracer) and earned.is_mask
        if mask or not isinstance(earned, Tracer | np.ndarray | float | int):
            raise UpswingError(f"score must return a number. {_AS_NUMBER}")
        return [books[0] + earned]

    return add
