"""Prints a traced function as plain Python statements that give the same bits."""

from collections.abc import Callable, Sequence

from upswing.fuse.call import Fields
from upswing.fuse.graph import Graph

_PYTHON = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} / {}",
    "negative": "-{}",
    "absolute": "abs({})",
    "sqrt": "math.sqrt({})",
    "floor": "{} // 1",
    "minimum": "min({}, {})",
    "maximum": "max({}, {})",
    "less": "{} < {}",
    "less_equal": "{} <= {}",
    "equal": "{} == {}",
    "not_equal": "{} != {}",
    "logical_and": "{} and {}",
    "logical_or": "{} or {}",
    "logical_xor": "{} != {}",
    "logical_not": "not {}",
    "where": "{1} if {0} else {2}",
}


def python_body(
    function: Callable[..., Fields], names: Sequence[str], *constants: Sequence[float]
) -> list[str]:
    """Return statements, ending in `return [...]`, for `function(variables, *constants)`.

    The variables go by `names`. The statements need the `math` module, and finite numbers.
    """
    graph = Graph()
    variables = graph.arguments(0, len(names))
    fixed = [[graph.constant(value) for value in table] for table in constants]
    results = [graph.number(result, "the result") for result in function(variables, *fixed)]
    text: dict[int, str] = {}
    lines: list[str] = []
    for index in graph.needed(results):
        node = graph.nodes[index]
        if node.op == "argument":
            text[index] = names[node.place[1]]
        elif node.op == "constant":
            text[index] = repr(node.value)
        else:
            text[index] = f"t{len(lines)}"
            lines.append(f"{text[index]} = {_PYTHON[node.op].format(*map(text.get, node.args))}")
    return [*lines, f"return [{', '.join(text[index] for index in results)}]"]
