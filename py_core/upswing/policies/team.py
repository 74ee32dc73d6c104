"""Subnetworks that each see the inputs and what all of them said a step ago.

After David Ha's double pendulum (otoro.net, 2015). The first one's output is the action, and the
others' are internal state. The weights are each subnetwork's in turn.
"""

from typing import Annotated

from msgspec import Meta

from upswing.fuse import Array, Fields
from upswing.policies.mirror import Mirror
from upswing.policies.neurons import Neurons
from upswing.policies.policy import Decision, Edge, Policy

MAX_MEMBERS = 8


class Team(Policy, frozen=True, tag="team"):
    """`member` is the shape of each subnetwork, whose first inputs are the team's last outputs."""

    member: Mirror | Neurons
    members: Annotated[int, Meta(ge=2, le=MAX_MEMBERS)]

    def __post_init__(self) -> None:
        if self.member.memory or self.member.outputs != 1:
            raise ValueError("a subnetwork must have one output and no memory of its own")

    @property
    def inputs(self) -> int:
        return self.member.inputs - self.members

    @property
    def hidden(self) -> int:
        return self.members * (self.member.hidden + 1) - 1

    @property
    def memory(self) -> int:
        return self.members

    @property
    def size(self) -> int:
        return self.members * self.member.size

    def suits(self, odd: int, even: int) -> bool:
        return self.member.suits(self.members + odd, even)

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        size = self.member.size
        decisions = [
            self.member.act(weights[first : first + size], [*memory, *inputs])
            for first in range(0, self.size, size)
        ]
        said = [decision.actions[0] for decision in decisions]
        units = [unit for decision in decisions for unit in decision.hidden]
        return Decision(said[:1], [*units, *said[1:]], said)

    def wiring(self, weights: Array) -> list[Edge]:
        units, output = self.member.hidden, self.inputs + self.hidden
        voices = [output, *range(output - self.members + 1, output)]
        edges = []
        for index, own in enumerate(weights.reshape(self.members, -1)):
            first = self.inputs + index * units
            nodes = [*voices, *range(self.inputs), *range(first, first + units), voices[index]]
            edges += [(nodes[a], nodes[b], weight) for a, b, weight in self.member.wiring(own)]
        return edges

    def labels(self) -> dict[int, str]:
        before = self.members * self.member.hidden - 1
        return {before + i: f"state {i}" for i in range(1, self.members)}
