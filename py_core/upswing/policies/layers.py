"""Dense layers of ReLU units and a linear output, as gradient methods train.

The weights are each layer's matrix in turn, as [input, and last the bias][unit]. They are one table
that every episode shares, so a kernel loops over them however many there are.
"""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from upswing.fuse import Array, Fields, clamp, dense
from upswing.fuse.graph import WIDEST_LAYER
from upswing.policies.policy import Count, Decision, Edge, Policy

MAX_LAYERS, MAX_WEIGHTS = 4, 300_000
_SHOWN = 12  # units of each layer that a picture has room for
_Units = Annotated[int, Meta(ge=1, le=WIDEST_LAYER)]


class Layers(Policy, frozen=True, tag="layers"):
    """Takes `senses` inputs and gives `actions` actions."""

    packed: ClassVar = True

    senses: Count
    units: Annotated[tuple[_Units, ...], Meta(min_length=1, max_length=MAX_LAYERS)]
    actions: Count

    def __post_init__(self) -> None:
        if self.size > MAX_WEIGHTS:
            raise ValueError(f"a network may have at most {MAX_WEIGHTS:,} weights")

    @property
    def inputs(self) -> int:
        return self.senses

    @property
    def hidden(self) -> int:
        return sum(min(units, _SHOWN) for units in self.units) + self.actions

    @property
    def outputs(self) -> int:
        return self.actions

    @property
    def size(self) -> int:
        return _layout(self.senses, *self.units, self.actions)[-1][1]

    def matrices(self, weights: Array) -> list[Array]:
        """Return views of one network's layers."""
        layout = _layout(self.senses, *self.units, self.actions)
        return [weights[first:last].reshape(shape) for first, last, shape in layout]

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        values, shown = inputs, []
        for first, _, (_, columns) in _layout(self.senses, *self.units, self.actions):
            if first:
                values = [np.where(value > 0, value, 0.0) for value in values]
                shown += values[:_SHOWN]
            values = dense(weights, first, [*values, np.ones_like(values[0])], columns)
        return Decision([clamp(value, -1.0, 1.0) for value in values], [*shown, *values])

    def unlimited(self, decision: Decision) -> Fields:
        return decision.hidden[-self.actions :]

    def wiring(self, weights: Array) -> list[Edge]:
        counts = [self.senses, *(min(units, _SHOWN) for units in self.units), self.actions]
        firsts = [*np.cumsum([0, *counts[:-2]]).tolist(), self.senses + self.hidden]
        return [
            (firsts[layer] + i, firsts[layer + 1] + j, weight)
            for layer, matrix in enumerate(self.matrices(weights))
            for i, row in enumerate(matrix[: counts[layer], : counts[layer + 1]].tolist())
            for j, weight in enumerate(row)
        ]


@lru_cache
def _layout(*widths: int) -> list[tuple[int, int, tuple[int, int]]]:
    """Return where each layer's matrix begins and ends among the weights, and its shape."""
    shapes = [(inputs + 1, units) for inputs, units in pairwise(widths)]
    edges = pairwise(accumulate((rows * columns for rows, columns in shapes), initial=0))
    return [(*edge, shape) for edge, shape in zip(edges, shapes, strict=True)]
