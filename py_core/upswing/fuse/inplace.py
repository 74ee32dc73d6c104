"""A kernel that keeps its tables and runs in place, for callers that go one step at a time."""

import ctypes
from dataclasses import replace
from functools import cache, partial
from operator import itemgetter
from typing import Any

import numpy as np
from wasmtime import _ffi  # its public call takes 20 µs, several times a whole step

from upswing.fuse.call import Array, Call
from upswing.fuse.jobs import block_width, settle
from upswing.fuse.kernel import kernel_for
from upswing.fuse.native import Instance, compiled


class InPlace:
    """`run` advances `state` and writes `outputs`. Each table is a view, [block][field][lane]."""

    def __init__(self, call: Call) -> None:
        """Take a call for one step of one row."""
        carried, width = len(call.state), block_width(call)
        # The outputs are written just after the state, so its table makes room for them.
        room = np.pad(call.state, [(0, kernel_for(call).outputs), (0, 0), (0, 0)])
        call = replace(call, state=room, begin=_first(carried))
        (resident,) = settle(call, 1)
        self._instance = instance = Instance(compiled(kernel_for(call)))
        base = instance.load(resident.memory, 0)
        memory = memoryview((ctypes.c_byte * len(resident.memory)).from_address(base))

        def view(table: Array, address: int) -> Array:
            shape = -(-table.shape[-1] // width), len(table), width
            return np.ndarray(shape, call.dtype, memory, address)

        both, *self.params = map(view, call.tables, resident.addresses)
        self.state, self.outputs = both[:, :carried], both[:, carried:]
        # A kernel only reads and writes the tables laid out above, so it cannot trap.
        trap = ctypes.POINTER(_ffi.wasm_trap_t)()
        arguments = instance.store._context(), ctypes.byref(instance.function._func), None, 0
        self.run = partial(_ffi.dll.wasmtime_func_call_unchecked, *arguments, ctypes.byref(trap))


@cache
def _first(count: int) -> Any:
    return itemgetter(slice(count))
