"""What every policy offers."""

from typing import NamedTuple

import msgspec

from upswing.fuse import Array, Fields


class Decision(NamedTuple):
    """Actions, each within ±1, and the hidden units' activations on the way to them."""

    actions: Fields
    hidden: Fields


class Wiring(NamedTuple):
    """A network as a picture. Nodes are numbered inputs first, then hidden units, then outputs."""

    hidden: int
    edges: list[tuple[int, int, float]]  # from, to, weight


class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    """A network's shape. Weights stay outside it, so one kernel serves a whole population."""

    @property
    def size(self) -> int:
        """The number of weights."""
        raise NotImplementedError

    @property
    def inputs(self) -> int:
        """The number of inputs."""
        raise NotImplementedError

    @property
    def outputs(self) -> int:
        """The number of actions."""
        return 1

    def act(self, weights: Fields, inputs: Fields) -> Decision:
        """Decide, in branch-free array code."""
        raise NotImplementedError

    def wiring(self, weights: Array) -> Wiring:
        """Describe one member's connections."""
        raise NotImplementedError
