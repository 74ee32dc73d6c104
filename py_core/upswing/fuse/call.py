"""A request to repeat one step over a batch, and its result.

A batch is a grid of rows by lanes. Every argument is a table of shape (fields, rows, lanes) in
which rows or lanes may be 1 and then broadcast: a population along the lanes meets its starts along
the rows, and neither is copied. A table of parameters with one dimension is packed: every episode
shares it, and only `dense` reads it.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Fields: TypeAlias = Sequence[Array]
T = TypeVar("T")


class Step(NamedTuple):
    """What a step returns. An episode that is `done` keeps this state, and then records zeros."""

    state: Fields
    outputs: Fields = ()
    done: Array | None = None


@dataclass(frozen=True)
class Call:
    """Apply `step(state, *params)` `steps` times, or `step(state, *params, inputs[t])`.

    `begin` turns the `state` table into the first state. Kernels are cached by `begin` and `step`,
    so both must be hashable and hold no number that varies.
    """

    step: Callable[..., Step]
    steps: int
    state: Array
    params: tuple[Array, ...] = ()
    inputs: Array | None = None  # (steps, fields, rows, lanes)
    dtype: type[np.floating[Any]] = np.float64
    begin: Callable[[Fields], Fields] = list

    @property
    def tables(self) -> list[Array]:
        """The step's arguments, in order."""
        return [self.state, *self.params, *([] if self.inputs is None else [self.inputs])]

    @property
    def grid(self) -> tuple[int, int]:
        """The batch's rows and lanes."""
        tables = [table for table in self.tables if table.ndim > 1]
        return max(t.shape[-2] for t in tables), max(t.shape[-1] for t in tables)

    def shortened(self, most: int) -> "Call":
        """Return the same call for at most so many steps."""
        inputs = None if self.inputs is None else self.inputs[:most]
        return replace(self, steps=min(self.steps, most), inputs=inputs)


class Result(NamedTuple):
    """The last state, (fields, rows, lanes), and the outputs, (steps, fields, rows, lanes)."""

    state: Array
    outputs: Array


Work: TypeAlias = Generator[Call, Result, T]
"""A computation that yields calls and is sent their results, so any driver can run it."""


BREATH = Call(Step, 0, np.empty((0, 0, 0)))
"""Yielded amid long NumPy work, so that a browser can answer its page. It asks for nothing."""
NOTHING = Result(np.empty(0), np.empty(0))


def cut(fields: Fields, *sizes: int) -> list[Fields]:
    """Return so many fields, and so many more, and last the rest."""
    edges = [0, *accumulate(sizes), len(fields)]
    return [fields[first:last] for first, last in pairwise(edges)]


class Engine(Protocol):
    """Something that answers calls at once."""

    def run(self, call: Call) -> Result:
        """Run the call to its end."""
        ...


def complete(work: Work[T], engine: Engine) -> T:
    """Answer every call that `work` makes, and return its value."""
    try:
        call = next(work)
        while True:
            call = work.send(NOTHING if call is BREATH else engine.run(call))
    except StopIteration as stop:
        return cast("T", stop.value)
