"""What every policy offers."""

from typing import Annotated, ClassVar, NamedTuple, Self, TypeAlias

import msgspec

from upswing.fuse import Array, Fields

MAX_UNITS = 64
Count = Annotated[int, msgspec.Meta(ge=1, le=64)]

Edge: TypeAlias = tuple[int, int, float]
"""From, to and weight. Nodes are numbered inputs first, then hidden units, then outputs."""


class Decision(NamedTuple):
    """Actions, each within ±1; the hidden units' activations; and what to remember for a step."""

    actions: Fields
    hidden: Fields
    memory: Fields = ()


class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    """A network's shape. Weights stay outside it, so one kernel serves a whole population."""

    balances_only: ClassVar[bool] = False  # whether it is of use only near upright
    packed: ClassVar[bool] = False  # whether all episodes must share one set of weights

    @property
    def name(self) -> str:
        """Its kind, as stored."""
        return str(self.__struct_config__.tag)

    @property
    def size(self) -> int:
        """The number of weights."""
        raise NotImplementedError

    @property
    def inputs(self) -> int:
        """The number of inputs."""
        raise NotImplementedError

    @property
    def hidden(self) -> int:
        """The number of hidden activations in a decision."""
        return 0

    @property
    def outputs(self) -> int:
        """The number of actions."""
        return 1

    @property
    def memory(self) -> int:
        """The number of values kept from one step to the next. They start at zero."""
        return 0

    def suits(self, odd: int, even: int) -> bool:
        """Whether it takes so many odd inputs and then so many even ones."""
        return odd + even == self.inputs

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        """Decide, in branch-free array code."""
        raise NotImplementedError

    def unlimited(self, decision: Decision) -> Fields:
        """Return the actions as they were before any limit, which is where noise is added."""
        return decision.actions

    def wiring(self, weights: Array) -> list[Edge]:
        """List one member's connections. One that does not lead to a later node is a step old."""
        raise NotImplementedError

    def labels(self) -> dict[int, str]:
        """Name the hidden units that hold an internal state, by their place among the hidden."""
        return {}

    def roomiest(self, weights: Array) -> tuple[Self, Array]:
        """Return the same networks, (size, members), in a shape that all their kin fit too."""
        return self, weights
