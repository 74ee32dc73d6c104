"""A cart on a rail that follows a commanded acceleration, whatever hangs from it."""

from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, clamp


class Rail(NamedTuple):
    """The cart's limits: the distance from the centre to each end stop (m), and speed (m/s)."""

    half_length: Array
    max_speed: Array


def step(
    rail: Rail, x: Array, speed: Array, command: Array, dt: Array
) -> tuple[Array, Array, Array]:
    """Return position and speed after `dt`, and the steady acceleration that was really applied.

    A cart that would pass an end stop comes to rest on it within the step.
    """
    new_speed = clamp(speed + command * dt, -rail.max_speed, rail.max_speed)
    new_x = x + (speed + new_speed) * (0.5 * dt)
    new_speed = np.where(np.abs(new_x) < rail.half_length, new_speed, 0.0)
    new_x = clamp(new_x, -rail.half_length, rail.half_length)
    return new_x, new_speed, (new_speed - speed) * (1 / dt)
