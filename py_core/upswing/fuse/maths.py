"""Functions built from exact operations. NumPy's own differ in the last bit between hosts."""

import math
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import pairwise
from operator import add
from typing import Any

import numpy as np

from upswing.fuse.call import Array, Fields
from upswing.fuse.graph import Packed

# Taylor series, long enough for float64 on the reduced ranges below.
_SINE = [(-1) ** k / math.factorial(2 * k + 1) for k in range(9)]
_COSINE = [(-1) ** k / math.factorial(2 * k) for k in range(9)]
_ARCTANGENT = [(-1) ** k / (2 * k + 1) for k in range(12)]
_TOGETHER = 8  # sums that advance together: as many as stay in the registers


def total(terms: Iterable[Array]) -> Array:
    """Add from left to right, without the wasted leading zero of `sum`."""
    return reduce(add, terms)


def clamp(x: Array, low: Array | float, high: Array | float) -> Array:
    """Limit `x`, in two instructions. NaN stays NaN, and a tie keeps the sign of `x`."""
    x = np.where(x < low, low, x)
    return np.where(high < x, high, x)


def sincos(angle: Array) -> tuple[Array, Array]:
    """Return sine and cosine. Multiples of `math.pi / 2` give exactly 0 and ±1."""
    quarters = np.floor(angle * (2 / math.pi) + 0.5)
    rest = angle - quarters * (math.pi / 2)
    sin, cos = rest * _series(_SINE, rest * rest), _series(_COSINE, rest * rest)
    quadrant = quarters - 4 * np.floor(quarters * 0.25)
    turned = (quadrant == 1) | (quadrant == 3)
    sin, cos = np.where(turned, cos, sin), np.where(turned, -sin, cos)
    return np.where(quadrant > 1, -sin, sin), np.where(quadrant > 1, -cos, cos)


def arctan2(sin: Array, cos: Array) -> Array:
    """Return the angle of a unit vector, in (-π, π]."""
    tangent: Array = sin / (1 + np.abs(cos))  # of half the angle, once folded into the upper half
    for _ in range(2):
        tangent = tangent / (1 + np.sqrt(1 + tangent * tangent))
    folded: Array = 8 * tangent * _series(_ARCTANGENT, tangent * tangent)
    return np.where(cos < 0, np.where(sin < 0, -math.pi - folded, math.pi - folded), folded)


def tanh(x: Array) -> Array:
    """Return the hyperbolic tangent to within 0.0001, by Lambert's continued fraction."""
    x = clamp(x, -4.97, 4.97)  # where the fraction is about to pass 1
    square = x * x
    above = 135135 + square * (17325 + square * (378 + square))
    value: Array = x * above / _series([135135, 62370, 3150, 28], square)
    return value


def dots(rows: Sequence[Fields], values: Fields, starts: Fields = ()) -> list[Array]:
    """Weigh `values` by the first weights of each row, and add them in order, to `starts` if any.

    Several sums advance together, so a kernel loads a value once for all, and never waits.
    """
    sums = list(starts)
    groups = max(-(-len(rows) // _TOGETHER), 1)
    for first, last in pairwise(len(rows) * group // groups for group in range(groups + 1)):
        for column, value in enumerate(values):
            for row in range(first, last):
                term = rows[row][column] * value
                if row < len(sums):
                    sums[row] = sums[row] + term
                else:
                    sums.append(term)
    return sums


def dense(weights: Any, first: int, inputs: Fields, units: int) -> Fields:
    """Return each unit's weighted sum, given a packed table that has [input][unit] from `first`.

    Each sum starts at zero and takes the inputs in order, here and in a kernel.
    """
    if isinstance(weights, Packed):
        return weights.dense(first, inputs, units)
    matrix = weights[first : first + len(inputs) * units].reshape(len(inputs), units)
    values = np.broadcast_arrays(*inputs)
    return list(sum(map(np.multiply.outer, matrix, values), np.zeros((), matrix.dtype)))


def _series(coefficients: list[float], x: Array) -> Array:
    value = coefficients[-2] + coefficients[-1] * x
    for coefficient in reversed(coefficients[:-2]):
        value = coefficient + value * x
    return value
