"""A table of each action's worth in each box of the state space. It takes the best in its box.

The weights are [box][action], with the last input's boxes changing fastest. The actions are spread
evenly from -1 to 1, and a tie goes to the first.
"""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from upswing.fuse import Array, Fields
from upswing.policies.policy import Decision, Edge, Policy

_MAX_BOXES = 4096
_Cuts = Annotated[tuple[Annotated[float, Meta(ge=-1e6, le=1e6)], ...], Meta(max_length=64)]


class Boxes(Policy, frozen=True, tag="boxes"):
    """`cuts` holds, for each input, the rising values at which a new box begins."""

    cuts: Annotated[tuple[_Cuts, ...], Meta(max_length=64)]
    choices: Annotated[int, Meta(ge=2, le=9)]

    def __post_init__(self) -> None:
        if math.prod(self.shape) > _MAX_BOXES:
            raise ValueError(f"a table may have at most {_MAX_BOXES} boxes")

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of boxes along each input."""
        return tuple(len(cuts) + 1 for cuts in self.cuts)

    @property
    def actions(self) -> list[float]:
        """The action that each choice stands for."""
        return [2 * choice / (self.choices - 1) - 1 for choice in range(self.choices)]

    @property
    def inputs(self) -> int:
        return len(self.cuts)

    @property
    def size(self) -> int:
        return math.prod(self.shape) * self.choices

    @property
    def hidden(self) -> int:
        return 1  # the number of the box

    def box(self, inputs: Fields) -> Array:
        """Return the number of the box that the inputs are in."""
        number = np.zeros_like(inputs[0])
        for cuts, x in zip(self.cuts, inputs, strict=True):
            number = number * (len(cuts) + 1)
            for cut in cuts:
                number = np.where(x < cut, number, number + 1)
        return number

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        # The best action of each box depends on the weights alone, so a kernel finds it only once.
        options = []
        for first in range(0, self.size, self.choices):
            most, best = weights[first], -np.ones_like(weights[0])
            for choice, action in enumerate(self.actions[1:], first + 1):
                better = most < weights[choice]
                most, best = np.where(better, weights[choice], most), np.where(better, action, best)
            options.append(best)
        for cuts, x in zip(self.cuts[::-1], inputs[::-1], strict=True):
            count, chosen = len(cuts) + 1, options[:: len(cuts) + 1]
            for place, cut in enumerate(cuts, 1):
                pairs = zip(chosen, options[place::count], strict=True)
                below = x < cut
                chosen = [np.where(below, earlier, later) for earlier, later in pairs]
            options = chosen
        return Decision(options, [self.box(inputs)])

    def wiring(self, weights: Array) -> list[Edge]:
        return []
