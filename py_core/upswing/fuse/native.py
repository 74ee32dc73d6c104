"""Runs kernels in wasmtime, on a pool of threads. A call into wasmtime releases the GIL."""

import ctypes
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from typing import cast

import wasmtime

from upswing.fuse.call import Call, Result
from upswing.fuse.jobs import Job, join, split
from upswing.fuse.kernel import Kernel, kernel_for

_PAGE = 65536


class WasmtimeEngine:
    """The fused engine outside the browser."""

    def __init__(self, workers: int) -> None:
        """Use `workers` threads, the caller's among them."""
        self._workers = workers
        self._pool = ThreadPoolExecutor(max(1, workers - 1))
        self._instance = lru_cache(64 * workers)(lambda kernel, _: Instance(compiled(kernel)))

    def run(self, call: Call) -> Result:
        """Run the call to its end."""
        kernel = kernel_for(call)
        compiled(kernel)  # here, once, before the threads all ask for it
        jobs = split(call, kernel, self._workers)
        answers, waiting = [b""] * len(jobs), deque(enumerate(jobs))

        def work() -> None:
            instance = self._instance(kernel, threading.get_ident())  # a store stays in one thread
            with suppress(IndexError):
                while True:
                    index, job = waiting.popleft()
                    answers[index] = instance.answer(job)

        helpers = [self._pool.submit(work) for _ in range(min(self._workers, len(jobs)) - 1)]
        try:
            work()
        finally:
            waiting.clear()  # after Ctrl-C, the helpers stop too
        for helper in helpers:
            helper.result()
        return join(call, kernel, answers)


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    # The optimiser would undo the order in which the kernel interleaves its vectors.
    config.cranelift_opt_level = "none"
    config.parallel_compilation = False  # its threads would not survive a fork
    return wasmtime.Engine(config)


@lru_cache(64)
def compiled(kernel: Kernel) -> wasmtime.Module:
    """Return a kernel as machine code."""
    return wasmtime.Module(_engine(), kernel.binary)


class Instance:
    """A kernel with a memory of its own."""

    def __init__(self, module: wasmtime.Module) -> None:
        self.store = wasmtime.Store(_engine())
        self._memory = wasmtime.Memory(self.store, wasmtime.MemoryType(wasmtime.Limits(1, None)))
        exports = wasmtime.Instance(self.store, module, [self._memory]).exports(self.store)
        self.function = cast("wasmtime.Func", exports["run"])
        self._size = self._base = 0

    def load(self, memory: bytes, room: int) -> int:
        """Copy a job in, with so many zeros after it, and return where it starts."""
        if len(memory) + room > self._size:
            self._memory.grow(self.store, (len(memory) + room - self._size) // _PAGE + 1)
            self._size = self._memory.data_len(self.store)
            self._base = ctypes.addressof(self._memory.data_ptr(self.store).contents)
        ctypes.memmove(self._base, memory, len(memory))
        ctypes.memset(self._base + len(memory), 0, room)
        return self._base

    def answer(self, job: Job) -> bytes:
        """Run a job."""
        base = self.load(*job)
        self.function(self.store)
        return ctypes.string_at(base + len(job.memory), job.answer_size)
