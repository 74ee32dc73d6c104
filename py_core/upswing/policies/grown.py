"""A network of any topology, as a matrix in which a missing connection is a zero.

Topology is then data, and one kernel runs every network with up to `nodes` hidden nodes. The rows
are the receivers: [output, hidden nodes]. The columns are the senders: [inputs, bias, output,
hidden nodes]. Hidden nodes are worked out in order, and then the output. A sender that comes later
is heard a step late, and only if the network is recurrent. The weights are the entries that can be
heard, row by row.
"""

from functools import cache
from typing import Annotated, Literal, Self, TypeAlias

import msgspec
import numpy as np
from msgspec import Meta

from upswing.fuse import Array, Fields, clamp, dots, tanh
from upswing.policies.mirror import GAIN, gated
from upswing.policies.policy import Count, Decision, Edge, Policy

MAX_NODES = 32
Activation: TypeAlias = Literal["mirror", "relu", "tanh"]


class Grown(Policy, frozen=True, tag="grown"):
    """Takes `odd` inputs and then `even` ones, and gives one action.

    A "mirror" node is `Mirror`'s unit: even inputs and the bias gate the sum of all the rest.
    """

    odd: Count
    even: Annotated[int, Meta(ge=0, le=64)]
    nodes: Annotated[int, Meta(ge=0, le=MAX_NODES)]
    activation: Activation
    recurrent: bool

    @property
    def inputs(self) -> int:
        return self.odd + self.even

    @property
    def hidden(self) -> int:
        return self.nodes

    @property
    def memory(self) -> int:
        return (1 + self.nodes) * self.recurrent

    @property
    def forward(self) -> Array:
        """Which entries of the matrix are heard within the step."""
        return _forward(self.inputs, self.nodes)

    @property
    def heard(self) -> Array:
        """Which entries of the matrix are weights."""
        return self.forward | self.recurrent

    @property
    def size(self) -> int:
        return int(self.heard.sum())

    def suits(self, odd: int, even: int) -> bool:
        return (odd, even) == (self.odd, self.even)

    def matrices(self, weights: Array) -> Array:
        """Return (members, receivers, senders), given (size, members)."""
        matrices = np.zeros((weights.shape[1], *self.heard.shape), weights.dtype)
        matrices[:, self.heard] = weights.T
        return matrices

    def weights(self, matrices: Array) -> Array:
        """Undo `matrices`."""
        return matrices.reshape(len(matrices), -1).take(np.flatnonzero(self.heard), 1).T

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        weight, bias = iter(weights), self.inputs
        rows = [{int(at): next(weight) for at in np.flatnonzero(row)} for row in self.heard]
        pushes, gates = self._sense([list(row.values()) for row in rows], inputs)
        values = dict(enumerate(memory, bias + 1))
        for receiver in (*range(1, 1 + self.nodes), 0):
            row, push = rows[receiver], pushes[receiver]
            for at in list(row)[bias + 1 :]:
                push = push + row[at] * values[at]
            if self.activation != "mirror":
                relu = self.activation == "relu" and receiver
                fired = np.where(push > 0, push, 0.0) if relu else tanh(push)
            elif receiver:
                fired = gated(push, gates[receiver])
            else:
                # Its bias weighs the first even input, to leave a state that is its own mirror.
                if self.even:
                    push = push * clamp(gates[0], 0.0, 2.0) + row[bias] * inputs[self.odd]
                fired = clamp(GAIN * push, -1.0, 1.0)
            values[bias + 1 + receiver] = fired
        said = [values[bias + 1 + node] for node in range(1 + self.nodes)]
        return Decision(said[:1], said[1:], said[: self.memory])

    def wiring(self, weights: Array) -> list[Edge]:
        (matrix,) = self.matrices(weights[:, None])
        receivers = [self.inputs + self.nodes, *range(self.inputs, self.inputs + self.nodes)]
        senders = [*range(self.inputs), -1, *receivers]
        return [
            (senders[column], receivers[row], float(matrix[row, column]))
            for row, column in np.argwhere(matrix)
            if column != self.inputs
        ]

    def widened(self, weights: Array, nodes: int) -> tuple[Self, Array]:
        """Return the same networks with room for more nodes."""
        wider, more = msgspec.structs.replace(self, nodes=nodes), nodes - self.nodes
        return wider, wider.weights(np.pad(self.matrices(weights), [(0, 0), (0, more), (0, more)]))

    def roomiest(self, weights: Array) -> tuple[Self, Array]:
        return self.widened(weights, MAX_NODES)

    def _sense(self, rows: list[Fields], inputs: Fields) -> tuple[Fields, Fields]:
        """Return each receiver's sum so far, and its gate, from the inputs and the bias."""
        biases = [row[self.inputs] for row in rows]
        if self.activation != "mirror":
            return dots(rows, inputs, biases), ()
        even, (output, *hidden) = inputs[self.odd :], [row[self.odd :] for row in rows]
        gates = [1 + (dots([output], even) or [np.zeros_like(biases[0])])[0]]
        gates += dots(hidden, even, [1 + bias for bias in biases[1:]])
        return dots(rows, inputs[: self.odd]), gates


@cache
def _forward(inputs: int, nodes: int) -> Array:
    forward = np.tri(1 + nodes, inputs + 2 + nodes, inputs, bool)
    forward[0], forward[:, inputs + 1] = True, False
    return forward
