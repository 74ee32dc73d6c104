"""The traced code that every chain shares, on a cart or not: what is seen, and what counts."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Fields, arctan2, total
from upswing.physics import chain
from upswing.tasks.task import Input

UP = 0.95  # the tip's height over the pivot, as a share of its full height
SUBSCRIPTS = "₁₂₃₄₅"


class Tally(NamedTuple):
    """What a trial records about each episode."""

    steps: Array
    ups: Array  # steps that ended up
    last_down: Array  # the last step that ended not up; infinite after an end stop
    effort: Array  # squared, and summed over the hold
    offset: Array  # the greatest during the hold

    def updated(
        self, up: Array, lost: Array | None, effort: Array, offset: Array, hold_from: Array
    ) -> tuple["Tally", Array]:
        """Take in a step, and say whether the episode can no longer be held."""
        steps = self.steps + 1
        last_down = np.where(up, self.last_down, steps)
        if lost is not None:
            last_down = np.where(lost, np.inf, last_down)
        holding = steps > hold_from
        effort = self.effort + np.where(holding, effort**2, 0.0)
        offset = np.where(holding & (self.offset < offset), offset, self.offset)
        return Tally(
            steps, np.where(up, self.ups + 1, self.ups), last_down, effort, offset
        ), last_down >= hold_from


def unpack(numbers: Fields, real: bool) -> chain.Chain:
    """Read the end of a plant's table. Links that are not `real` have no mass or friction."""
    gravity, drag, density, friction, *sizes = numbers
    halves = sizes[: len(sizes) // 2], sizes[len(sizes) // 2 :]
    return chain.Chain(gravity, drag, *halves, (density, friction) if real else None)


def inputs(links: int, pace: float) -> list[Input]:
    """Describe what `observe` returns. `pace` is the time to fall, relative to 1 m on Earth."""
    names = SUBSCRIPTS[:links]
    joints = list(pairwise(names))
    return [
        *(Input(f"sin θ{i}", 1.1, odd=True) for i in names),
        *(Input(f"ω{i}", 0.32 * pace, odd=True) for i in names),
        *(Input(f"sin(θ{j}−θ{i})", 2.1, odd=True) for i, j in joints),
        *(Input(f"ω{i} cos θ{i}", 0.38 * pace, odd=True) for i in names),
        *(Input(f"1−cos θ{i}", 0.95, odd=False) for i in names),
        *(Input(f"1−cos(θ{j}−θ{i})", 0.95, odd=False) for i, j in joints),
        *(Input(f"ω{i}²", 0.1 * pace * pace, odd=False) for i in names),
        *(Input(f"ω{i}ω{j} cos", 0.1 * pace * pace, odd=False) for i, j in joints),
    ]


def observe(pose: Fields) -> Fields:
    """Return the odd inputs, and then the even ones."""
    sines, cosines, rates = pose[::3], pose[1::3], pose[2::3]
    bent = bends(pose)
    odd = [*sines, *rates, *(sin for sin, _ in bent)]
    odd += [rate * cos for rate, cos in zip(rates, cosines, strict=True)]
    # The even inputs vanish when upright and still, and the energy is a sum of them.
    even = [1 - cos for cos in (*cosines, *(cos for _, cos in bent))]
    even += [rate * rate for rate in rates]
    even += [rates[i] * rates[i + 1] * cos for i, (_, cos) in enumerate(bent)]
    return [*odd, *even]


def bends(pose: Fields) -> chain.Vectors:
    """Return the sine and cosine of each joint's bend."""
    return [chain.bend(pose, i, i + 1) for i in range(len(pose) // 3 - 1)]


def angles_and_rates(pose: Fields) -> Fields:
    """Undo `chain.pose_from`."""
    links = zip(pose[::3], pose[1::3], pose[2::3], strict=True)
    return [f for sin, cos, rate in links for f in (arctan2(sin, cos), rate)]


def height(lengths: Fields, full: Array, pose: Fields) -> Array:
    """Return the tip's height over the pivot as a share of `full`."""
    return total(length / full * cos for length, cos in zip(lengths, pose[1::3], strict=True))


def upright(pose: Fields) -> Array:
    """Return what `height` would be if the links were all as long."""
    return total(3 / len(pose) * cos for cos in pose[1::3])


def picture(pivot: Array, points: chain.Vectors, up: Array) -> Fields:
    """Lay out what is drawn."""
    return [pivot, *(f for point in points for f in point), np.where(up, np.ones_like(pivot), 0.0)]
