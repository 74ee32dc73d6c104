"""How PPO explores: noise added to the actor's output, and the chance of what was then done.

A continuous action gets Gaussian noise. A discrete one gets logistic noise and is then whichever
choice it lands in, which is an ordered logit; with two choices, the usual sigmoid.
"""

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array


def draw(rng: Generator, shape: tuple[int, ...], choices: int) -> Array:
    """Return noise of unit scale."""
    return rng.logistic(size=shape) if choices else rng.standard_normal(shape, np.float32)


def likelihood(
    tried: Array, means: Array, log_scale: Array, choices: int
) -> tuple[Array, Array, Array]:
    """Return each sample's log chance, up to a constant; and its slopes for mean and scale.

    `tried`, `means` and both slopes are (samples, actions).
    """
    shrink = np.exp(-log_scale)
    if not choices:
        z = (tried - means) * shrink
        squares = z * z
        return -0.5 * squares.sum(1) - log_scale.sum(), z * shrink, squares - 1
    choice = np.clip(np.floor((tried + 1) * (choices / 2)), 0, choices - 1)
    low = np.where(choice > 0, (2 * choice / choices - 1 - means) * shrink, -80)
    high = np.where(choice < choices - 1, (2 * (choice + 1) / choices - 1 - means) * shrink, 80)
    under_low, under_high = (0.5 + 0.5 * np.tanh(0.5 * edge) for edge in (low, high))
    chance = np.maximum(under_high - under_low, 1e-7)
    at_low, at_high = under_low * (1 - under_low) / chance, under_high * (1 - under_high) / chance
    return np.log(chance).sum(1), (at_low - at_high) * shrink, at_low * low - at_high * high
