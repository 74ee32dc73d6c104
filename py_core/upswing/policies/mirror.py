"""A network that does in a mirrored situation the mirror of what it would have done.

Odd inputs change sign in a mirror and even ones do not. Each hidden unit is an odd sum, let through
by a gate that is an even sum, so the output is odd and one side of a problem teaches the other.
The first even input also reaches the output directly: without that, a network would sit for ever in
a state that is its own mirror image, such as hanging straight down.

The weights are [odd, even, gate bias, output] for each unit, and last the direct one.
"""

from typing import Annotated

from msgspec import Meta

from upswing.fuse import Array, Fields, clamp, dots, total
from upswing.policies.policy import MAX_UNITS, Count, Decision, Edge, Policy

GAIN = 3.5  # balancing needs a stiff response; this puts one within reach of small weights


def gated(push: Array, gate: Array) -> Array:
    """Return a unit's activation, given its odd and its even sum."""
    return clamp(push, -1.0, 1.0) * clamp(gate, 0.0, 2.0)


class Mirror(Policy, frozen=True, tag="mirror"):
    """Takes `odd` inputs and then `even` ones, and gives one action."""

    odd: Count
    even: Count
    units: Annotated[int, Meta(ge=1, le=MAX_UNITS)]

    @property
    def inputs(self) -> int:
        return self.odd + self.even

    @property
    def size(self) -> int:
        return self.units * (self.inputs + 2) + 1

    @property
    def hidden(self) -> int:
        return self.units

    def suits(self, odd: int, even: int) -> bool:
        return (odd, even) == (self.odd, self.even)

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        odd, even, width = inputs[: self.odd], inputs[self.odd :], self.inputs + 2
        rows = [weights[unit * width : (unit + 1) * width] for unit in range(self.units)]
        pushes, gates = dots(rows, odd), dots([row[self.odd :] for row in rows], even)
        hidden, terms = [], []
        for push, gate, row in zip(pushes, gates, rows, strict=True):
            hidden.append(gated(push, gate + (1 + row[-2])))
            terms.append(row[-1] * hidden[-1])
        output = GAIN * (total(terms) + weights[self.size - 1] * even[0])
        return Decision([clamp(output, -1.0, 1.0)], hidden)

    def wiring(self, weights: Array) -> list[Edge]:
        output = self.inputs + self.units
        edges = [(self.odd, output, float(weights[-1]))]
        for unit, row in enumerate(weights[:-1].reshape(self.units, -1).tolist(), self.inputs):
            edges += [(source, unit, row[source]) for source in range(self.inputs)]
            edges.append((unit, output, row[-1]))
        return edges
