"""A jointed figure that swings on two webs: four XPBD particles, in three dimensions.

The particles are the left and right shoulders, the hips and the feet. A web is a rope from a
shoulder to a wall, with a winch that is the only source of energy. XPBD's error would be another,
and a learner finds it, so each substep is held to the energy it began with plus the winch's work.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from upswing.fuse import Array, Fields, clamp, total
from upswing.physics import xpbd
from upswing.physics.street import HALF_WIDTH

Points: TypeAlias = Sequence[Fields]

MASSES = (18.0, 18.0, 22.0, 12.0)  # kg
LEFT, RIGHT, HIPS, FEET = range(4)
BONES = ((LEFT, RIGHT, 0.45), (LEFT, HIPS, 0.6), (RIGHT, HIPS, 0.6), (HIPS, FEET, 0.85))
NEAREST_FEET = 1.15  # m from each shoulder: the hips bend by about 70° at most
RADIUS = 0.3  # m, against a wall or the ground
_MASS = sum(MASSES)


class World(NamedTuple):
    """The plant, in SI units. `drag` is half the air's density times the drag area."""

    gravity: Array
    drag: Array
    friction: Array
    winch_force: Array
    winch_power: Array


class Rope(NamedTuple):
    """A web. It pulls only while `throttle` is above zero."""

    anchor: Fields
    length: Array
    throttle: Array


def centre(points: Points) -> Fields:
    """Return the mean of the particles' positions, or velocities, by mass."""
    return [
        total(m / _MASS * p[axis] for m, p in zip(MASSES, points, strict=True)) for axis in range(3)
    ]


def energy(gravity: Array, places: Points, speeds: Points) -> tuple[Array, Array]:
    """Return the potential and the kinetic energy (J)."""
    moving = total(0.5 * m * _dot(v, v) for m, v in zip(MASSES, speeds, strict=True))
    return _MASS * gravity * centre(places)[1], moving


def step(
    world: World, places: Points, speeds: Points, ropes: Sequence[Rope], roof: Array, dt: Array
) -> tuple[Points, Points, list[Rope], Array]:
    """Advance by one substep, beside a wall as high as `roof`. Also return the winch's work (J)."""
    towards = [_unit(_minus(rope.anchor, at)) for rope, at in zip(ropes, places, strict=False)]
    pulls = [rope.throttle * world.winch_force for rope in ropes]
    closing = [_positive(_dot(unit, v)) for (unit, _), v in zip(towards, speeds, strict=False)]
    asked = _dot(pulls, closing)
    share = world.winch_power / np.where(asked < world.winch_power, world.winch_power, asked)

    drift = centre(speeds)
    kept = 1 - world.drag / _MASS * dt * np.sqrt(_dot(drift, drift))
    moved = []
    for i, (at, v) in enumerate(zip(places, speeds, strict=True)):
        v = [kept * v[0], kept * v[1] - world.gravity * dt, kept * v[2]]  # noqa: PLW2901
        if i < len(ropes):
            kick = share * pulls[i] * (dt / MASSES[i])
            v = [a + kick * b for a, b in zip(v, towards[i][0], strict=True)]  # noqa: PLW2901
        moved.append([a + dt * b for a, b in zip(at, v, strict=True)])

    for _ in range(2):  # one pass leaves a shoulder torn from the body when a rope snaps taut
        for i, rope in enumerate(ropes):
            offset = _minus(moved[i], rope.anchor)
            pull = np.where(
                rope.throttle > 0, _positive(xpbd.tension(offset, rope.length, 1.0)), 0.0
            )
            moved[i] = xpbd.shifted(moved[i], offset, -pull)
        for a, b, rest in (*BONES, (LEFT, FEET, NEAREST_FEET), (RIGHT, FEET, NEAREST_FEET)):
            offset = _minus(moved[b], moved[a])
            pull = xpbd.tension(offset, rest, 1 / MASSES[a] + 1 / MASSES[b])
            pull = -_positive(-pull) if rest == NEAREST_FEET else pull
            moved[a] = xpbd.shifted(moved[a], offset, pull * (1 / MASSES[a]))
            moved[b] = xpbd.shifted(moved[b], offset, pull * (-1 / MASSES[b]))

    pairs = [
        _against_wall(*each, roof, world.friction, dt) for each in zip(places, moved, strict=True)
    ]
    new_places, new_speeds = [at for at, _ in pairs], [v for _, v in pairs]

    lengths = [
        _unit(_minus(rope.anchor, at))[1] for rope, at in zip(ropes, new_places, strict=False)
    ]
    reeled = [_positive(was - now) for (_, was), now in zip(towards, lengths, strict=True)]
    work = clamp(share * _dot(pulls, reeled), 0.0, world.winch_power * dt)
    potential, kinetic = energy(world.gravity, new_places, new_speeds)
    allowed = _positive(total(energy(world.gravity, places, speeds)) + work - potential)
    brake = np.where(kinetic > allowed, np.sqrt(allowed / kinetic), 1.0)
    taken_in = [
        rope._replace(length=np.where(now < rope.length, now, rope.length))
        for rope, now in zip(ropes, lengths, strict=True)
    ]
    return new_places, [[brake * a for a in v] for v in new_speeds], taken_in, work


def _against_wall(
    before: Fields, after: Fields, roof: Array, friction: Array, dt: Array
) -> tuple[Fields, Fields]:
    """Return a particle's place and velocity. A wall stops it dead, and rubs by Coulomb's law."""
    vx, vy, vz = ((now - was) * (1 / dt) for now, was in zip(after, before, strict=True))
    inside = clamp(after[2], RADIUS - HALF_WIDTH, HALF_WIDTH - RADIUS)
    touching = (inside != after[2]) & (after[1] < roof)
    lost = np.where(touching & (vz * inside > 0), vz, 0.0)
    slide = _positive(1 - friction * np.abs(lost) / np.sqrt(vx * vx + vy * vy + 1e-6))
    return [*after[:2], np.where(touching, inside, after[2])], [slide * vx, slide * vy, vz - lost]


def _positive(x: Array) -> Array:
    return np.where(x > 0, x, 0.0)


def _minus(a: Fields, b: Fields) -> Fields:
    return [x - y for x, y in zip(a, b, strict=True)]


def _dot(a: Fields, b: Fields) -> Array:
    return total(x * y for x, y in zip(a, b, strict=True))


def _unit(vector: Fields) -> tuple[Fields, Array]:
    length = np.sqrt(_dot(vector, vector) + 1e-12)
    return [x * (1 / length) for x in vector], length
