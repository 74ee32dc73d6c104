"""Backpropagation through `Layers`, and Adam."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array
from upswing.fuse.product import matmul
from upswing.policies import Layers


def first_weights(shape: Layers, last_gain: float, rng: Generator) -> Array:
    """He's initialisation, with no biases, and the output scaled by `last_gain`."""
    weights = rng.standard_normal(shape.size).astype(np.float32)
    matrices = shape.matrices(weights)
    for matrix in matrices:
        matrix[:] *= np.sqrt(2 / (len(matrix) - 1)) * (last_gain if matrix is matrices[-1] else 1)
        matrix[-1] = 0
    return weights


def forward(matrices: list[Array], inputs: Array) -> list[Array]:
    """Return each layer's inputs and last the outputs, all as (samples, values)."""
    values = [inputs]
    for matrix in matrices[:-1]:
        values.append(matmul(values[-1], matrix[:-1], bias=matrix[-1]))
    return [*values, matmul(values[-1], matrices[-1][:-1]) + matrices[-1][-1]]


def backward(matrices: list[Array], values: list[Array], slope: Array, out: list[Array]) -> None:
    """Write the loss's gradient for each matrix into `out`, given its `slope` for the outputs."""
    ones = np.ones((4, len(slope)), slope.dtype)  # a product sums the columns sooner than `sum`
    for layer in reversed(range(len(matrices))):
        out[layer][:-1], out[layer][-1] = matmul(values[layer].T, slope), matmul(ones, slope)[0]
        if layer:
            slope = matmul(slope, matrices[layer][:-1].T, gate=values[layer])


@dataclass
class Adam:
    """Kingma and Ba, "Adam: A Method for Stochastic Optimization" (2015)."""

    momentum: float  # β₁
    memory: float  # β₂
    gradient: Array
    square: Array
    unfilled: tuple[float, float] = (1.0, 1.0)  # β₁ᵗ and β₂ᵗ

    @classmethod
    def like(cls, weights: Array, momentum: float, memory: float) -> "Adam":
        """Begin, for so many weights."""
        return cls(momentum, memory, np.zeros_like(weights), np.zeros_like(weights))

    def direction(self, gradient: Array) -> Array:
        """Update the moments, and return the gradient as they steady and scale it."""
        self.gradient = self.momentum * self.gradient + (1 - self.momentum) * gradient
        self.square = self.memory * self.square + (1 - self.memory) * gradient * gradient
        first, second = self.unfilled[0] * self.momentum, self.unfilled[1] * self.memory
        self.unfilled = first, second
        steadied: Array = self.gradient / (1 - first) / (np.sqrt(self.square / (1 - second)) + 1e-8)
        return steadied
