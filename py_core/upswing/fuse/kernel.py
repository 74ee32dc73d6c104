"""Turns a traced step into a WebAssembly module that runs whole episodes.

A block is the episodes that advance together: `VECTORS` SIMD vectors of them. Their state stays in
locals from the first step to the last, and whatever depends on parameters alone is computed once.
`jobs` describes the memory that the module reads and writes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from upswing.fuse import product, schedule, wasm
from upswing.fuse.call import Call, Fields, Step
from upswing.fuse.graph import WIDEST_LAYER, Graph, Node, TraceError

VECTORS = 2  # more would spill out of the registers
FIELD_BYTES = 16 * VECTORS
_SUMS = (WIDEST_LAYER + 1) * FIELD_BYTES  # a layer's inputs come first in a packed table
SCRATCH_BYTES = 2 * _SUMS
_CARRIED = -1  # the table of the state, which is in locals and not in memory


@dataclass(frozen=True, eq=False)
class Kernel:
    """A module's bytes, the fields that it carries and records, and the work in a step."""

    binary: bytes
    state: int
    outputs: int
    operations: int


@dataclass(frozen=True)
class _Signature:
    """All that a kernel depends on."""

    begin: Callable[[Fields], Fields]
    step: Callable[..., Step]
    fields: tuple[int | None, ...]
    has_inputs: bool
    dtype: type[Any]


def kernel_for(call: Call) -> Kernel:
    """Return the call's kernel. Only a new step, field count or precision compiles one."""
    fields = tuple(table.shape[-3] if table.ndim > 1 else None for table in call.tables)
    return _compile(_Signature(call.begin, call.step, fields, call.inputs is not None, call.dtype))


@lru_cache(maxsize=64)
def _compile(signature: _Signature) -> Kernel:
    block = _Block(signature)
    functions = [_run(len(signature.fields) + 1, block.vectors), block.function()]
    layers = [node for node in block.nodes if node.op == "dense"]
    binary = wasm.module(functions + [product.function(block.dtype.itemsize)] * bool(layers))
    operations = len(block.each_step) + sum(len(node.args) * int(node.value) for node in layers)
    return Kernel(binary, len(block.after), len(block.outputs), operations)


def _run(pointers: int, together: int) -> tuple[bytes, bytes]:
    """Call the block function for each block, row and vector that the job's header describes."""
    block, row = 0, 1
    code = wasm.LOOP + wasm.integer(0) + wasm.put(row) + wasm.LOOP
    for vector in range(0, VECTORS, together):
        for header in range(12, 12 + 12 * pointers, 12):
            code += wasm.load_integer(header) + wasm.integer(_offset(0, vector)) + wasm.I32_ADD
            for counter, stride in ((block, header + 4), (row, header + 8)):
                code += wasm.get(counter) + wasm.load_integer(stride) + wasm.I32_MUL + wasm.I32_ADD
        code += wasm.load_integer(0) + wasm.call(1)
    for counter, limit in ((row, 8), (block, 4)):
        code += wasm.increase(counter, 1) + wasm.get(counter) + wasm.load_integer(limit)
        code += wasm.I32_LESS + wasm.REPEAT_IF + wasm.END
    return wasm.function(0, 2, 0, code)


class _Block:
    """Writes the function (table pointers..., result pointer, steps) for `vectors` at once."""

    def __init__(self, signature: _Signature) -> None:
        graph, fields = Graph(), signature.fields
        start, *tables = (graph.table(table, size) for table, size in enumerate(fields))
        self.first = [graph.number(field, "the first state") for field in signature.begin(start)]
        before = graph.arguments(_CARRIED, len(self.first))
        state, outputs, done = signature.step(before, *tables)
        if len(state) != len(before):
            raise TraceError(f"a step from {len(before)} fields to {len(state)}", "Keep the count.")
        self.nodes, self.fields, self.dtype = graph.nodes, fields, np.dtype(signature.dtype)
        self.before = [tracer.index for tracer in before]
        self.after = [graph.number(field, "the state") for field in state]
        self.outputs = [graph.number(field, "the outputs") for field in outputs]
        self.done = None if done is None else graph.mask(done, "done")
        self.inputs = len(fields) - 1 if signature.has_inputs else None
        roots = [*self.after, *self.outputs, *([] if self.done is None else [self.done])]
        self.nodes[:] = [schedule.instruction(self.nodes, node) for node in self.nodes]
        needed = graph.needed([*self.first, *self.before, *roots])
        varying: set[int] = set()
        for index in needed:
            node = self.nodes[index]
            moves = node.op == "argument" and node.place[0] in (_CARRIED, self.inputs)
            if moves or varying.intersection(node.args):
                varying.add(index)
        self.once = sorted(set(needed).difference(varying))
        self.each_step = sorted(varying.difference(self.before))
        self.vectors = VECTORS if schedule.needs_company(self.nodes, self.each_step) else 1
        # Integer locals, after the table pointers; then a spare node for the episodes that run.
        self.result, self.steps, self.record, self.time = range(len(fields), len(fields) + 4)
        self.running = len(self.nodes)
        self.slots = schedule.slots(
            self.nodes, [self.running, *self.before, *self.once], self.each_step, roots
        )

    def function(self) -> tuple[bytes, bytes]:
        code = [
            self._compute(self.once),
            self._carry(self.first),
            *(wasm.vector(b"\xff" * 16) + self._put(self.running, v) for v in range(self.vectors)),
            wasm.get(self.result) + wasm.put(self.record),
            wasm.increase(self.record, len(self.after) * FIELD_BYTES),
            wasm.LOOP,
            self._compute(self.each_step),
            self._record(),
            self._carry(self.after),
            self._retire(),
            wasm.increase(self.time, 1) + wasm.get(self.time) + wasm.get(self.steps),
            wasm.I32_LESS + wasm.REPEAT_IF + wasm.END,
            self._save(),
        ]
        return wasm.function(
            self.steps + 1, 2, (max(self.slots.values()) + 1) * self.vectors, b"".join(code)
        )

    def _compute(self, indices: list[int]) -> bytes:
        code = []
        for layers, group in groupby(indices, lambda index: self.nodes[index].op == "dense"):
            run = list(group)
            if layers:
                code += [self._layer(self.nodes[index]) for index in run]
                continue
            code += [
                self._expression(index, v) + self._put(index, v)
                for turn in schedule.turns(self.nodes, run)
                for v in range(self.vectors)
                for index in turn
            ]
        return b"".join(code)

    def _layer(self, node: Node) -> bytes:
        """Put a layer's inputs in its table's scratch, where the product writes its sums."""
        (table, first), size, units = node.place, self.dtype.itemsize, int(node.value)
        code = b"".join(
            wasm.store(table, _offset(field, v), self._get(index, v))
            for field, index in enumerate(node.args)
            for v in range(self.vectors)
        )
        for address in (SCRATCH_BYTES + first * size, 0, _SUMS):
            code += wasm.get(table) + wasm.integer(address) + wasm.I32_ADD
        sizes = max(units, product.ROWS), len(node.args), FIELD_BYTES
        strides = size, units * size, FIELD_BYTES, FIELD_BYTES, 0
        return code + b"".join(map(wasm.integer, (0, 0, *sizes, *strides))) + wasm.call(2)

    def _expression(self, index: int, v: int) -> bytes:
        node = self.nodes[index]
        op, args = node.op, node.args
        if op == "constant":
            with np.errstate(over="ignore"):
                return wasm.vector(
                    np.full(16 // self.dtype.itemsize, node.value, self.dtype).tobytes()
                )
        if op == "argument":
            return wasm.load(node.place[0], _offset(node.place[1], v))
        if op == "unit":
            return wasm.load(self.nodes[args[0]].place[0], _SUMS + _offset(node.place[1], v))
        return b"".join(self._get(arg, v) for arg in args) + self._op(op)

    def _record(self) -> bytes:
        code = b""
        for field, index in enumerate(self.outputs):
            for v in range(self.vectors):
                value = self._get(index, v) + self._get(self.running, v) + self._op("logical_and")
                code += wasm.store(self.record, _offset(field, v), value)
        code += wasm.increase(self.record, len(self.outputs) * FIELD_BYTES)
        if self.inputs is not None:
            code += wasm.increase(self.inputs, (self.fields[-1] or 0) * FIELD_BYTES)
        return code

    def _carry(self, state: list[int]) -> bytes:
        """Move the new state into place through the stack, since fields may trade places."""
        return b"".join(
            b"".join(self._get(index, v) for index in state)
            + b"".join(self._put(index, v) for index in reversed(self.before))
            for v in range(self.vectors)
        )

    def _retire(self) -> bytes:
        """Save the state of episodes as they end. They compute on, unseen, until all have."""
        done = self.done
        if done is None:
            return b""

        def running(op: str, v: int) -> bytes:
            return self._get(self.running, v) + self._get(done, v) + self._op(op)

        def any_of(masks: list[bytes]) -> bytes:
            return b"".join(masks) + self._op("logical_or") * (self.vectors - 1) + self._op("any")

        return b"".join(
            [
                any_of([running("logical_and", v) for v in range(self.vectors)]) + wasm.IF,
                self._save(),
                *(running("and_not", v) + self._put(self.running, v) for v in range(self.vectors)),
                any_of([self._get(self.running, v) for v in range(self.vectors)]),
                wasm.integer(1) + wasm.I32_LESS + wasm.IF + wasm.RETURN + wasm.END + wasm.END,
            ]
        )

    def _save(self) -> bytes:
        """Write the state of the episodes that are still running."""
        code = b""
        for field, index in enumerate(self.before):
            for v in range(self.vectors):
                offset = _offset(field, v)
                value = self._get(index, v) + wasm.load(self.result, offset)
                value += self._get(self.running, v) + self._op("select")
                code += wasm.store(self.result, offset, value)
        return code

    def _op(self, op: str) -> bytes:
        return wasm.simd(op, self.dtype.itemsize)

    def _get(self, index: int, v: int) -> bytes:
        return wasm.get(self.time + 1 + self.slots[index] * self.vectors + v)

    def _put(self, index: int, v: int) -> bytes:
        return wasm.put(self.time + 1 + self.slots[index] * self.vectors + v)


def _offset(field: int, v: int) -> int:
    return field * FIELD_BYTES + 16 * v
