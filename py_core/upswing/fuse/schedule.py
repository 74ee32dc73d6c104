"""Chooses a kernel's instructions, their order and their locals. None of it changes a result."""

from itertools import count

from upswing.fuse.graph import Node

_CYCLES = {"add": 3, "subtract": 3, "multiply": 3, "floor": 3, "divide": 10, "sqrt": 14}  # else 1
_TURN = 32  # cycles of waiting. Until then a vector keeps the registers, however much it does
_BUSY = 2.6  # operations for each cycle of the longest chain, from which one vector is faster


def instruction(nodes: list[Node], node: Node) -> Node:
    """Turn `where` into the cheapest instruction with its bits, NaN and signed zero included."""
    if node.op != "where":
        return node
    condition, yes, no = node.args
    test = nodes[condition]
    if test.op == "less" and test.args == (yes, no):
        return Node("pmin", (no, yes))
    if test.op == "less" and test.args == (no, yes):
        return Node("pmax", (no, yes))
    if nodes[no].constant == (0.0).hex():
        return Node("logical_and", (yes, condition))
    return Node("select", (yes, no, condition))


def needs_company(nodes: list[Node], indices: list[int]) -> bool:
    """Say whether a step runs sooner with two vectors that take turns and fill each other's waits.

    One that keeps the processor busy alone does not: twice the code overflows its decoded cache.
    """
    ready: dict[int, int] = {}
    for index in indices:
        ready[index] = _begins(nodes[index], ready) + _CYCLES.get(nodes[index].op, 1)
    layers = any(node.op == "dense" for node in nodes)  # whose product takes whole blocks
    return layers or len(indices) < _BUSY * max(ready.values(), default=1)


def turns(nodes: list[Node], indices: list[int]) -> list[list[int]]:
    """Cut a run of operations wherever its longest chain has lasted a turn."""
    cuts: list[dict[int, int]] = [{}]  # when each result is ready
    for index in indices:
        node = nodes[index]
        begins = _begins(node, cuts[-1])
        if begins >= _TURN:
            cuts.append({})
            begins = 0
        cuts[-1][index] = begins + _CYCLES.get(node.op, 1)
    return [list(turn) for turn in cuts]


def slots(
    nodes: list[Node], kept: list[int], passing: list[int], roots: list[int]
) -> dict[int, int]:
    """Give each node a local. Those in `passing` hand theirs on after their last use.

    A browser first runs a function with every local on the stack, where a long step would not fit.
    """
    places = {index: slot for slot, index in enumerate(kept)}
    last_use = {arg: index for index in passing for arg in nodes[index].args}
    lasting, fresh = {*kept, *roots}, count(len(kept))
    free: list[int] = []
    for index in passing:
        done = {arg for arg in nodes[index].args if last_use[arg] == index} - lasting
        free += [places[arg] for arg in sorted(done)]
        places[index] = free.pop() if free else next(fresh)
    return places


def _begins(node: Node, ready: dict[int, int]) -> int:
    return max((ready.get(arg, 0) for arg in node.args), default=0)
