"""Turns work into short batches, between which the worker can answer its page."""

import time
from collections.abc import Generator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar, cast

from upswing.fuse import BREATH, Call, Result, Work
from upswing.fuse.call import NOTHING
from upswing.fuse.jobs import Job, join, split
from upswing.fuse.kernel import Kernel, kernel_for
from upswing.fuse.reference import interpret
from upswing.training import Host

T = TypeVar("T")

_DEFAULT = Host()
_SLICE = 0.01  # seconds of NumPy between two looks at the page's messages


class Batch(NamedTuple):
    """Jobs to run at once, one a worker. With none, the worker just waits for `rest` ms."""

    jobs: Sequence[Job] = ()
    kernel: int = 0
    binary: bytes | None = None  # sent with a kernel's first batch only
    rest: int = 0


class Parcel(NamedTuple):
    """A reply of lists and dicts that holds large bytes, and so does not go through JSON."""

    contents: object


Hosted: TypeAlias = Generator[Batch, Sequence[bytes], T]


class Driver:
    """Runs work for one worker, and remembers which kernels it has been given."""

    def __init__(self, cores: int, simd: bool) -> None:
        self.cores, self.simd = cores, simd
        self._kernels: dict[Kernel, int] = {}
        self._due = 0.0

    def host(self, work: Work[T], host: Host = _DEFAULT) -> Hosted[T]:
        """Answer every call that `work` makes, and return its value."""
        try:
            call = next(work)
            while True:
                call = work.send((yield from self.run(call, host)))
        except StopIteration as stop:
            return cast("T", stop.value)

    def run(self, call: Call, host: Host = _DEFAULT) -> Hosted[Result]:
        """Answer one call."""
        if call is BREATH:
            return self._breathe()
        if self.simd and host.engine == "fused":
            return self._fused(call, min(host.workers or self.cores, self.cores))
        return _numpy(call)

    def _breathe(self) -> Hosted[Result]:
        if time.perf_counter() > self._due:
            yield Batch()
            self._due = time.perf_counter() + 2 * _SLICE
        return NOTHING

    def _fused(self, call: Call, workers: int) -> Hosted[Result]:
        kernel = kernel_for(call)
        jobs = split(call, kernel, workers)
        answers: list[bytes] = []
        for first in range(0, len(jobs), workers):
            binary = None if kernel in self._kernels else kernel.binary
            number = self._kernels.setdefault(kernel, len(self._kernels))
            answers += yield Batch(jobs[first : first + workers], number, binary)
        return join(call, kernel, answers)


def _numpy(call: Call) -> Hosted[Result]:
    steps, due = interpret(call), time.perf_counter() + _SLICE
    while (result := next(steps)) is None:
        if time.perf_counter() > due:
            yield Batch()
            due = time.perf_counter() + _SLICE
    return result
