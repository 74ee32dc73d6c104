import ctypes
from functools import cache

import numpy as np
import pytest
import wasmtime
from hypothesis import example, given
from hypothesis import strategies as st

from upswing.fuse import Call, NumpyEngine, Step, dense, product, tanh


@pytest.fixture(scope="module")
def routine():
    """Runs the module as the browser does, but copies each array to where it can see it."""
    store = wasmtime.Store()
    memory = wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(96, None)))
    module = wasmtime.Module(store.engine, product.module())
    run = wasmtime.Instance(store, module, [memory]).exports(store)["run"]

    def copying(a, b, c, bias, gate, rows, depth, row_bytes, down, along, *downs):
        a_size = (rows - 1) * down + (depth - 1) * along + 4
        b_size, c_size, gate_size = (
            (count - 1) * stride + row_bytes
            for count, stride in zip((depth, rows, rows), downs, strict=True)
        )
        sources, sizes = (a, b, c, bias, gate), (a_size, b_size, c_size, row_bytes, gate_size)
        places = [(1 + i) * 10**6 * bool(source) for i, source in enumerate(sources)]
        for source, size, at in zip(sources, sizes, places, strict=True):
            if source:
                memory.write(store, ctypes.string_at(source, size), at)
        run(store, *places, rows, depth, row_bytes, down, along, *downs)
        ctypes.memmove(c, bytes(memory.read(store, places[2], places[2] + c_size)), c_size)

    product.install(copying)
    yield
    product.install(None)


@given(*[st.integers(1, 40)] * 3, st.booleans(), st.booleans())
@example(9, 1, 20, False, True)
@example(130, 300, 133, True, False)  # wide rows are spaced apart, and a deep product is sliced
def test_the_product_is_numpys(routine, rows, depth, columns, turn_a, turn_b):
    rng, error = np.random.default_rng(rows), 2e-5 if depth <= 40 else 1e-4  # it grows with depth
    a, b = (rng.standard_normal(shape, np.float32) for shape in [(rows, depth), (depth, columns)])
    found = product.matmul(a.T.copy().T if turn_a else a, b.T.copy().T if turn_b else b)
    np.testing.assert_allclose(found, a.astype(float) @ b, atol=error)
    gate = rng.standard_normal(found.shape, np.float32)
    np.testing.assert_allclose(product.matmul(a, b, gate=gate), found * (gate > 0), atol=error)
    rectified = np.maximum(found + gate[0], 0)
    np.testing.assert_allclose(product.matmul(a, b, bias=gate[0]), rectified, atol=error)


@cache
def two_layers(units):
    def step(state, weights):
        hidden = [tanh(x) for x in dense(weights, 1, state, units)]
        return Step(dense(weights, 1 + 3 * units, hidden, 3))

    return step


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("units", [1, 5, 64])
def test_dense_layers_give_numpys_bits(engine, dtype, units):
    rng = np.random.default_rng(0)
    state, weights = rng.normal(size=(3, 2, 11)), rng.normal(0, 0.3, 1 + 6 * units)
    call = Call(two_layers(units), 4, state, (weights,), dtype=dtype)
    found = engine.run(call).state
    assert found.tobytes() == NumpyEngine().run(call).state.tobytes()
    first, second = (
        weights[1 : 1 + 3 * units].reshape(3, -1),
        weights[1 + 3 * units :].reshape(-1, 3),
    )
    expected = state.T
    for _ in range(4):
        expected = np.tanh(expected @ first) @ second
    np.testing.assert_allclose(found, expected.T, atol=2e-3)
