"""The cart-poles, against Gymnasium and against Lagrange's equations as SymPy derives them."""

import math

import gymnasium
import numpy as np
import pytest
import sympy
from scipy.integrate import solve_ivp
from sympy.physics.mechanics import LagrangesMethod, dynamicsymbols

import upswing
from upswing.tasks import CartPole, TwoPole, TwoPoleHidden


def test_cartpole_is_gymnasiums_step_for_step():
    env, task, rng = gymnasium.make("CartPole-v1"), CartPole(), np.random.default_rng(0)
    rules, plant = task.rules(), np.array(task.plant())
    for seed in range(20):
        env.reset(seed=seed)
        state, ended = np.array(env.unwrapped.state), False
        while not ended:
            push = int(rng.integers(2))
            ended = env.step(push)[2]
            state = rules.advance(state, [2.0 * push - 1], plant)
            np.testing.assert_allclose(state, env.unwrapped.state, atol=1e-12)
            assert rules.failed(state, plant) == ended


@pytest.mark.parametrize(
    ("task", "forces"),
    [
        (CartPole("two"), [-10, -10, 10, 10]),
        (CartPole("three"), [-10, 0, 0, 10]),
        (CartPole("continuous"), [-5, 0, 2, 10]),
        (TwoPole(), [-5, -10 / 256, 2, 10]),
    ],
)
def test_actions_become_forces(task, forces):
    (commands,) = task.rules().command([np.array([-0.5, 0, 0.2, 1])], np.array(task.plant()))
    assert commands.tolist() == forces


def test_two_poles_follow_lagranges_equations():
    x, a, b = places = dynamicsymbols("x a b")
    lagrangian = x.diff() ** 2 / 2
    for angle, mass, half in [(a, 0.1, 0.5), (b, 0.01, 0.05)]:
        across, up = x + half * sympy.sin(angle), half * sympy.cos(angle)
        moving = across.diff("t") ** 2 + up.diff("t") ** 2 + half**2 / 3 * angle.diff() ** 2
        lagrangian += mass * (moving / 2 - 9.8 * up)
    method = LagrangesMethod(lagrangian, places)
    method.form_lagranges_equations()
    rates = [place.diff() for place in places]
    matrices = sympy.lambdify([*places, *rates], [method.mass_matrix, method.forcing])

    def slope(_, y):
        inertia, forcing = matrices(*y)
        outside = [3 - 0.0005 * np.sign(y[3]), -2e-6 * y[4], -2e-6 * y[5]]
        return [*y[3:], *np.linalg.solve(inertia, forcing.ravel() + outside)]

    task, state = TwoPole(), np.array([0.1, 0.5, 0.2, -0.4, -0.1, 1.0])
    exact = solve_ivp(slope, (0, 0.1), [*state[::2], *state[1::2]], rtol=1e-11, atol=1e-12).y[:, -1]
    for _ in range(5):
        state = task.rules().advance(state, [0.3], np.array(task.plant()))
    np.testing.assert_allclose([*state[::2], *state[1::2]], exact, atol=2e-5)


def test_the_benchmark_is_as_specified():
    task = TwoPoleHidden()
    rules, plant, trial = task.rules(), np.array(task.plant()), task.trial(None, "test")
    assert (trial.starts.T.tolist(), trial.steps) == ([[0, 0, math.radians(4), 0, 0, 0]], 100_000)
    assert list(rules.observe(range(6))) == [0, 2, 4]
    for at, limit in [(0, 2.4), (2, math.radians(36)), (4, math.radians(36))]:
        states = np.outer(np.arange(6) == at, [0.999 * limit, -1.001 * limit])
        assert rules.failed(states, plant).tolist() == [False, True]


def test_every_episode_of_the_search_is_counted_through_restarts():
    outcome = upswing.train("two-pole", noise=0.001, patience=3, generations=12)
    assert outcome.summary.restarts > 0
    assert outcome.summary.evaluations == 12 * 16
    # Validation replays an episode that was counted, so it can tell the search nothing new.
    judged = [record for record in outcome.history if record.validation]
    assert [r.validation["mean_steps"] for r in judged] == [r.best_score for r in judged]
