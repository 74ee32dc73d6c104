import math

import numpy as np
import pytest

from tests.oracle import MujocoChain
from upswing.tasks import Move, Torque


def step(task, physical, action):
    rules, plant = task.rules(), np.array(task.plant())
    before = rules.state_from(np.array(physical, float))
    after = rules.advance(before, [np.float64(action)], plant)
    with np.errstate(divide="ignore"):
        (reward,) = rules.earn(
            [0.0], Move(before, [action], [action], after), plant, task.shaping(0)
        )
    return np.array(rules.physical(after)), float(reward)


def test_it_moves_as_mujoco_does_under_torque():
    task = Torque((0.5, 0.3), (0.5, 0.8), motor_speed=30, time_step=0.0025)
    oracle, state = MujocoChain(task.lengths, task.masses, 9.8, timestep=1 / 4000), [1, 0.5, 2, -1]
    oracle.state = np.r_[0, 0, state]
    for action in np.random.default_rng(0).uniform(-0.4, 0.4, 12):
        oracle.data.qfrc_applied[1] = 20 * action
        oracle.run(0.05)
        state, _ = step(task, state, action)
    gaps = (state - oracle.state[2:] + math.pi) % (2 * math.pi) - math.pi
    assert np.abs(gaps).max() < 1e-3


def test_past_its_speed_the_motor_only_brakes():
    task, spinning = Torque(gravity=0), [0, 12, 0, 12]
    np.testing.assert_array_equal(step(task, spinning, 1)[0], step(task, spinning, 0)[0])
    assert step(task, spinning, -1)[0][1] < 8


def test_upright_pays_far_more_than_hanging():
    assert step(Torque(), [0, 0, 0, 0], 0)[1] == pytest.approx(4 * (0.125 + 0.0625))
    assert step(Torque(), [math.pi, 0, math.pi, 0], 0)[1] == 0
    assert step(Torque(), [math.pi, 0, math.pi, 0], 0.5)[1] < -math.pi / 4


def test_the_reward_has_its_terms():
    still = Torque(gravity=0)
    assert step(still, [0.15, 0, 0.3, 0], 0)[1] == pytest.approx(0.125 * 0.3 / 0.15)
    # Turning as one, from 1 rad toward upright: no jolt, a cost for speed, and pay for progress.
    expected = -(0.125 + 0.0625) * math.pi * 2 / 10 + 0.125 * math.sqrt(2) * 0.1
    assert step(still, [1, -2, 1, -2], 0)[1] == pytest.approx(expected, abs=1e-6)
