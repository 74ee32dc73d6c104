import math

import numpy as np
import pytest
from scipy import linalg

import upswing
from upswing.learners.classical import riccati_gain
from upswing.learners.q_learning import stays
from upswing.policies import Boxes
from upswing.simulation.experience import Experience
from upswing.simulation.linearise import linearise
from upswing.tasks import CartPole, Double, Single


def test_pid_settles_a_five_degree_tilt_within_two_seconds_and_centres_the_cart():
    motion = upswing.train("cartpole", "pid").champion.simulate(120)
    assert motion["angle1"][0] == math.radians(5)
    assert np.degrees(np.abs(motion["angle1"][motion["time"] >= 2])).max() < 0.1
    assert np.abs(motion["x"][motion["time"] >= 5]).max() < 0.01


def test_the_linear_model_is_the_textbooks():
    rates = np.zeros((5, 5))  # x' = v, v' = 30 u, θ' = ω, ω' = g θ - 30 u
    rates[0, 1], rates[1, 4], rates[2, 3], rates[3, 2], rates[3, 4] = 1, 30, 1, 9.81, -30
    model = linearise(Single())
    np.testing.assert_allclose(
        np.c_[model.state, model.action], linalg.expm(rates / 60)[:4], atol=1e-6
    )


def test_the_gain_is_scipys():
    a, b, _ = linearise(Double())
    q, r = np.diag([1, 0, 10, 0, 10, 0.0]), np.array([[30.0]])
    p = linalg.solve_discrete_are(a, b, q, r)
    np.testing.assert_allclose(
        riccati_gain(a, b, q, r), np.linalg.solve(r + b.T @ p @ b, b.T @ p @ a), 1e-6
    )


@pytest.mark.parametrize(
    ("task", "settings"),
    [
        ("single", {}),
        ("double", {}),
        ("double", {"control": "speed", "integrator": "xpbd"}),
        ("torque", {}),
        ("cartpole", {}),
        ("two-pole", {}),
    ],
)
def test_lqr_balances_every_pendulum(task, settings):
    motion = upswing.train(task, "lqr", **settings).champion.simulate(20)
    assert motion["angle1"][0] > 0.06
    assert max(np.abs(motion[name][-100:]).max() for name in motion if "angle" in name) < 0.01


def test_the_table_has_216_boxes_and_takes_the_best_action_in_each():
    policy, rng = Boxes(CartPole().boxes(), 3), np.random.default_rng(0)
    table, inputs = rng.normal(size=(216, 3)), rng.normal(0, [[1], [1], [0.1], [0.5]], (4, 20_000))
    places = [np.digitize(x, cuts) for x, cuts in zip(inputs, policy.cuts, strict=True)]
    boxes = np.ravel_multi_index(places, (3, 3, 6, 4))
    decision = policy.act(table.ravel(), list(inputs))
    assert len(set(boxes)) == 216
    np.testing.assert_array_equal(decision.hidden[0], boxes)
    np.testing.assert_array_equal(decision.actions[0], table.argmax(1)[boxes] - 1)


def test_steps_that_stay_in_a_box_are_one_update():
    path, pushes = np.array([-1, -1, -1, 1, 1, 1, 1.0]), np.array([1, 1, 1, 1, -1, -1.0])
    fell = (np.arange(6) == 5)[:, None]
    seen = Experience(
        None,
        path[None, :-1, None],
        pushes[None, :, None],
        path[None, 1:, None],
        None,
        fell,
        fell,
        None,
    )
    assert stays(Boxes(((0.0,),), 2), seen) == [[1, 0, 2, -1], [1, 1, 1, 1], [0, 1, 3, 1]]
