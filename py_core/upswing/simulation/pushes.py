"""Random pushes as in Pezzza's video: one every 2 to 5 s, lasting 0.2 to 0.5 s."""

import math

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array, Fields, sincos
from upswing.physics.chain import Vectors


def paired(forces: Fields) -> Vectors:
    """Return each mass's force, given [x, y] for each."""
    return list(zip(forces[::2], forces[1::2], strict=True))


class Pushes:
    """Each is on one mass, in any direction, and of between half and all of the strength."""

    def __init__(self, links: int, rng: Generator) -> None:
        self._rng = rng
        self._force = np.zeros((links, 2))
        self._wait = self._left = 0.0
        self._draw()
        self._wait = 1.0  # so that switching them on soon shows something

    def next(self, steps: int, dt: float, strength: float) -> Array:
        """Return the forces (N) over the next steps, as (steps, [x, y] for each mass)."""
        forces, step = np.zeros((steps, self._force.size)), 0
        while step < steps:
            waiting = self._wait > 0
            count = min(math.ceil((self._wait if waiting else self._left) / dt), steps - step)
            if waiting:
                self._wait -= count * dt
            else:
                forces[step : step + count] = strength * self._force.ravel()
                self._left -= count * dt
                if self._left <= 0:
                    self._draw()
            step += count
        return forces

    def _draw(self) -> None:
        gap, length, size, turn = self._rng.random(4)
        self._left = 0.2 + 0.3 * length
        self._wait = 2 + 3 * gap - self._left
        self._force[:] = 0
        direction = np.array(sincos(2 * np.pi * turn))
        if len(self._force):
            self._force[self._rng.integers(len(self._force))] = (0.5 + 0.5 * size) * direction
