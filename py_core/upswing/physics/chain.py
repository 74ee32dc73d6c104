"""A chain of links, with a point mass at the end of each, on a moving pivot.

Angles θ are absolute: zero is upright and positive leans toward +x. With μ_i the mass from link i
outward, a the pivot's acceleration and F_i the outside force on that mass, Lagrange's equations are

    Σ_j A_ij cos(θ_i - θ_j) θ_j'' = μ_i l_i (g sin θ_i - a cos θ_i)
                                    - Σ_j A_ij sin(θ_i - θ_j) θ_j'²
                                    + l_i (Fx_i cos θ_i - Fy_i sin θ_i)

with A_ij = μ_max(i,j) l_i l_j. Links with a mass of their own add to μ_i all of the outer ones and
half of link i, of which only a third counts in A_ii. Friction resists each joint's own turning.

A pose is the flat list [sin θ, cos θ, θ'] for each link, pivot first. Carrying the pair in place of
the angle keeps trigonometry out of the step. Every field is an array over the batch, in SI units.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Fields, sincos, total
from upswing.physics.rk4 import rk4

Vectors = Sequence[tuple[Array, Array]]


class Chain(NamedTuple):
    """The plant. Drag (1/s) slows each mass with a force of drag × mass × its velocity."""

    gravity: Array
    drag: Array
    lengths: Fields
    masses: Fields
    rods: tuple[Array, Array] | None = None  # the links' density (kg/m), and their joints' friction


def pose_from(angles: Fields, rates: Fields) -> list[Array]:
    """Return the pose with these angles (rad) and rates (rad/s)."""
    return [f for angle, rate in zip(angles, rates, strict=True) for f in (*sincos(angle), rate)]


def step(
    chain: Chain,
    pose: Fields,
    speed: Array,
    acceleration: Array,
    dt: Array,
    forces: Vectors = (),
    motor: Array | None = None,
) -> list[Array]:
    """Advance by one RK4 step, as the pivot accelerates steadily from `speed`.

    `forces`, if given, holds the force (N) on each mass, and `motor` a torque (N·m) at the pivot.
    """
    # Drag on the pivot's share of each velocity acts just as more acceleration of the pivot would.
    felt = acceleration + chain.drag * speed
    growth = chain.drag * dt * acceleration

    def slope(pose: Fields, share: float) -> list[Array]:
        push = felt if share == 0 else felt + growth if share == 1 else felt + share * growth
        alphas = _angular_accelerations(chain, pose, push, forces, motor)
        return [
            field
            for sin, cos, rate, alpha in zip(pose[::3], pose[1::3], pose[2::3], alphas, strict=True)
            for field in (cos * rate, -(sin * rate), alpha - chain.drag * rate)
        ]

    pose = rk4(slope, pose, dt)
    for i in range(0, len(pose), 3):
        shrink = 1 / np.sqrt(pose[i] * pose[i] + pose[i + 1] * pose[i + 1])
        pose[i], pose[i + 1] = pose[i] * shrink, pose[i + 1] * shrink
    return pose


def bend(pose: Fields, i: int, j: int) -> tuple[Array, Array]:
    """Return the sine and cosine of θ_j - θ_i."""
    sin_i, cos_i, sin_j, cos_j = pose[3 * i], pose[3 * i + 1], pose[3 * j], pose[3 * j + 1]
    return sin_j * cos_i - cos_j * sin_i, cos_j * cos_i + sin_j * sin_i


def positions(chain: Chain, pose: Fields, pivot: Array) -> Vectors:
    """Return each mass's x and height (m), given the pivot's x."""
    offsets = zip(chain.lengths, pose[::3], pose[1::3], strict=True)
    return _accumulate(pivot, [(length * sin, length * cos) for length, sin, cos in offsets])


def velocities(chain: Chain, pose: Fields, speed: Array) -> Vectors:
    """Return each mass's velocity (m/s), given the pivot's speed."""
    links = zip(chain.lengths, pose[::3], pose[1::3], pose[2::3], strict=True)
    return _accumulate(speed, [(r * rate * cos, -r * rate * sin) for r, sin, cos, rate in links])


def energy(chain: Chain, pose: Fields) -> Array:
    """Return the point masses' kinetic and potential energy (J) in the pivot's frame."""
    still = np.zeros_like(pose[0])
    motion = zip(positions(chain, pose, still), velocities(chain, pose, still), strict=True)
    return total(
        mass * (chain.gravity * y + 0.5 * (vx * vx + vy * vy))
        for mass, ((_, y), (vx, vy)) in zip(chain.masses, motion, strict=True)
    )


def height_energy(gravity: float, lengths: Sequence[float], masses: Sequence[float]) -> float:
    """Return the energy (J) that lifts a chain from hanging to upright."""
    return 2 * gravity * math.fsum(m * h for m, h in zip(masses, accumulate(lengths), strict=True))


def violence(gravity: float, lengths: Sequence[float], masses: Sequence[float]) -> float:
    """Return how much finer RK4's steps must be than for the default double pendulum, at 0.96.

    The shortest link may take all the energy of a fall. A light mass with heavy ones beyond it also
    whips round within a narrow angle, as the chain straightens.
    """
    fastest = math.sqrt(2 * height_energy(gravity, lengths, masses) / min(masses)) / min(lengths)
    load = max(math.fsum(masses[i + 1 :]) / mass for i, mass in enumerate(masses))
    return fastest * math.sqrt(max(load, 1)) / 13


def _accumulate(start: Array, offsets: Vectors) -> Vectors:
    points = [(start + offsets[0][0], offsets[0][1])]
    for dx, dy in offsets[1:]:
        points.append((points[-1][0] + dx, points[-1][1] + dy))
    return points


def _angular_accelerations(
    chain: Chain, pose: Fields, acceleration: Array, forces: Vectors, motor: Array | None
) -> list[Array]:
    """Solve the equations in the module's header for θ''."""
    links = range(len(chain.lengths))
    sin, cos, rate, length = pose[::3], pose[1::3], pose[2::3], chain.lengths
    moment = [total(chain.masses[i:]) * length[i] for i in links]  # μ_i l_i
    turning = moment
    if chain.rods:
        own = [chain.rods[0] * each for each in length]
        moment = [moment[i] + total([0.5 * own[i], *own[i + 1 :]]) * length[i] for i in links]
        turning = [moment[i] - own[i] * length[i] / 6 for i in links]

    inertia = {(i, i): turning[i] * length[i] for i in links}  # symmetric: the upper half only
    torque = [moment[i] * chain.gravity * sin[i] - moment[i] * acceleration * cos[i] for i in links]
    for i in links:
        for j in links[i + 1 :]:
            coupling = moment[j] * length[i]
            bend_sin, bend_cos = bend(pose, i, j)
            inertia[i, j] = coupling * bend_cos
            torque[i] = torque[i] + coupling * bend_sin * (rate[j] * rate[j])
            torque[j] = torque[j] - coupling * bend_sin * (rate[i] * rate[i])
        if forces:
            fx, fy = total(x for x, _ in forces[i:]), total(y for _, y in forces[i:])
            torque[i] = torque[i] + length[i] * (fx * cos[i] - fy * sin[i])
    if chain.rods:
        rubs = [chain.rods[1] * (rate[i] - rate[i - 1] if i else rate[i]) for i in links]
        torque = [total([torque[i], -rubs[i], *rubs[i + 1 : i + 2]]) for i in links]
    if motor is not None:
        torque[0] = torque[0] + motor

    # Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
    for i in links[:-1]:
        for j in links[i + 1 :]:
            factor = inertia[i, j] * (1 / inertia[i, i])
            torque[j] = torque[j] - factor * torque[i]
            for k in links[j:]:
                inertia[j, k] = inertia[j, k] - factor * inertia[i, k]
    alpha = {links[-1]: torque[-1] / inertia[links[-1], links[-1]]}
    for i in reversed(links[:-1]):
        known = total(inertia[i, j] * alpha[j] for j in links[i + 1 :])
        alpha[i] = (torque[i] - known) * (1 / inertia[i, i])
    return [alpha[i] for i in links]
