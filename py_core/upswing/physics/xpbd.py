"""The same chain as free particles, held together by distance constraints.

Extended position-based dynamics with one iteration a substep: Macklin et al., "Small Steps in
Physics Simulation" (2019). It cannot blow up, but it is of first order and it loses energy.

Particles are the flat list [x, y, vx, vy] for each mass, in the frame of the pivot.
"""

import numpy as np

from upswing.fuse import Array, Fields, total
from upswing.physics.chain import Chain, Vectors


def tension(offset: Fields, rest: Array | float, give: Array | float) -> Array:
    """Return what brings a distance to `rest`, in any number of dimensions.

    `give` is both ends' inverse masses and the compliance over dt². Each end is then `shifted` by
    this times its own inverse mass.
    """
    distance = np.sqrt(total(x * x for x in offset))
    multiplier: Array = (distance - rest) / (distance * give)
    return multiplier


def shifted(point: Fields, offset: Fields, share: Array) -> list[Array]:
    """Move a point by a share of an offset."""
    return [x + share * dx for x, dx in zip(point, offset, strict=True)]


def particles_from(chain: Chain, pose: Fields, stretch: Fields) -> list[Array]:
    """Place the masses. `stretch` is [extra length, its rate of change] for each link."""
    particles: list[Array] = []
    for i, rest in enumerate(chain.lengths):
        (sin, cos, rate), (extra, growth) = pose[3 * i : 3 * i + 3], stretch[2 * i : 2 * i + 2]
        length = rest + extra
        swing = length * rate
        link = [length * sin, length * cos, growth * sin + swing * cos, growth * cos - swing * sin]
        particles += [a + b for a, b in zip(particles[-4:], link, strict=True)] if i else link
    return particles


def pose_from(chain: Chain, particles: Fields) -> tuple[list[Array], list[Array]]:
    """Undo `particles_from`."""
    pose, stretch = [], []
    for i, rest in enumerate(chain.lengths):
        x, y, vx, vy = _link(particles, i, 4)
        length = np.sqrt(x * x + y * y)
        sin, cos = x / length, y / length
        pose += [sin, cos, (vx * cos - vy * sin) / length]
        stretch += [length - rest, vx * sin + vy * cos]
    return pose, stretch


def step(
    chain: Chain,
    compliance: Array,
    particles: Fields,
    push: Array,
    dt: Array,
    forces: Vectors = (),
) -> list[Array]:
    """Advance by one substep. Compliance (m/N) is a link's stretch under a unit force.

    `push` is the pivot's acceleration, plus drag times its speed.
    """
    points: list[Array] = []
    for i, mass in enumerate(chain.masses):
        x, y, vx, vy = particles[4 * i : 4 * i + 4]
        ax, ay = -push - chain.drag * vx, -chain.gravity - chain.drag * vy
        if forces:
            ax, ay = ax + forces[i][0] / mass, ay + forces[i][1] / mass
        points += [x + dt * (vx + dt * ax), y + dt * (vy + dt * ay)]

    for i, (rest, mass) in enumerate(zip(chain.lengths, chain.masses, strict=True)):
        offset = _link(points, i, 2)
        give = 1 / mass + compliance / (dt * dt)
        if i:  # the pivot does not give
            give = give + 1 / chain.masses[i - 1]
        pull = tension(offset, rest, give)
        for j, share in [(i, -1 / mass), *([(i - 1, 1 / chain.masses[i - 1])] if i else [])]:
            points[2 * j : 2 * j + 2] = shifted(points[2 * j : 2 * j + 2], offset, share * pull)

    moves = zip(points[::2], points[1::2], particles[::4], particles[1::4], strict=True)
    return [f for x, y, x0, y0 in moves for f in (x, y, (x - x0) * (1 / dt), (y - y0) * (1 / dt))]


def energy(chain: Chain, compliance: float, particles: Fields) -> Array:
    """Return the kinetic, potential and elastic energy (J)."""
    fields = zip(chain.masses, particles[1::4], particles[2::4], particles[3::4], strict=True)
    moving = total(m * (chain.gravity * y + 0.5 * (vx * vx + vy * vy)) for m, y, vx, vy in fields)
    extras = pose_from(chain, particles)[1][::2]
    return moving + total(e * e for e in extras) * (0.5 / compliance if compliance else 0.0)


def _link(fields: Fields, i: int, size: int) -> Fields:
    """Return mass i's fields less those of what it hangs from."""
    own = fields[size * i : size * (i + 1)]
    return [a - b for a, b in zip(own, fields[size * (i - 1) :], strict=False)] if i else own
