"""Cuts a call into jobs that any WebAssembly host can run, and joins their answers.

A host copies a job's bytes to address 0, zeroes the `answer_size` bytes that follow, calls the
module's `run` and returns those bytes. It needs to know nothing else.

A job is a header of 32-bit numbers (steps, blocks, rows; then address, block stride and row stride
for each table and for the answer), followed by the tables as [block][row][step][field][lane]. A
table that broadcasts has a stride of zero.
"""

import struct
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from upswing.fuse.call import Array, Call, Result
from upswing.fuse.kernel import FIELD_BYTES, Kernel

_SMALLEST_JOB = 10_000  # steps; less is done sooner than it is handed to another core
_LARGEST_JOB = 500_000  # so that a host can be interrupted between jobs


class Job(NamedTuple):
    """A share of a call's lanes."""

    memory: bytes
    answer_size: int


def split(call: Call, kernel: Kernel, workers: int) -> list[Job]:
    """Return as many jobs for each worker. Episodes are independent, so no cut changes a result."""
    rows, lanes = call.grid
    width = FIELD_BYTES // np.dtype(call.dtype).itemsize
    blocks = -(-lanes // width)
    steps = rows * lanes * call.steps
    rounds = -(-steps // (workers * _LARGEST_JOB))
    parts = max(1, min(workers * rounds, blocks, steps // _SMALLEST_JOB))
    tables = [_in_blocks(table, width, call.dtype) for table in call.tables]
    row_size = (kernel.state + call.steps * kernel.outputs) * FIELD_BYTES
    header_size = -(-12 * (len(tables) + 2) // 64) * 64
    jobs = []
    for first, last in pairwise(blocks * part // parts for part in range(parts + 1)):
        header, address = [call.steps, last - first, rows], header_size
        shares = [table if len(table) == 1 else table[first:last] for table in tables]
        for share in shares:
            row_stride = share.shape[2] * FIELD_BYTES
            header += [address, row_stride * share.shape[1] * (len(share) > 1)]
            header += [row_stride * (share.shape[1] > 1)]
            address += share.nbytes
        header += [address, rows * row_size, row_size]
        start = struct.pack(f"<{len(header)}I", *header).ljust(header_size, b"\0")
        memory = b"".join([start, *(share.data for share in shares)])
        jobs.append(Job(memory, (last - first) * rows * row_size))
    return jobs


def join(call: Call, kernel: Kernel, answers: Sequence[bytes]) -> Result:
    """Return the result, given the jobs' answers in order."""
    rows, lanes = call.grid
    width = FIELD_BYTES // np.dtype(call.dtype).itemsize
    state = kernel.state
    fields = state + call.steps * kernel.outputs
    blocks = np.frombuffer(bytearray().join(answers), call.dtype).reshape(-1, rows, fields, width)
    table = blocks.transpose(2, 1, 0, 3).reshape(fields, rows, -1)[..., :lanes]
    return Result(table[:state], table[state:].reshape(call.steps, kernel.outputs, rows, lanes))


def _in_blocks(table: Array, width: int, dtype: type[np.generic]) -> Array:
    """Reorder (..., rows, lanes) as (blocks, rows, fields, width)."""
    rows, lanes = table.shape[-2:]
    table = table.reshape(-1, rows, lanes)
    if spare := -lanes % width:
        # Copies of the last lane end when it does, so they never hold a block up.
        table = np.concatenate([table, table[..., -1:].repeat(spare, -1)], -1)
    blocks = table.reshape(len(table), rows, (lanes + spare) // width, width)
    return np.ascontiguousarray(blocks.transpose(2, 1, 0, 3), dtype)
