"""A matrix product in WebAssembly, for `dense`, and for Pyodide's NumPy, which has no BLAS."""

from collections.abc import Callable
from typing import Any

import numpy as np

from upswing.fuse import wasm
from upswing.fuse.call import Array
from upswing.fuse.maths import total

ROWS = 4  # of a tile, which is two vectors wide: eight sums, which fit in the registers
_TILE_BYTES = 32
_WIDE = 128  # columns, from which the cache limits a product and not the arithmetic
_DEPTH = 128  # of the slices of a large product, which then stay in the cache

_routine: Callable[..., object] | None = None


def matmul(a: Array, b: Array, *, bias: Array | None = None, gate: Array | None = None) -> Array:
    """Return `a @ b` for float32 matrices, by the routine that was installed, if one was.

    With a `bias`, return max(a @ b + bias, 0). With a `gate` of the result's shape, return zero
    wherever that is not positive. In Pyodide these would cost more, apart, than the product does.
    """
    columns = b.shape[1]
    if _routine is None or a.dtype != np.float32 or len(a) < ROWS:
        c: Array = np.dot(a, b)  # `@` leaves BLAS out of a product of depth 1
    elif columns * 4 < _TILE_BYTES:
        wide = np.zeros((len(b), _TILE_BYTES // 4), np.float32)
        wide[:, :columns] = b
        c = matmul(a, wide)[:, :columns]
    elif bias is None and gate is None and len(b) > 2 * _DEPTH and len(a) * columns >= _WIDE**2:
        cuts = range(0, len(b), _DEPTH)
        return total(matmul(a[:, at : at + _DEPTH], b[at : at + _DEPTH]) for at in cuts)
    else:
        b, c = _in_rows(b), _room(len(a), columns)
        gate = None if gate is None else _in_rows(gate)
        bias = None if bias is None else np.ascontiguousarray(bias, np.float32)
        strides = (*a.strides, *(0 if x is None else x.strides[0] for x in (b, c, gate)))
        _routine(*map(_address, (a, b, c, bias, gate)), *a.shape, 4 * columns, *strides)
        return c
    if bias is not None:
        np.maximum(np.add(c, bias, out=c), 0, out=c)
    if gate is not None:
        c *= gate > 0
    return c


def install(routine: Callable[..., object] | None) -> None:
    """Use `module()`'s "run", which the host has bound to the memory that holds NumPy's arrays."""
    global _routine  # noqa: PLW0603 (there is one such memory in a process)
    _routine = routine


def module() -> bytes:
    """Return a module whose "run" is `function`."""
    return wasm.module([function(4)])


def function(itemsize: int) -> tuple[bytes, bytes]:
    """Return (a, b, c, bias, gate, rows, depth, row bytes, strides), for C = A B.

    The strides are A's two, and then those between the rows of B, of C and of the gate. B and C
    have rows of at least 32 bytes. `bias` and `gate` are as in `matmul`, or 0. Each sum starts at
    zero and runs in order. A last tile that would overhang is moved back, and so works some entries
    out twice.
    """
    a, b, c, bias, gate, rows, depth, row_bytes = range(8)
    a_down, a_along, b_down, c_down, gate_down = range(8, 13)
    row, column, left, a_at, b_at = range(13, 18)
    pointers = range(18, 18 + ROWS)  # offsets of the tile's rows in A
    *sums, factor, low, high = range(18 + ROWS, 21 + 3 * ROWS)
    get, put = wasm.get, wasm.put

    def offset(base: int, index: int, stride: int) -> bytes:
        return get(base) + get(index) + get(stride) + wasm.I32_MUL + wasm.I32_ADD

    def advance(counter: int, size: int, limit: int) -> bytes:
        """Go on to the next tile, but no farther than the last that fits; or leave the loop."""
        last = get(limit) + wasm.integer(size) + wasm.I32_SUB
        following = get(counter) + wasm.integer(size) + wasm.I32_ADD
        more = get(counter) + last + wasm.I32_LESS
        move = following + last + following + last + wasm.I32_LESS + wasm.SELECT + put(counter)
        return more + move + wasm.REPEAT_IF + wasm.END

    code = b"".join(
        get(a_down) + wasm.integer(i) + wasm.I32_MUL + put(p) for i, p in enumerate(pointers)
    )
    code += wasm.LOOP + wasm.integer(0) + put(column) + wasm.LOOP
    code += b"".join(wasm.vector(bytes(16)) + put(each) for each in sums)
    code += offset(a, row, a_down) + put(a_at) + get(b) + get(column) + wasm.I32_ADD + put(b_at)
    code += get(depth) + put(left) + wasm.LOOP
    code += wasm.load(b_at, 0) + put(low) + wasm.load(b_at, 16) + put(high)
    for i, pointer in enumerate(pointers):
        code += get(a_at) + get(pointer) + wasm.I32_ADD + wasm.splat(itemsize) + put(factor)
        for each, half in zip(sums[2 * i :], (low, high), strict=False):
            code += get(each) + get(factor) + get(half) + wasm.simd("multiply", itemsize)
            code += wasm.simd("add", itemsize) + put(each)
    for pointer, stride in ((a_at, a_along), (b_at, b_down)):
        code += get(pointer) + get(stride) + wasm.I32_ADD + put(pointer)
    code += get(left) + wasm.integer(1) + wasm.I32_SUB + put(left)
    code += get(left) + wasm.REPEAT_IF + wasm.END

    code += wasm.vector(bytes(16)) + put(factor) + get(bias) + wasm.IF
    code += get(bias) + get(column) + wasm.I32_ADD + put(b_at)
    for i, each in enumerate(sums):
        code += get(each) + wasm.load(b_at, 16 * (i % 2)) + wasm.simd("add", itemsize)
        code += get(factor) + wasm.simd("pmax", itemsize) + put(each)
    code += wasm.END + get(gate) + wasm.IF
    code += offset(gate, row, gate_down) + get(column) + wasm.I32_ADD + put(b_at)
    for i, each in enumerate(sums):
        code += get(factor) + wasm.load(b_at, 16 * (i % 2)) + wasm.simd("less", itemsize)
        code += get(each) + wasm.simd("logical_and", itemsize) + put(each)
        code += (get(b_at) + get(gate_down) + wasm.I32_ADD + put(b_at)) * (i % 2)
    code += wasm.END

    code += offset(c, row, c_down) + get(column) + wasm.I32_ADD + put(b_at)
    for first, second in zip(sums[::2], sums[1::2], strict=True):
        code += wasm.store(b_at, 0, get(first)) + wasm.store(b_at, 16, get(second))
        code += get(b_at) + get(c_down) + wasm.I32_ADD + put(b_at)
    code += advance(column, _TILE_BYTES, row_bytes) + advance(row, ROWS, rows)
    return wasm.function(13, 5 + ROWS, 3 + 2 * ROWS, code)


def _room(rows: int, columns: int) -> Array:
    """Space wide rows a little apart. At a power of two, they compete for the same cache lines."""
    return np.empty((rows, columns + 4 * (columns >= _WIDE)), np.float32)[:, :columns]


def _in_rows(matrix: Array) -> Array:
    """Return a matrix as float32, with whole rows that are spaced as `_room` has them."""
    room = _room(*matrix.shape)
    if (matrix.dtype, matrix.strides) == (room.dtype, room.strides):
        return matrix
    room[:] = matrix
    return room


def _address(array: Array | None) -> Any:
    return 0 if array is None else array.__array_interface__["data"][0]
