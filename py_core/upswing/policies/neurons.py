"""One layer of tanh neurons, which may also hear each other's last activations.

Without biases it is odd, as the balancing tasks are: a mirrored situation gets the mirrored action.
The weights are [inputs, other neurons if recurrent, bias if any, outputs] for each neuron.
"""

from typing import Annotated

from msgspec import Meta

from upswing.fuse import Array, Fields, dots, tanh
from upswing.policies.policy import MAX_UNITS, Count, Decision, Edge, Policy


class Neurons(Policy, frozen=True, tag="neurons"):
    """Takes `senses` inputs and gives `actions` actions."""

    senses: Count
    units: Annotated[int, Meta(ge=1, le=MAX_UNITS)]
    recurrent: bool = False
    bias: bool = False
    actions: Count = 1

    @property
    def inputs(self) -> int:
        return self.senses

    @property
    def hidden(self) -> int:
        return self.units

    @property
    def outputs(self) -> int:
        return self.actions

    @property
    def memory(self) -> int:
        return self.units * self.recurrent

    @property
    def size(self) -> int:
        return self.units * (self.senses + self.memory + self.bias + self.actions)

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        width = self.size // self.units
        rows = [weights[unit * width : (unit + 1) * width] for unit in range(self.units)]
        hidden = [
            tanh(heard + row[-1 - self.actions] if self.bias else heard)
            for heard, row in zip(dots(rows, [*inputs, *memory]), rows, strict=True)
        ]
        columns = list(zip(*(row[-self.actions :] for row in rows), strict=True))
        actions = [tanh(heard) for heard in dots(columns, hidden)]
        return Decision(actions, hidden, hidden[: self.memory])

    def wiring(self, weights: Array) -> list[Edge]:
        edges: list[Edge] = []
        for unit, row in enumerate(weights.reshape(self.units, -1).tolist(), self.senses):
            edges += [(source, unit, row[source]) for source in range(self.senses + self.memory)]
            outputs = enumerate(row[-self.actions :], self.senses + self.units)
            edges += [(unit, output, weight) for output, weight in outputs]
        return edges

    def labels(self) -> dict[int, str]:
        return {unit: f"state {unit + 1}" for unit in range(self.memory)}
