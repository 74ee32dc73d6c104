"""What holds for every learner."""

import numpy as np
import pytest

import upswing
from upswing.fuse import complete
from upswing.learners import LEARNERS, GeneticAlgorithm
from upswing.learners.population import standing
from upswing.simulation import Scores
from upswing.tasks import TASKS, Double


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("task", TASKS)
def test_it_solves_from_random_weights(task, learner):
    outcome = upswing.train(task, learner, seed=11, generations=3000)
    assert outcome.solved
    assert outcome.history[0].validation["recovery"] < 0.1
    assert outcome.champion.evaluate()["recovery"] >= 0.92


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_seed_gives_one_run_on_any_engine_and_workers(learner):
    def run(seed=5, **host):
        small = {"population": 37, "episode_seconds": 3, "generations": 16}
        outcome = upswing.train("double", learner, seed=seed, **small, **host)
        return outcome.champion.link(), [record._replace(seconds=0) for record in outcome.history]

    assert run(workers=1) == run(workers=2) == run(workers=5) == run(engine="numpy") != run(6)


def test_scores_that_are_not_finite_stand_last():
    by_start = np.array([[0.1, -np.inf, 0.3, 0.0], [0.9, -np.inf, 1.0, 0.0]])
    assert standing(Scores(by_start, 0)).tolist() == [2, 0, 3, 1]


def test_the_lineage_is_how_the_children_were_really_made(engine):
    learner, rng = GeneticAlgorithm(population=40, elites=3), np.random.default_rng(0)
    state = learner.start(Double(), rng)
    old, scores, _, lineage = complete(learner.generation(state, rng, 0), engine)
    new, places = state.population.weights, standing(scores)

    assert places[lineage.selected].tolist() == list(range(39, 29, -1))
    np.testing.assert_array_equal(new[:, :3], old.weights[:, lineage.selected[:3]])
    assert set(lineage.parents.ravel()) <= set(lineage.selected)
    first, second = (old.weights[:, parents] for parents in lineage.parents)
    crossed = np.where(lineage.from_second, second, first)
    np.testing.assert_array_equal(new[:, 3:] != crossed, lineage.mutated)
    assert lineage.mutated.mean() == pytest.approx(learner.mutation, abs=0.02)
    assert lineage.from_second.mean() == pytest.approx(0.45, abs=0.07)
