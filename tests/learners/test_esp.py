import numpy as np
import pytest

from upswing.fuse import complete
from upswing.learners import Lesson
from upswing.policies import Neurons, Team
from upswing.training import recipe_from


@pytest.mark.parametrize("count", [2, 3, 5])
def test_the_original_tries_each_member_in_random_teams_and_bursts_when_stale(count, engine):
    recipe = recipe_from(
        "double", None, {"preset": "esp-original", "subpopulations": count, "episode_seconds": 1}
    )
    learner, rng, lesson = recipe.learner, np.random.default_rng(0), Lesson(recipe.task, 0)
    state = learner.start(recipe.task, rng)
    parts = state.parts.copy()
    teams = complete(learner.generation(state, rng, lesson), engine).population
    assert (teams.policy.inputs, teams.policy.memory, parts.shape[2]) == (5, count, 50)
    for own, seated in zip(parts, teams.weights.reshape(count, -1, 250), strict=True):
        assert sorted(seated[0]) == sorted(own[0].repeat(5))
    assert np.isin(state.parts[:, 0, :10], parts[:, 0]).all()

    state.record, state.stale, best = np.inf, 9, state.best
    complete(learner.generation(state, rng, lesson), engine)
    offsets = state.parts.reshape(-1, 50) - best.weights
    assert not offsets[:, 0].any()
    assert offsets.std() == pytest.approx(learner.burst_noise, rel=0.1)


def test_a_subnetwork_hears_what_the_others_said_a_step_ago():
    team = Team(Neurons(3, 1), 2)
    weights = np.array(
        [0, 1, 0, 1, 0, 0, 1, 1.0]
    )  # the first repeats the second, which hears the input
    first = team.act(weights, [np.float64(0.1)], [0.0, 0.0])
    second = team.act(weights, [np.float64(0)], first.memory)
    assert first.actions == [0]
    assert second.actions[0] == pytest.approx(np.tanh(np.tanh(np.tanh(np.tanh(0.1)))))
