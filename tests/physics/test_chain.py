"""The chain against MuJoCo, and against conservation of energy."""

import numpy as np
import pytest

from tests.oracle import MujocoChain
from upswing.physics import cart, chain


def simulate(links, state, seconds, rate, acceleration=0.0, forces=()):
    pose, speed, dt = chain.pose_from(state[2::2], state[3::2]), state[1], 1 / rate
    for _ in range(round(seconds * rate)):
        pose = chain.step(links, pose, speed, acceleration, dt, forces)
        speed += acceleration * dt
    return pose


def difference(pose, state):
    angles, rates = state[2::2], state[3::2]
    return np.abs(np.c_[np.sin(angles), np.cos(angles), rates].ravel() - pose).max()


@pytest.mark.parametrize("count", [1, 2, 3, 5])
@pytest.mark.parametrize(("drag", "pushed"), [(0.0, False), (0.9, False), (0.0, True)])
def test_motion_matches_mujoco(count, drag, pushed):
    rng = np.random.default_rng(count)
    lengths, masses = rng.uniform(0.5, 1.5, count), rng.uniform(0.5, 3, count)
    state = rng.uniform(-3, 3, 2 + 2 * count)
    forces = [tuple(force) for force in rng.uniform(-9, 9, (count, 2))] if pushed else ()
    # MuJoCo holds drag constant over its step, so that case needs a fine one and a looser bound.
    oracle = MujocoChain(lengths, masses, 7.0, drag, timestep=1 / 40_000 if drag else 1 / 2400)
    oracle.state = state
    oracle.run(0.4, 4.0, forces or None)
    pose = simulate(chain.Chain(7.0, drag, lengths, masses), state, 0.4, 1200, 4.0, forces)
    assert difference(pose, oracle.state) < (2e-3 if drag or pushed else 1e-5)


DOUBLE = chain.Chain(9.81, 0.0, [1.0, 1.0], [2.0, 1.0])
START = np.array([0, 0, 2.0, 1.0, -1.0, 0.5])


def test_the_error_is_of_fourth_order():
    oracle = MujocoChain(DOUBLE.lengths, DOUBLE.masses)
    oracle.state = START
    oracle.run(1)
    coarse, fine = (difference(simulate(DOUBLE, START, 1, r), oracle.state) for r in (60, 120))
    assert 10 < coarse / fine < 24


def test_energy_is_kept_for_a_minute():
    before = chain.energy(DOUBLE, chain.pose_from(START[2::2], START[3::2]))
    after = chain.energy(DOUBLE, simulate(DOUBLE, START, 60, 120))
    hanging_to_upright = 2 * 9.81 * (2 * 1 + 1 * 2)
    assert abs(after - before) < 1e-4 * hanging_to_upright


def test_energy_is_the_textbooks():
    # Both links level and turning together at 2 rad/s: masses at 2 and 4 m/s, and no height.
    pose = chain.pose_from(np.full(2, np.pi / 2), np.full(2, 2.0))
    assert chain.energy(DOUBLE, pose) == pytest.approx(0.5 * 2 * 2**2 + 0.5 * 1 * 4**2)


@pytest.mark.parametrize(
    ("before", "command", "after"),
    [
        ((0.0, 1.0), 10.0, (0.15, 2.0, 10.0)),
        ((0.0, 7.5), 30.0, (0.775, 8.0, 5.0)),  # at its top speed
        ((2.4, 3.0), 0.0, (2.5, 0.0, -30.0)),  # into the end stop
        ((2.5, 0.0), 20.0, (2.5, 0.0, 0.0)),  # against it
        ((2.5, 0.0), -20.0, (2.4, -2.0, -20.0)),  # and away
    ],
)
def test_the_cart_keeps_its_limits(before, command, after):
    assert cart.step(cart.Rail(2.5, 8.0), *before, command, 0.1) == pytest.approx(after)
