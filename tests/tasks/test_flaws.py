"""A real rig's rods, friction, encoders, noise, lag and delay."""

import numpy as np
import pytest

import upswing
from tests.oracle import MujocoChain
from upswing.tasks import Double, Triple


def run(task, starts, actions):
    """Return the rules, and the state after each action."""
    rules, plant = task.rules(), np.array(task.plant())
    states = [rules.state_from(np.array(starts, float))]
    for action in actions:
        states.append(rules.advance(states[-1], [action + 0 * states[0][0]], plant))
    return rules, states[1:]


@pytest.mark.parametrize(
    "task", [Triple(), Double((0.3, 0.2), (0.05, 0.02), rod_density=0.8, joint_friction=0.002)]
)
def test_the_chain_moves_as_mujocos_does(task):
    oracle = MujocoChain(
        task.lengths, task.masses, density=task.rod_density, rub=task.joint_friction
    )
    oracle.state = start = np.array([0, 0, 1, 2, -0.5, -1, 2, 0.5][: len(task.state_names())])
    rules, states = run(task, start, [0.1] * 30)
    oracle.run(0.5, 0.1 * task.max_acceleration)
    gaps = (rules.physical(states[-1]) - oracle.state + np.pi) % (2 * np.pi) - np.pi
    assert np.abs(gaps).max() < 5e-3


def test_sensor_noise_has_its_size_and_leaves_the_plant_alone():
    starts = Double().random_starts(np.random.default_rng(0), 500) * 0.1
    (rules, noisy), (ideal, clean) = (
        run(t, starts, [0.0] * 8) for t in (Double(sensor_noise=0.005, rate_noise=0.05), Double())
    )
    np.testing.assert_array_equal(rules.physical(noisy[-1]), ideal.physical(clean[-1]))
    errors = np.array(
        [
            np.subtract(rules.observe(a), ideal.observe(b))[[0, 1, 4, 5]]
            for a, b in zip(noisy, clean, strict=True)
        ]
    )
    assert errors.std((0, 2)) == pytest.approx([0.005, 0.05, 0.05, 0.05], rel=0.05)
    assert np.abs(np.corrcoef(errors.reshape(32, -1)) - np.eye(32)).max() < 0.2


def test_an_encoder_reads_each_joint_in_whole_steps():
    rules, (state,) = run(
        Double(encoder_steps=100, sensors="angles"), [0, 0, 0.5, 1, 1.3, 7], [0.0]
    )
    seen, true = np.array(rules.observe(state))[1:], np.array(rules.physical(state))[2:]
    notches = seen / (2 * np.pi / 100) / [1, 60, 1, 60]
    np.testing.assert_allclose(notches, np.round(notches), atol=1e-9)
    assert np.abs(seen - true)[::2].max() <= 2 * np.pi / 100


@pytest.mark.parametrize(
    ("flaw", "accelerations"),
    [({"delay": 2}, [0, 0, 30, 0]), ({"actuator_lag": 1 / 60}, [15, 7.5, 3.75, 1.875])],
)
def test_an_action_comes_late_or_gradually(flaw, accelerations):
    rules, states = run(Double(**flaw), Double().home(), [1.0, 0, 0, 0])
    speeds = [rules.physical(state)[1] for state in states]
    assert 60 * np.diff(speeds, prepend=0) == pytest.approx(accelerations)


def test_each_episode_has_its_own_lengths():
    task = Double(model_error=0.1)
    rules, (state,) = run(task, task.hanging_starts(np.random.default_rng(0), 2000), [0.0])
    lengths = np.hypot(*rules.picture(state, np.array(task.plant()))[1:3])
    assert np.percentile(lengths, [0, 25, 75, 100]) == pytest.approx(
        [0.9, 0.95, 1.05, 1.1], abs=0.006
    )


def test_the_report_card_tells_a_robust_champion_from_a_fragile_one():
    robust, fragile = (
        upswing.load(name).report_card() for name in ("double-robust", "double-video")
    )
    assert robust.tests["delay"].success[0] > 0.9 > robust.tests["delay"].success[-1]
    assert robust.tests["pushes"].success[0] == 1 > robust.tests["pushes"].success[-1]
    assert np.mean(robust.map) > 0.9 > 0.2 > np.mean(fragile.map)
    assert 1 > robust.up_under_knocks > fragile.up_under_knocks


def test_the_defaults_adapt_to_a_small_quick_rig():
    rig = {"lengths": (0.2, 0.2), "rail": 0.5, "control_rate": 200}
    assert upswing.train("double", generations=1000, **rig).solved
