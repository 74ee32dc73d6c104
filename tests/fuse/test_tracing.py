"""What cannot be traced is named; what can be is also printed as Python."""

import math

import numpy as np
import pytest

from upswing.fuse import Call, Step, TraceError, arctan2, sincos
from upswing.fuse.kernel import kernel_for
from upswing.fuse.source import Program


def add_in_place(x):
    x += 1
    return x


@pytest.mark.parametrize(
    ("function", "named"),
    [
        (np.sin, "np.sin"),
        (np.tanh, "np.tanh"),
        (lambda x: x**3, "np.power"),
        (lambda x: x % 2, "np.remainder"),
        (lambda x: x @ x, "np.matmul"),
        (np.sum, "np.sum"),
        (np.add.reduce, "np.add.reduce"),
        (lambda x: np.clip(x, 0, 1), "np.clip"),
        (lambda x: x.mean(), r"\.mean"),
        (lambda x: x[0], "indexing"),
        (lambda x: x if x > 0 else -x, "Python branch"),
        (math.exp, "math module"),
        (np.asarray, "conversion to an array"),
        (add_in_place, "in place"),
        (lambda x: x * (x > 0), "boolean in np.multiply"),
        (lambda x: x * np.float64(2), "float64 in np.multiply"),
        (lambda x: np.where(x, x, x), "not a comparison"),
        (lambda x: np.where(x > 0, 1.0, 0.0), "two plain numbers"),
    ],
)
def test_an_untraceable_operation_is_named(function, named):
    with pytest.raises(TraceError, match=named):
        kernel_for(Call(lambda state: Step([function(state[0])]), 1, np.ones((1, 1, 1))))


def test_sine_cosine_and_arctangent_agree_with_numpys():
    angles = np.linspace(-20, 20, 100_001)
    sin, cos = sincos(angles)
    np.testing.assert_allclose([sin, cos], [np.sin(angles), np.cos(angles)], rtol=0, atol=4e-15)
    np.testing.assert_allclose(arctan2(sin, cos), np.arctan2(sin, cos), rtol=0, atol=2e-15)


def test_hanging_is_exact():
    sin, cos = sincos(np.array([math.pi, -math.pi]))
    assert (sin.tolist(), cos.tolist()) == ([0, 0], [-1, -1])
    assert arctan2(sin, cos).tolist() == [math.pi, math.pi]


def test_printed_python_gives_the_same_bits():
    def function(variables, constants):
        sin, cos = sincos(variables[0] * constants[0])
        return [arctan2(sin, cos) - np.minimum(-constants[0], variables[0]), cos]

    scope = {"math": math}
    body, _ = Program.traced(function, 1, np.array([[-1.7]])).python(["a"])
    exec("def f(a):\n " + "\n ".join(body), scope)
    angles = np.linspace(-9, 9, 201)
    expected = np.transpose(function([angles], [-1.7])).tolist()
    assert [scope["f"](angle) for angle in angles.tolist()] == expected
