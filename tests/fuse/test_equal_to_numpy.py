"""A kernel gives the bits that NumPy gives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from upswing.fuse import Call, NumpyEngine, Step, clamp, dots
from upswing.fuse.kernel import kernel_for
from upswing.fuse.native import WasmtimeEngine

SPECIAL = [0.0, -0.0, 1.0, -1.0, 0.5, np.inf, -np.inf, np.nan, 1e-42, 5e-324, 3e38, 1e308]
OPERATIONS = [
    lambda a, b, c: a + b,
    lambda a, b, c: a - b,
    lambda a, b, c: a * b + c,
    lambda a, b, c: a / b,
    lambda a, b, c: 0.1 - a * 3,
    lambda a, b, c: -a,
    lambda a, b, c: abs(a),
    lambda a, b, c: a**2,
    lambda a, b, c: np.sqrt(a),
    lambda a, b, c: np.floor(a),
    lambda a, b, c: np.minimum(a, b) + 0.0,  # adding zero settles the sign of a tied zero
    lambda a, b, c: np.maximum(a, b) + 0.0,
    clamp,
    lambda a, b, c: np.where(a < b, a, b),
    lambda a, b, c: np.where(a > b, a, b),
    lambda a, b, c: np.where(a <= b, c, 0.0),
    lambda a, b, c: np.where(a >= b, c, -0.0),
    lambda a, b, c: np.where((a == b) | ~(b != c), a, np.ones_like(a)),
    lambda a, b, c: np.where((a < 0) & (b > 0) ^ (c < a), b, c),
]
pick = st.integers(0, 1000)
programs = st.lists(st.tuples(st.sampled_from(OPERATIONS), pick, pick, pick), min_size=1)
dtypes = st.sampled_from([np.float32, np.float64])


def assert_same_bits(actual, expected):
    """Any NaN equals any other: WebAssembly leaves their payloads open."""
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_array_equal(actual, expected)
    numbers = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(actual[numbers]), np.signbit(expected[numbers]))


def table(rng, dtype, *shape):
    with np.errstate(over="ignore"):
        values = np.where(
            rng.random(shape) < 0.2, rng.choice(SPECIAL, shape), rng.normal(size=shape)
        )
        return values.astype(dtype)


@given(programs, dtypes, st.integers(1, 3), st.integers(1, 21), st.booleans(), st.integers(0, 99))
def test_any_program(engine, program, dtype, rows, lanes, ends_early, seed):
    def step(state, by_lane, by_row, inputs):
        values = [*state, *by_lane, *by_row, *inputs]
        for operation, *picks in program:
            values.append(operation(*(values[i % len(values)] for i in picks)))
        done = values[-1] > inputs[0] if ends_early else None
        return Step([state[1], values[-1], state[0]], values[-3:], done)

    rng = np.random.default_rng(seed)
    params = table(rng, dtype, 2, 1, lanes), table(rng, dtype, 1, rows, 1)
    state, inputs = table(rng, dtype, 3, rows, lanes), table(rng, dtype, 5, 2, 1, lanes)
    call = Call(step, 5, state, params, inputs, dtype)
    for actual, expected in zip(engine.run(call), NumpyEngine().run(call), strict=True):
        assert_same_bits(actual, expected)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_operation_on_every_special_value(engine, operation, dtype):
    with np.errstate(over="ignore"):
        state = np.array(np.meshgrid(SPECIAL, SPECIAL, SPECIAL), dtype).reshape(3, 1, -1)
    call = Call(lambda state: Step(state, [operation(*state)]), 1, state, dtype=dtype)
    assert_same_bits(engine.run(call).outputs, NumpyEngine().run(call).outputs)


def test_minimum_and_maximum_put_minus_zero_below_zero(engine):
    """NumPy's answer for this tie depends on the processor. A kernel's does not."""
    state = np.array([[[0.0, -0.0]], [[-0.0, 0.0]]])
    result = engine.run(Call(lambda s: Step([np.minimum(*s), np.maximum(*s)]), 1, state))
    assert np.signbit(result.state).tolist() == [[[True, True]], [[False, False]]]


def count_down(state, params):
    return Step([state[0] - params[0], state[1] + 1], [state[0]], state[0] - params[0] <= 0)


def with_counter(fields):
    return [fields[0], np.zeros_like(fields[0])]


@pytest.mark.parametrize("runner", [NumpyEngine(), WasmtimeEngine(1), WasmtimeEngine(3)])
def test_an_episode_keeps_the_state_it_ended_in(runner):
    starts = np.arange(1.0, 3001).reshape(1, 1, -1) % 50 + 1
    result = runner.run(Call(count_down, 30, starts, (np.ones((1, 1, 1)),), begin=with_counter))
    np.testing.assert_array_equal(result.state[1], np.minimum(starts[0], 30))
    np.testing.assert_array_equal(result.outputs[:4, 0, 0, 1], [3, 2, 1, 0])


def test_new_numbers_and_sizes_compile_nothing():
    def call(lanes, steps, value):
        return Call(count_down, steps, np.ones((2, 1, lanes)), (np.full((1, 1, 1), value),))

    assert kernel_for(call(1, 1, 0.5)) is kernel_for(call(999, 77, 2.0))


def wide(state, weights):
    """So many independent chains that a kernel takes one vector at a time."""
    rows = [weights[first : first + len(state)] for first in range(len(state))]
    after = [clamp(value, -2.0, 2.0) for value in dots(rows, state)]
    return Step(after, after[:2], after[0] > 1.9)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_step_that_runs_one_vector_at_a_time(engine, dtype):
    rng = np.random.default_rng(0)
    state, weights = rng.normal(size=(20, 3, 1)), rng.normal(0, 0.3, (40, 1, 21))
    call = Call(wide, 6, state, (weights,), dtype=dtype)
    kernel = kernel_for(call)
    assert len(kernel.binary) < 18 * kernel.operations  # two vectors would take twice the code
    for found, expected in zip(engine.run(call), NumpyEngine().run(call), strict=True):
        assert_same_bits(found, expected)
