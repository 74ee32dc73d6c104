"""Traces NumPy code into a list of operations.

Only operations that IEEE 754 defines to the last bit are accepted, so every host agrees.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from upswing.errors import UpswingError

ARITHMETIC = frozenset(
    "add subtract multiply divide negative absolute sqrt floor minimum maximum".split()
)
COMPARISONS = frozenset(("less", "less_equal", "equal", "not_equal"))
LOGIC = frozenset(("logical_and", "logical_or", "logical_xor", "logical_not"))
WIDEST_LAYER = 512
_MIRRORED = {"greater": "less", "greater_equal": "less_equal"}
_ALIASES = {
    "bitwise_and": "logical_and",
    "bitwise_or": "logical_or",
    "bitwise_xor": "logical_xor",
    "invert": "logical_not",
    "fabs": "absolute",
}


class TraceError(UpswingError):
    """The step does something that a kernel cannot."""

    def __init__(self, what: str, advice: str = "") -> None:
        """Name what was met and, if there is one, the way round it."""
        advice = advice or (
            "Use + - * /, sqrt, abs, floor, minimum, maximum, comparisons, & | ^ ~ and where."
        )
        super().__init__(f"fuse cannot trace {what}. {advice}")


class Node(NamedTuple):
    """An operation on earlier nodes, by NumPy's name for it; or a "constant" or "argument".

    A "dense" node is a whole layer, whose `place` is its packed table and first weight, and whose
    constant is its width. A "unit" reads one of that layer's sums.
    """

    op: str
    args: tuple[int, ...] = ()
    constant: str = ""  # float.hex, which keeps -0.0 apart from 0.0
    place: tuple[int, int] = (0, 0)  # an argument's table and field

    @property
    def value(self) -> float:
        """A constant's number."""
        return float.fromhex(self.constant)


class Graph:
    """Nodes in an order that can be run. A repeated subexpression is stored once."""

    def __init__(self) -> None:
        """Start empty."""
        self.nodes: list[Node] = []
        self._known: dict[Node, int] = {}

    def add(self, node: Node) -> Any:
        """Return a tracer, which stands in for an array."""
        index = self._known.setdefault(node, len(self.nodes))
        if index == len(self.nodes):
            self.nodes.append(node)
        return Tracer(self, index)

    def arguments(self, table: int, fields: int) -> list[Any]:
        """Return tracers for one table's fields."""
        return [self.add(Node("argument", place=(table, field))) for field in range(fields)]

    def table(self, table: int, fields: int | None) -> Any:
        """Return what stands in for a table, which is packed if it has no count of fields."""
        return Packed(self, table) if fields is None else self.arguments(table, fields)

    def constant(self, value: float) -> Any:
        """Return a tracer for a fixed number."""
        return self.add(Node("constant", constant=float(value).hex()))

    def number(self, value: object, use: str) -> int:
        """Return the node of a value that must be a number."""
        if isinstance(value, Tracer):
            if value.is_mask:
                raise TraceError(f"a boolean in {use}", "Turn it into a number with np.where.")
            return value.index
        # NumPy's own scalars and arrays would widen a float32 batch; Python's numbers do not.
        if isinstance(value, int | float) and not isinstance(value, np.generic):
            return int(self.constant(value).index)
        raise TraceError(
            f"a value of type {type(value).__name__} in {use}",
            "Pass it as a parameter, or make it a Python float.",
        )

    def mask(self, value: object, use: str) -> int:
        """Return the node of a value that must be a boolean."""
        if isinstance(value, Tracer) and value.is_mask:
            return value.index
        raise TraceError(f"a value that is not a comparison in {use}", "Compare it first.")

    def needed(self, roots: Iterable[int]) -> list[int]:
        """List, in order, the nodes that `roots` depend on."""
        live = set(roots)
        for index in reversed(range(len(self.nodes))):
            if index in live:
                live.update(self.nodes[index].args)
        return sorted(live)


class Packed(NamedTuple):
    """Takes the place of a packed table, which only `dense` can read."""

    graph: Graph
    table: int

    def dense(self, first: int, inputs: Iterable[object], units: int) -> list[Any]:
        """Record a layer."""
        args = tuple(self.graph.number(value, "dense") for value in inputs)
        layer = self.graph.add(Node("dense", args, float(units).hex(), (self.table, first))).index
        return [self.graph.add(Node("unit", (layer,), place=(0, unit))) for unit in range(units)]


class Tracer(NDArrayOperatorsMixin):
    """Takes an array's place and records what is done to it."""

    def __init__(self, graph: Graph, index: int) -> None:
        """Stand for one node."""
        self.graph = graph
        self.index = index

    @property
    def is_mask(self) -> bool:
        """Whether this is a boolean."""
        op = self.graph.nodes[self.index].op
        return op in COMPARISONS or op in LOGIC

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **options: Any) -> Any:
        """Record an operator or a function such as `np.sqrt`."""
        op, use = _ALIASES.get(ufunc.__name__, ufunc.__name__), f"np.{ufunc.__name__}"
        if "out" in options:
            raise TraceError(f"{use} in place", "Write x = x + y, not x += y.")
        if method != "__call__" or options:
            raise TraceError(f"{use}.{method}" if method != "__call__" else f"options of {use}")
        if op == "square" or (op == "power" and type(args[1]) is int and args[1] == 2):
            op, args = "multiply", (args[0], args[0])
        if op in _MIRRORED:
            op, args = _MIRRORED[op], args[::-1]
        if op not in ARITHMETIC and op not in COMPARISONS and op not in LOGIC:
            raise TraceError(use)
        operand = self.graph.mask if op in LOGIC else self.graph.number
        return self.graph.add(Node(op, tuple(operand(arg, use) for arg in args)))

    def __array_function__(
        self, function: Callable[..., Any], types: Any, args: Any, options: Any
    ) -> Any:
        """Record `np.where`, `np.zeros_like` or `np.ones_like`."""
        graph, use = self.graph, f"np.{function.__name__}"
        if function in (np.zeros_like, np.ones_like) and not options:
            graph.number(args[0], use)
            return graph.constant(function is np.ones_like)
        if function is not np.where or len(args) != 3:
            raise TraceError(use)
        condition, *choices = args
        if not any(isinstance(choice, Tracer) for choice in choices):
            raise TraceError(
                "np.where between two plain numbers, which NumPy widens to float64",
                "Make one of them from np.ones_like or np.zeros_like.",
            )
        operands = (graph.mask(condition, use), *(graph.number(c, use) for c in choices))
        return graph.add(Node("where", operands))

    def __bool__(self) -> NoReturn:
        """Refuse `if`, `and`, `or`, `min` and `max`."""
        raise TraceError("a Python branch (if, and, or, min, max)", "Use np.where, & and |.")

    def __float__(self) -> NoReturn:
        """Refuse `float` and the `math` module."""
        raise TraceError("conversion to a Python number (float or the math module)")

    def __array__(self, *args: Any, **options: Any) -> NoReturn:
        """Refuse `np.array`."""
        raise TraceError("conversion to an array", "Keep fields in a list.")

    def __getitem__(self, key: object) -> NoReturn:
        """Refuse indexing: a step treats every episode alike."""
        raise TraceError("indexing", "Keep fields in a list.")

    def __getattr__(self, name: str) -> NoReturn:
        """Refuse array methods by name."""
        if name.startswith("_"):
            raise AttributeError(name)
        raise TraceError(f"the array attribute .{name}")
