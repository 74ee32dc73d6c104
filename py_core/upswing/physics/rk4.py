"""The classical fourth-order Runge-Kutta step."""

from collections.abc import Callable

from upswing.fuse import Array, Fields


def rk4(slope: Callable[[Fields, float], Fields], y: Fields, dt: Array) -> list[Array]:
    """Advance `y` by `dt`. `slope` also receives the share of the step gone: 0, 0.5 or 1."""
    half = 0.5 * dt
    k1 = slope(y, 0)
    k2 = slope([a + half * k for a, k in zip(y, k1, strict=True)], 0.5)
    k3 = slope([a + half * k for a, k in zip(y, k2, strict=True)], 0.5)
    k4 = slope([a + dt * k for a, k in zip(y, k3, strict=True)], 1)
    sixth, third = dt / 6, dt / 3
    return [
        a + (sixth * (p + s) + third * (q + r))
        for a, p, q, r, s in zip(y, k1, k2, k3, k4, strict=True)
    ]
