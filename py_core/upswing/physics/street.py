"""An endless street along x, with y up and z across. A number picks its buildings.

Heights come from a hash in small whole numbers, which float32 holds exactly.
"""

import numpy as np

from upswing.fuse import Array

HALF_WIDTH, LOT = 12.0, 25.0  # m
STREETS = 2039 * 2039
_LOWEST, _HIGHEST = 25.0, 85.0
_BLOCK = 4  # lots, of which the last is a cross street
_PRIME = 2039


def roof(street: Array, lot: Array, right: Array | float) -> Array:
    """Return the height of a lot's building, on the side of +z if `right` is 1. A gap has 0."""
    family = np.floor(street / _PRIME)
    mixed = _modulo(street + 331 * _modulo(2 * lot + right, _PRIME), _PRIME)
    mixed = _modulo(mixed * mixed + family, _PRIME)
    mixed = _modulo(mixed * (mixed + 7) + lot, _PRIME)
    height = _LOWEST + (_HIGHEST - _LOWEST) / _PRIME * mixed
    return np.where(_modulo(lot, _BLOCK) == _BLOCK - 1, 0.0, height)


def _modulo(x: Array, by: int) -> Array:
    rest: Array = x - by * np.floor(x / by)
    return rest
