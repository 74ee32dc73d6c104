"""A hand that holds a chain somewhere and pulls it toward a target, as a damped spring."""

import numpy as np

from upswing.fuse import Array, Fields, total
from upswing.physics import chain

_STIFFNESS, _DAMPING = 150.0, 20.0  # for each kilogram held: 1/s² and 1/s
_STRETCH = 0.5  # m; a longer pull is no harder, which keeps speeds within what RK4 can follow


def grip(links: int, link: int, along: float, chained: bool = True) -> list[float]:
    """Return each mass's share in holding the point that lies `along` (0 to 1) one link."""
    inner = link - 1 if chained and link else None  # the mass that the link starts from
    shares = [0.0] * links
    shares[link] = max(along, 0.3) if inner is None else along  # a pivot gives no leverage
    if inner is not None:
        shares[inner] = 1 - along
    return shares


def forces(
    masses: Fields,
    positions: chain.Vectors,
    velocities: chain.Vectors,
    pivot: Fields,
    shares: Fields,
    target: Fields,
) -> chain.Vectors:
    """Return the force on each mass, given the pivot's [x, speed] and the target's [x, y]."""
    x, speed = pivot

    def held(points: chain.Vectors, origin: Array) -> tuple[Array, Array]:
        pairs = list(zip(shares, points, strict=True))
        across = origin + total(share * (px - origin) for share, (px, _) in pairs)
        return across, total(share * py for share, (_, py) in pairs)

    (px, py), (vx, vy) = held(positions, x), held(velocities, speed)
    dx, dy = target[0] - px, target[1] - py
    spring = _STIFFNESS * _STRETCH / np.maximum(np.sqrt(dx * dx + dy * dy), _STRETCH)
    lightness = total(share * share / m for share, m in zip(shares, masses, strict=True))
    mass = 1 / np.maximum(lightness, 1e-9)
    fx, fy = mass * (spring * dx - _DAMPING * vx), mass * (spring * dy - _DAMPING * vy)
    return [(share * fx, share * fy) for share in shares]
