"""Prints a traced function as Python or C statements that give the same bits."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from upswing.fuse.call import Array, Fields
from upswing.fuse.graph import COMPARISONS, LOGIC, Graph, Node

_BOTH = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} / {}",
    "negative": "-({})",
    "less": "{} < {}",
    "less_equal": "{} <= {}",
    "equal": "{} == {}",
    "not_equal": "{} != {}",
    "logical_xor": "{} != {}",
}
_PYTHON = _BOTH | {
    "absolute": "abs({})",
    "sqrt": "math.sqrt({})",
    "floor": "{} // 1",
    "minimum": "min({}, {})",
    "maximum": "max({}, {})",
    "logical_and": "{} and {}",
    "logical_or": "{} or {}",
    "logical_not": "not {}",
    "where": "{1} if {0} else {2}",
}
_C = _BOTH | {
    "absolute": "fabs({})",
    "sqrt": "sqrt({})",
    "floor": "floor({})",
    "minimum": "fmin({}, {})",
    "maximum": "fmax({}, {})",
    "logical_and": "{} && {}",
    "logical_or": "{} || {}",
    "logical_not": "!{}",
    "where": "{0} ? {1} : {2}",
}

_PYTHON_DENSE = """

WEIGHTS = ({weights},)


def _dense(first, inputs, units):
    sums = [0.0] * units
    for value in inputs:
        sums = [s + w * value for s, w in zip(sums, WEIGHTS[first : first + units])]
        first += units
    return sums
"""
_C_DENSE = """
static const double WEIGHTS[] = {{{weights}}};

static void dense(long first, const double *inputs, int count, double *sums, int units)
{{
    for (int j = 0; j < units; j++) {{
        sums[j] = 0.0;
        for (int i = 0; i < count; i++) sums[j] += WEIGHTS[first + (long)i * units + j] * inputs[i];
    }}
}}
"""


class Program(NamedTuple):
    """A function of some variables, with its constants filled in. They must be finite."""

    graph: Graph
    results: list[int]
    packed: list[float]  # the table that its dense layers read, if it has any

    @classmethod
    def traced(cls, function: Callable[..., Fields], variables: int, *tables: Array) -> "Program":
        """Trace `function(variables, *tables)`. The tables are as a call's, for one episode."""
        graph = Graph()
        given = graph.arguments(0, variables)
        fixed = [
            list(map(graph.constant, table.ravel().tolist()))
            if table.ndim > 1
            else graph.table(1, None)
            for table in tables
        ]
        results = [graph.number(result, "the result") for result in function(given, *fixed)]
        return cls(graph, results, next((t.tolist() for t in tables if t.ndim == 1), []))

    def nodes(self) -> Iterator[tuple[int, Node]]:
        """Yield the nodes that the results need, in order."""
        return ((index, self.graph.nodes[index]) for index in self.graph.needed(self.results))

    def python(self, names: Sequence[str]) -> tuple[list[str], str]:
        """Return statements that end in `return [...]`, and what they need beside `math`."""
        text: dict[int, str] = {}
        lines = []
        for name, node, args in self._statements(names, text):
            if node.op == "dense":
                lines.append(
                    f"{name} = _dense({node.place[1]}, [{', '.join(args)}], {node.value:.0f})"
                )
            else:
                lines.append(f"{name} = {_PYTHON[node.op].format(*args)}")
        lines.append(f"return [{', '.join(text[index] for index in self.results)}]")
        return lines, self._helper(_PYTHON_DENSE)

    def c(self, names: Sequence[str], targets: Sequence[str]) -> tuple[list[str], str]:
        """Return C99 statements that assign the results, and what they need beside math.h."""
        text: dict[int, str] = {}
        lines = []
        for name, node, args in self._statements(names, text):
            if node.op == "dense":
                units, inputs = int(node.value), f"(const double[]){{{', '.join(args)}}}"
                lines.append(f"double {name}[{units}];")
                lines.append(f"dense({node.place[1]}, {inputs}, {len(args)}, {name}, {units});")
            else:
                kind = "int" if node.op in COMPARISONS | LOGIC else "double"
                lines.append(f"const {kind} {name} = {_C[node.op].format(*args)};")
        lines.append(f"const double results[] = {{{', '.join(text[i] for i in self.results)}}};")
        lines += [f"{target} = results[{i}];" for i, target in enumerate(targets)]
        return lines, self._helper(_C_DENSE)

    def _statements(
        self, names: Sequence[str], text: dict[int, str]
    ) -> Iterator[tuple[str, Node, list[str]]]:
        """Yield each operation with its name and its arguments'. Note all names in `text`."""
        for index, node in self.nodes():
            if node.op == "argument":
                text[index] = names[node.place[1]]
            elif node.op == "constant":
                text[index] = repr(node.value)
            elif node.op == "unit":
                text[index] = f"{text[node.args[0]]}[{node.place[1]}]"
            else:
                text[index] = f"t{index}"
                yield text[index], node, [text[arg] for arg in node.args]

    def _helper(self, template: str) -> str:
        rows = (self.packed[first : first + 10] for first in range(0, len(self.packed), 10))
        weights = ",\n    ".join(", ".join(map(repr, row)) for row in rows)
        return template.format(weights=weights) if self.packed else ""
