"""Cuts a call into jobs that any WebAssembly host can run, and joins their answers.

A host copies a job's bytes to address 0, zeroes the `answer_size` bytes that follow, calls the
module's `run` and returns those bytes. It needs to know nothing else.

A job is a header of 32-bit numbers (steps, blocks, rows; then address, block stride and row stride
for each table and for the answer), followed by the tables as [block][row][step][field][lane]. A
table that broadcasts has a stride of zero.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from upswing.fuse.call import Array, Call, Result
from upswing.fuse.kernel import FIELD_BYTES, SCRATCH_BYTES, Kernel

_HEADER_BYTES = 256
_USUAL_STEP = 700  # operations, in terms of which other steps are counted
_SMALLEST_JOB = 10_000  # steps; less is done sooner than it is handed to another core
_LARGEST_JOB = 500_000  # so that a host can be interrupted between jobs


class Job(NamedTuple):
    """A share of a call's lanes."""

    memory: bytes
    answer_size: int


class Resident(NamedTuple):
    """A job that stays in its host, where each `run` advances its state in place.

    The host writes the number of steps at address 0. The state is [block][field][lane].
    """

    memory: bytes
    lanes: int
    addresses: list[int]  # of the state, and of each table of parameters


def split(call: Call, kernel: Kernel, workers: int) -> list[Job]:
    """Return as many jobs for each worker. Episodes are independent, so no cut changes a result."""
    rows, lanes = call.grid
    steps = rows * lanes * call.steps * max(kernel.operations // _USUAL_STEP, 1)
    parts = min(workers * -(-steps // (workers * _LARGEST_JOB)), steps // _SMALLEST_JOB)
    row_size = (kernel.state + call.steps * kernel.outputs) * FIELD_BYTES
    return [
        Job(_memory([*header, end, rows * row_size, row_size], shares), header[1] * rows * row_size)
        for header, end, shares in _cut(call, parts)
    ]


def settle(call: Call, parts: int) -> list[Resident]:
    """Return jobs for one row of episodes that never end and record nothing."""
    residents, left = [], call.grid[1]
    for header, _, shares in _cut(call, parts):
        lanes = min(left, header[1] * block_width(call))
        residents.append(Resident(_memory(header + header[3:6], shares), lanes, header[3::3]))
        left -= lanes
    return residents


def block_width(call: Call) -> int:
    """Return the number of lanes in a block."""
    return FIELD_BYTES // np.dtype(call.dtype).itemsize


def _cut(call: Call, parts: int) -> Iterator[tuple[list[int], int, list[Array]]]:
    """Yield each part's header without the answer's entry, its end address, and its tables."""
    rows, lanes = call.grid
    width = block_width(call)
    blocks = -(-lanes // width)
    parts = max(1, min(parts, blocks))
    tables = [in_blocks(table, width, call.dtype) for table in call.tables]
    for first, last in pairwise(blocks * part // parts for part in range(parts + 1)):
        header, address = [call.steps, last - first, rows], _HEADER_BYTES
        shares = [table if len(table) == 1 else table[first:last] for table in tables]
        for share in shares:
            row_stride = share.shape[2] * FIELD_BYTES
            header += [address, row_stride * share.shape[1] * (len(share) > 1)]
            header += [row_stride * (share.shape[1] > 1)]
            address += share.nbytes
        yield header, address, shares


def _memory(header: list[int], shares: list[Array]) -> bytes:
    start = bytearray(_HEADER_BYTES)
    struct.pack_into(f"<{len(header)}I", start, 0, *header)
    return b"".join([start, *(share.data for share in shares)])


def join(call: Call, kernel: Kernel, answers: Sequence[bytes]) -> Result:
    """Return the result, given the jobs' answers in order."""
    rows, lanes = call.grid
    width = block_width(call)
    state = kernel.state
    fields = state + call.steps * kernel.outputs
    blocks = np.frombuffer(bytearray().join(answers), call.dtype).reshape(-1, rows, fields, width)
    table = blocks.transpose(2, 1, 0, 3).reshape(fields, rows, -1)[..., :lanes]
    return Result(table[:state], table[state:].reshape(call.steps, kernel.outputs, rows, lanes))


def in_blocks(table: Array, width: int, dtype: type[np.generic]) -> Array:
    """Reorder (..., rows, lanes) as (blocks, rows, fields, width)."""
    if table.ndim == 1:  # packed, after its layers' scratch, and with room for a tile to overhang
        room = np.zeros(SCRATCH_BYTES // FIELD_BYTES * width, dtype)
        padded = np.concatenate([room, table, room[: 2 * width - len(table) % width]], dtype=dtype)
        return padded.reshape(1, 1, -1, width)
    rows, lanes = table.shape[-2:]
    table = table.reshape(-1, rows, lanes)
    if spare := -lanes % width:
        # Copies of the last lane end when it does, so they never hold a block up.
        table = np.concatenate([table, table[..., -1:].repeat(spare, -1)], -1)
    blocks = table.reshape(len(table), rows, (lanes + spare) // width, width)
    return np.ascontiguousarray(blocks.transpose(2, 1, 0, 3), dtype)
