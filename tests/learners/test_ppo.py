import numpy as np
import pytest
from scipy import stats

import upswing
from upswing.fuse import complete
from upswing.learners import Lesson, gradients, noise
from upswing.learners.ppo import Batch, Ppo, advantages
from upswing.learners.running import Running
from upswing.simulation.experience import explore
from upswing.tasks import CartPole, Swinger


@pytest.mark.parametrize("task", [Swinger(), CartPole("two"), CartPole("three")])
def test_gradients_agree_with_finite_differences(task):
    learner, rng = Ppo(neurons=5), np.random.default_rng(0)
    state = learner.start(task, rng)
    state.weights = weights = state.weights + rng.normal(0, 0.1, len(state.weights))
    inputs, tried = (
        rng.normal(size=(40, state.actor.inputs)),
        rng.normal(size=(40, state.actor.outputs)),
    )
    actor, _, log_scale = state.parts(weights)
    chances = noise.likelihood(
        tried, gradients.forward(actor, inputs)[-1], log_scale, task.choices
    )[0]
    batch = Batch(inputs, tried, chances + rng.normal(0, 0.3, 40), *rng.normal(size=(2, 40)))

    def loss(at):
        state.weights = at
        return learner.objective(state, batch, task.choices)[0]

    _, gradient, clipped = learner.objective(state, batch, task.choices)
    expected = [(loss(weights + h) - loss(weights - h)) / 2e-6 for h in 1e-6 * np.eye(len(weights))]
    assert 0.05 < clipped < 0.6
    np.testing.assert_allclose(gradient, expected, atol=1e-6)


@pytest.mark.parametrize("actions", ["two", "three"])
def test_a_discrete_actions_chance_is_how_often_the_task_takes_it(actions):
    task = CartPole(actions)
    tried = 0.2 + 0.5 * noise.draw(np.random.default_rng(0), (40_000, 1), task.choices)
    (forces,) = task.rules().command([np.clip(tried[:, 0], -1, 1)], np.array(task.plant()))
    chances = np.exp(
        noise.likelihood(tried, np.full_like(tried, 0.2), np.log([0.5]), task.choices)[0]
    )
    for force in np.unique(forces):
        np.testing.assert_allclose(chances[forces == force], (forces == force).mean(), atol=0.01)


def test_a_continuous_actions_chance_is_gaussian():
    tried, means, scales = np.array([[0.3, -2], [1, 0]]), np.array([[0.1, 0.4]]), np.array([0.5, 2])
    expected = stats.norm.logpdf(tried, means, scales).sum(1) + np.log(2 * np.pi)
    np.testing.assert_allclose(noise.likelihood(tried, means, np.log(scales), 0)[0], expected)


def test_a_time_limit_is_bootstrapped_and_a_failure_is_not():
    ones, ended = np.ones((3, 2)), np.array([[0, 0], [1, 1], [0, 0]], bool)
    better = advantages(ones, 0 * ones, 10 * ones, ended & [True, False], ended, 0.5, 0.8)
    np.testing.assert_allclose(better, [[6 + 0.4 * 1, 6 + 0.4 * 6], [1, 6], [6, 6]])


def test_episodes_end_and_begin_again_within_a_batch(engine):
    agent = upswing.train("cartpole", "pid").champion.document.agent()
    overruled = np.zeros((30, 2, 2))
    overruled[:, 0, 0] = overruled[:, 1, 1] = 1  # the first balances, and the second pushes right
    seen = complete(explore(agent, None, np.full((4, 2), 0.01), overruled, 12, 0), engine)
    assert np.flatnonzero(seen.ended[:, 0]).tolist() == [11, 23]
    assert not seen.failed[:, 0].any()
    assert np.flatnonzero(seen.failed[:, 1]).tolist() == [9, 19, 29]
    assert seen.inputs[:, 10, 1] == pytest.approx([0.01] * 4)
    assert seen.following[2, 9, 1] < -0.2
    assert (seen.scores.episodes, seen.rewards.sum()) == (5, 60)


def test_the_champion_carries_the_scaling_that_it_was_trained_with(engine):
    learner, task, rng = Ppo(neurons=8, copies=16), Swinger(), np.random.default_rng(0)
    state = learner.start(task, rng)
    for _ in range(3):
        agent = complete(learner.generation(state, rng, Lesson(task, 0)), engine).candidate
    raw = rng.normal(0, 10, (5, 20))
    trained = gradients.forward(
        state.parts(state.weights)[0], (raw - state.inputs.mean) * state.inputs.scales
    )
    stored = agent.policy.act(agent.weights[:, 0], list((raw * agent.scales).T))
    np.testing.assert_allclose(np.transpose(agent.policy.unlimited(stored)), trained[-1], atol=1e-5)

    lesson = complete(learner.explain(state, task, 0.9), engine)
    discounted = (lesson["reward"] * 0.9 ** np.arange(len(lesson["time"]))).sum()
    assert lesson["return"][0] == pytest.approx(discounted, abs=1e-4)


def test_running_moments_are_those_of_all_the_samples():
    running, samples = (
        Running.like(np.ones(2), 1e-12),
        np.random.default_rng(0).normal(5, 3, (2, 90)),
    )
    for part in np.split(samples, [7, 50], 1):
        running.add(part)
    np.testing.assert_allclose(
        [running.mean, 1 / running.scales], [samples.mean(1), samples.std(1)]
    )


@pytest.mark.parametrize(("learner", "generations"), [("ppo", 120), ("es", 30)])
def test_the_swinger_learns(learner, generations):
    history = upswing.train("swinger", learner, generations=generations).history
    assert history[-1].validation["mean_distance"] > 2 * history[0].validation["mean_distance"]
