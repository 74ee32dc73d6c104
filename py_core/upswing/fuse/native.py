"""Runs kernels in wasmtime, on a pool of threads. A call into wasmtime releases the GIL."""

import ctypes
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from typing import cast

import wasmtime

from upswing.fuse.call import Call, Result
from upswing.fuse.jobs import Job, join, split
from upswing.fuse.kernel import kernel_for

_PAGE = 65536


class WasmtimeEngine:
    """The fused engine outside the browser."""

    def __init__(self, workers: int) -> None:
        """Use `workers` threads, the caller's among them."""
        config = wasmtime.Config()
        # The optimiser would undo the order in which the kernel interleaves its vectors.
        config.cranelift_opt_level = "none"
        config.parallel_compilation = False  # its threads would not survive a fork
        engine = wasmtime.Engine(config)
        self._workers = workers
        self._pool = ThreadPoolExecutor(max(1, workers - 1))
        module = lru_cache(64)(lambda kernel: wasmtime.Module(engine, kernel.binary))
        self._module = module
        self._instance = lru_cache(64 * workers)(
            lambda kernel, _: _Instance(engine, module(kernel))
        )

    def run(self, call: Call) -> Result:
        """Run the call to its end."""
        kernel = kernel_for(call)
        self._module(kernel)  # compiled here, once, before the threads all ask for it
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


class _Instance:
    def __init__(self, engine: wasmtime.Engine, module: wasmtime.Module) -> None:
        self._store = wasmtime.Store(engine)
        exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        self._run = cast("wasmtime.Func", exports["run"])
        self._memory = cast("wasmtime.Memory", exports["memory"])
        self._size = self._base = 0

    def answer(self, job: Job) -> bytes:
        size = len(job.memory)
        if size + job.answer_size > self._size:
            self._memory.grow(self._store, (size + job.answer_size - self._size) // _PAGE + 1)
            self._size = self._memory.data_len(self._store)
            self._base = ctypes.addressof(self._memory.data_ptr(self._store).contents)
        ctypes.memmove(self._base, job.memory, size)
        ctypes.memset(self._base + size, 0, job.answer_size)
        self._run(self._store)
        return ctypes.string_at(self._base + size, job.answer_size)
