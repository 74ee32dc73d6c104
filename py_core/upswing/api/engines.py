"""Chooses the engine on this computer."""

import os
import warnings
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, cast

import threadpoolctl

from upswing.fuse import Engine, NumpyEngine
from upswing.training import Host


@cache
def engine_for(host: Host) -> Engine:
    """Return the engine asked for; or NumPy, with a warning, if wasmtime cannot be had."""
    if host.engine == "numpy":
        return NumpyEngine()
    try:
        from upswing.fuse.native import WasmtimeEngine
    except (ImportError, OSError, RuntimeError) as error:  # the last two: no build for this CPU
        message = f"wasmtime is not available ({error}), so the much slower NumPy engine is used."
        warnings.warn(message, RuntimeWarning, stacklevel=3)
        return NumpyEngine()
    return WasmtimeEngine(host.workers or cores())


def one_blas_thread() -> AbstractContextManager[object]:
    """Keep NumPy's products on one core. Its idle threads spin, and would slow the engine's."""
    return cast("AbstractContextManager[object]", _libraries().limit(limits=1, user_api="blas"))


@cache
def _libraries() -> Any:
    return threadpoolctl.ThreadpoolController()


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


if hasattr(os, "register_at_fork"):  # a child has none of an engine's threads
    os.register_at_fork(after_in_child=engine_for.cache_clear)
