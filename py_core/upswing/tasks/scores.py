"""The scores that may guide a search for a swing-up. None of them plays a part in judging.

Each updates its books, which start at zero; the first is the score so far. Five are from Pezzza's
video, and "balance-swing" is a reconstruction of the product that David Ha describes.
"""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np

from upswing.fuse import Array, Fields, total
from upswing.tasks.links import UP

N = TypeVar("N", float, Array)

Name: TypeAlias = Literal[
    "shaped", "time-up", "streak", "smooth", "smooth-still", "published", "balance-swing"
]


class Shaping(NamedTuple, Generic[N]):
    """The weights in the shaped score."""

    alive: N
    height: N
    sharpness: N
    spin: N
    centring: N
    travel: N
    smoothness: N


class Moment(NamedTuple):
    """A step's end, as these scores see it."""

    dt: Array
    height: Array  # the tip's, as a share of its full height
    rates: Fields
    x: Array
    moved: Array  # the cart's change of position
    rail: Array
    change: Array  # of the action
    upright: Array  # the mean of the links' cosines

    @property
    def up(self) -> Array:
        """The time up in this step."""
        return np.where(self.height > UP, self.dt, 0.0)


def shaped(books: Fields, now: Moment, shaping: Fields) -> Fields:
    """A gentle slope toward height, and a sharp peak for being upright and still.

    Links count alike, whatever their length. By the tip's height, a short one could hang unnoticed.
    """
    k = Shaping(*shaping)
    drop = 0.5 - 0.5 * now.upright
    spin = total(rate * rate for rate in now.rates)
    away = now.x * now.x
    peak = 1 / (1 + k.sharpness * drop + k.spin * spin + k.centring * away)
    cost = 1 + k.travel * away + k.smoothness * (now.change * now.change)
    return [books[0] + (k.alive + (k.height * (1 - drop) + peak) / cost)]


def time_up(books: Fields, now: Moment, shaping: Fields) -> Fields:
    """Seconds up."""
    return [books[0] + now.up]


def streak(books: Fields, now: Moment, shaping: Fields) -> Fields:
    """The eighth power of the present unbroken time up, integrated."""
    unbroken = np.where(now.height > UP, books[1] + now.dt, 0.0)
    return [books[0] + now.dt * ((unbroken**2) ** 2) ** 2, unbroken]


def smooth(books: Fields, now: Moment, shaping: Fields) -> Fields:
    """Seconds up, divided by one more than the summed change of output."""
    up, change = books[1] + now.up, books[2] + np.abs(now.change)
    return [up / (1 + change), up, change]


def smooth_still(books: Fields, now: Moment, shaping: Fields) -> Fields:
    """`smooth`, divided by one more than the cart's travel."""
    score, up, change = smooth(books, now, shaping)
    travel = books[3] + np.abs(now.moved)
    return [score / (1 + travel), up, change, travel]


def published(books: Fields, now: Moment, shaping: Fields) -> Fields:
    """While up, (1 - |x| / rail) / (1 + half the change of output so far) a second."""
    change = books[1] + np.abs(now.change)
    return [books[0] + now.up * (1 - np.abs(now.x) / now.rail) / (1 + 0.5 * change), change]


def balance_swing(books: Fields, now: Moment, shaping: Fields) -> Fields:
    """Time spent high and slow, times the greatest height that was reached, from 0 to 1."""
    lift = 0.5 + 0.5 * now.height
    spin = total(rate * rate for rate in now.rates)
    balance = books[1] + now.dt * (lift**2) ** 2 / (1 + 0.1 * spin)
    swing = np.where(books[2] < lift, lift, books[2])
    return [balance * swing, balance, swing]


SCORES: dict[str, tuple[int, Callable[[Fields, Moment, Fields], Fields]]] = {
    "shaped": (1, shaped),
    "time-up": (1, time_up),
    "streak": (2, streak),
    "smooth": (3, smooth),
    "smooth-still": (4, smooth_still),
    "published": (2, published),
    "balance-swing": (3, balance_swing),
}
"""For each name, the number of books and the function. A user's own goes by its hash."""
