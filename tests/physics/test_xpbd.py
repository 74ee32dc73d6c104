"""XPBD as a cart task's integrator: it converges on RK4 and MuJoCo, and it loses energy."""

import numpy as np
import pytest

from tests.oracle import MujocoChain
from upswing.physics import chain, xpbd
from upswing.tasks import Double

START = np.array([0.3, -1.0, 2.0, 1.0, -1.0, 0.5])
FORCES = [(3.0, -2.0), (-1.0, 4.0)]


def motion(task, steps=30, action=0.2, forces=FORCES, start=START):
    rules, plant = task.rules(), np.array(task.plant())
    state = rules.state_from(start)
    for _ in range(steps):
        state = rules.advance(state, [action], plant, forces)
    return np.array(rules.physical(state)), np.array(rules.picture(state, plant))


def test_it_converges_on_rk4_at_first_order():
    exact, _ = motion(Double(drag=0.5))
    errors = [
        np.abs(motion(Double(drag=0.5, integrator="xpbd", substeps=n))[0] - exact).max()
        for n in (4, 16, 64, 256)
    ]
    np.testing.assert_allclose(np.divide(errors[:-1], errors[1:]), 4, rtol=0.2)
    assert errors[-1] < 0.01


def test_with_fine_steps_it_agrees_with_mujoco():
    oracle = MujocoChain([1, 1], [2, 1])
    oracle.state = START
    oracle.run(0.5, 6.0)
    ours, _ = motion(Double(integrator="xpbd", substeps=512), forces=())
    np.testing.assert_allclose(np.sin(ours[2::2]), np.sin(oracle.state[2::2]), atol=1e-3)
    np.testing.assert_allclose(ours[3::2], oracle.state[3::2], atol=5e-3)


def test_compliance_is_hookes_law():
    task = Double(integrator="xpbd", compliance=0.002, drag=5.0)
    _, picture = motion(task, 300, 0.0, (), np.array(task.home()))
    elbow, tip = 1 + 0.002 * 3 * 9.81, 2 + 0.002 * (3 + 1) * 9.81
    np.testing.assert_allclose(picture[[2, 4]], [-elbow, -tip], atol=1e-4)


def test_particles_and_poses_are_the_same_state():
    links = chain.Chain(9.81, 0.0, [1.0, 0.5, 2.0], [2.0, 1.0, 3.0])
    pose, stretch = chain.pose_from(START[:3], START[3:]), [0.1, -0.2, 0.0, 0.3, -0.05, 0.0]
    again = xpbd.pose_from(links, xpbd.particles_from(links, pose, stretch))
    np.testing.assert_allclose([*again[0], *again[1]], [*pose, *stretch], atol=1e-14)
    rigid = xpbd.particles_from(links, pose, [0.0] * 6)
    assert xpbd.energy(links, 0, rigid) == pytest.approx(chain.energy(links, pose))
