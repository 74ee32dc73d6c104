"""A cart on a rail that follows a commanded acceleration, whatever hangs from it."""

from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Fields, clamp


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


def steer(x: Array, speed: Array, wish: Fields, dt: Array) -> Array:
    """Return the acceleration that follows a person's wish: [speed, place, 1 if there is a place].

    A wish of all zeros is a brake. The gains are in proportion to the step, so any rate is stable.
    """
    quickness = np.minimum(0.6 / dt, 36.0)
    wanted = wish[0] + wish[2] * 0.22 * quickness * (wish[1] - x)
    acceleration: Array = (wanted - speed) * quickness
    return acceleration
