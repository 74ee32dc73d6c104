"""A cart, driven by a force, with uniform poles hinged on it side by side.

Wieland, "Evolving Neural Network Controllers for Unstable Systems" (1991). With l_i a pole's half
length, and T_i the torque of an outside force about its hinge,

    b_i   = -g sin θ_i + (μ_p θ_i' - T_i) / (m_i l_i)
    x''   = (F - μ_c sgn x' + Σ m_i (l_i θ_i'² sin θ_i + ¾ b_i cos θ_i))
            / (M + Σ m_i (1 - ¾ cos² θ_i))
    θ_i'' = -¾ (x'' cos θ_i + b_i) / l_i

One pole without friction is the classic cart-pole. The state is [x, x'] and then [θ, θ'] for each
pole. Angles are plain, since an episode ends long before one could wrap.
"""

from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Fields, sincos, total
from upswing.physics.chain import Vectors


class Poles(NamedTuple):
    """The plant, in SI units."""

    gravity: Array
    cart_mass: Array
    cart_friction: Array
    pivot_friction: Array
    half_lengths: Fields
    masses: Fields


def slope(plant: Poles, state: Fields, force: Array, forces: Vectors = ()) -> list[Array]:
    """Return the state's rate of change. `forces`, if given, act on the poles' tips."""
    speed, friction = state[1], plant.cart_friction
    push = force - np.where(speed > 0, friction, np.where(speed < 0, -friction, 0.0))
    inertia, terms = plant.cart_mass, []
    for i, (length, mass) in enumerate(zip(plant.half_lengths, plant.masses, strict=True)):
        (sin, cos), rate = sincos(state[2 + 2 * i]), state[3 + 2 * i]
        b = plant.pivot_friction / (mass * length) * rate - plant.gravity * sin
        if forces:
            b = b - 2 / mass * (forces[i][0] * cos - forces[i][1] * sin)
            push = push + forces[i][0]
        push = push + mass * (length * rate * rate * sin + 0.75 * b * cos)
        inertia = inertia + mass * (1 - 0.75 * cos * cos)
        terms.append((rate, -0.75 / length, cos, b))
    acceleration = push / inertia
    turning = (f for rate, k, cos, b in terms for f in (rate, k * (acceleration * cos + b)))
    return [speed, acceleration, *turning]


def tips(plant: Poles, state: Fields) -> tuple[Vectors, Vectors]:
    """Return the position and the velocity of each pole's tip."""
    positions, velocities = [], []
    for half, angle, rate in zip(plant.half_lengths, state[2::2], state[3::2], strict=True):
        across, up = (2 * half * side for side in sincos(angle))
        positions.append((state[0] + across, up))
        velocities.append((state[1] + rate * up, -rate * across))
    return positions, velocities


def whole_mass(plant: Poles) -> Array:
    """Return the mass (kg) of the cart with its poles."""
    return plant.cart_mass + total(plant.masses)
