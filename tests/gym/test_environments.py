import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import upswing
from upswing.gym import IDS


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", IDS.values())
def test_it_passes_check_env_and_is_drawn(name):
    env = gymnasium.make(name, render_mode="rgb_array")
    check_env(env.unwrapped)
    env.reset(seed=0)
    picture = env.render()
    assert (picture.shape, picture.dtype, picture.std() > 3) == ((400, 600, 3), np.uint8, True)


def test_the_public_ids():
    assert {"upswing/DoublePendulum-v0", "upswing/TorquePendulum-v0", "upswing/CartPole-v0"} < set(
        IDS.values()
    )


@pytest.mark.parametrize("name", IDS.values())
def test_the_vector_form_is_the_single_one_many_times(name):
    many, one = gymnasium.make_vec(name, 7), gymnasium.make(name)
    many.action_space.seed(0)
    seen, info = many.reset(seed=1)
    assert seen in many.observation_space
    one.reset(options={"state": info["state"][6]})
    ended = False
    for _ in range(40):
        actions = many.action_space.sample()
        *results, info = many.step(actions)
        if ended:
            assert (results[1][6], results[2][6]) == (0, False)
            break
        *expected, own = one.step(actions[6])
        for found, wanted in zip([*results, info["state"]], [*expected, own["state"]], strict=True):
            np.testing.assert_allclose(found[6], wanted, atol=1e-5)
        ended = expected[2]


def test_cartpole_is_gymnasiums_in_observation_reward_and_ending():
    ours, theirs = gymnasium.make("upswing/CartPole-v0"), gymnasium.make("CartPole-v1")
    theirs.reset(seed=0)
    ours.reset(options={"state": theirs.unwrapped.state})
    over = False
    while not over:
        (seen, *rest, _), (expected, *wanted, _) = ours.step(1), theirs.step(1)
        np.testing.assert_allclose(seen, expected, atol=1e-6)
        assert rest == wanted
        over = wanted[1]
    with pytest.raises(upswing.UpswingError, match="0 to 1"):
        ours.step(2)


def test_a_time_limit_is_not_a_failure():
    env = gymnasium.make_vec("upswing/DoublePendulum-v0", 2, max_episode_steps=60, gravity=3)
    env.reset(seed=0)
    ends = np.array([env.step(np.array([[0], [1]]))[2:4] for _ in range(61)])
    assert np.argwhere(ends).tolist() == [[26, 0, 1], [54, 0, 1], [59, 1, 0]]
    with pytest.raises(upswing.UpswingError, match="Did you mean gravity"):
        gymnasium.make("upswing/DoublePendulum-v0", gravty=3)
