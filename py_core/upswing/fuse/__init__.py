"""Runs a branch-free NumPy step as one WebAssembly SIMD loop, with the same bits as NumPy.

Start with `call` (what is asked for) and `reference` (what it means). Then `graph` traces the step,
`schedule` orders it, `kernel` and `wasm` encode it, `jobs` lays out its memory, and `native` runs
it in wasmtime. `maths` builds functions from the exact operations, and `source` prints a graph as
code. `product` is the matrix product behind dense layers, and `inplace` runs one step at a time.
"""

from upswing.fuse.call import BREATH, Array, Call, Engine, Fields, Result, Step, Work, complete, cut
from upswing.fuse.graph import TraceError
from upswing.fuse.maths import arctan2, clamp, dense, dots, sincos, tanh, total
from upswing.fuse.reference import NumpyEngine

__all__ = [
    "BREATH",
    "Array",
    "Call",
    "Engine",
    "Fields",
    "NumpyEngine",
    "Result",
    "Step",
    "TraceError",
    "Work",
    "arctan2",
    "clamp",
    "complete",
    "cut",
    "dense",
    "dots",
    "sincos",
    "tanh",
    "total",
]
