"""Runs a call in plain NumPy. This defines what the fused kernels must compute."""

from collections.abc import Iterator

import numpy as np

from upswing.fuse.call import Call, Result


def interpret(call: Call) -> Iterator[Result | None]:
    """Yield None after each step, so that a browser can answer its page, and last the result."""
    grid = call.grid
    with np.errstate(all="ignore"):
        first = call.begin(list(call.state.astype(call.dtype)))
    state = [np.broadcast_to(field, grid) for field in first]
    tables = (np.ascontiguousarray(table, call.dtype) for table in call.params)
    params = [list(table) if table.ndim > 1 else table for table in tables]
    last = np.array(state)
    running = np.ones(grid, bool)
    recorded = np.zeros((call.steps, 0, *grid), call.dtype)
    for t in range(call.steps):
        inputs = [] if call.inputs is None else [list(call.inputs[t].astype(call.dtype))]
        with np.errstate(all="ignore"):
            fields, outputs, done = call.step(state, *params, *inputs)
        state = list(fields)
        if t == 0:
            recorded = np.zeros((call.steps, len(outputs), *grid), call.dtype)
        for slot, output in zip(recorded[t], outputs, strict=True):
            np.copyto(slot, output, where=running)
        ending = running if t == call.steps - 1 else None if done is None else running & done
        if ending is not None and ending.any():
            for slot, field in zip(last, state, strict=True):
                np.copyto(slot, field, where=ending)
            running = running & ~ending
            if not running.any():
                break
        yield None
    yield Result(last, recorded)


class NumpyEngine:
    """The engine to debug in: the step is called with real arrays."""

    def run(self, call: Call) -> Result:
        """Run the call to its end."""
        return next(result for result in interpret(call) if result is not None)
