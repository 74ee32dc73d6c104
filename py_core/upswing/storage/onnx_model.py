"""A champion as an ONNX model, from the same trace as the other exports."""

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from upswing.simulation import Agent
from upswing.storage.export import about, program
from upswing.version import VERSION

_OPERATORS = {
    "add": "Add",
    "subtract": "Sub",
    "multiply": "Mul",
    "divide": "Div",
    "negative": "Neg",
    "absolute": "Abs",
    "sqrt": "Sqrt",
    "floor": "Floor",
    "minimum": "Min",
    "maximum": "Max",
    "less": "Less",
    "less_equal": "LessOrEqual",
    "equal": "Equal",
    "logical_and": "And",
    "logical_or": "Or",
    "logical_xor": "Xor",
    "logical_not": "Not",
    "where": "Where",
}
_USAGE = "All are float64, with a row for each copy. Any memory starts at zero, and is fed back."


def model(agent: Agent, name: str = "") -> bytes:
    """Return a model from `state` and any `memory` to `command` and any `next_memory`."""
    traced, states, policy = program(agent), len(agent.task.state_names()), agent.policy
    nodes: list[NodeProto] = []
    constants: list[TensorProto] = []

    def add(operator: str, inputs: list[str], output: str = "", **options: int) -> str:
        nodes.append(helper.make_node(operator, inputs, [output or f"n{len(nodes)}"], **options))  # type: ignore[arg-type]
        return str(nodes[-1].output[0])

    def constant(value: object) -> str:
        constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(constants)}"))
        return str(constants[-1].name)

    def column(table: str, index: int) -> str:
        return add("Gather", [table, constant(np.array([index], np.int64))], axis=1)

    shape = add("Shape", [column("state", 0)])

    def joined(columns: list[str], output: str = "") -> str:
        return add("Concat", [add("Expand", [each, shape]) for each in columns], output, axis=1)

    names: dict[int, str] = {}
    for index, node in traced.nodes():
        args, (_, at) = [names[arg] for arg in node.args], node.place
        if node.op == "argument":
            names[index] = column("state", at) if at < states else column("memory", at - states)
        elif node.op == "constant":
            names[index] = constant(node.value)
        elif node.op == "dense":
            matrix = np.reshape(
                traced.packed[at : at + len(args) * int(node.value)], (len(args), -1)
            )
            names[index] = add("MatMul", [joined(args), constant(matrix)])
        elif node.op == "unit":
            names[index] = column(args[0], at)
        elif node.op == "not_equal":
            names[index] = add("Not", [add("Equal", args)])
        else:
            names[index] = add(_OPERATORS[node.op], args)

    results = [names[index] for index in traced.results]
    joined(results[: policy.outputs], "command")
    if policy.memory:
        joined(results[policy.outputs :], "next_memory")
    sides = (
        {"state": states, "memory": policy.memory},
        {"command": policy.outputs, "next_memory": policy.memory},
    )
    inputs, outputs = (
        [
            helper.make_tensor_value_info(k, TensorProto.DOUBLE, ["batch", n])
            for k, n in side.items()
            if n
        ]
        for side in sides
    )
    graph = helper.make_graph(
        nodes, name or "upswing", inputs, outputs, constants, about(agent, _USAGE)
    )
    options = {"producer_name": "upswing", "producer_version": VERSION, "ir_version": 8}
    made = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], **options)
    return bytes(made.SerializeToString())
