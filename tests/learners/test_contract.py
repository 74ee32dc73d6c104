"""What holds for every learner."""

import copy

import numpy as np
import pytest
from cmaes import CMA

import upswing
from tests.brief import BRIEF, brief
from upswing.fuse import complete
from upswing.learners import LEARNERS, GeneticAlgorithm, Lesson
from upswing.learners.population import standing
from upswing.simulation import Scores
from upswing.tasks import TASKS, Double
from upswing.training import Run, recipe_from
from upswing.training.recipe import refusal

SOLVES = {
    "double": ["es", "ga"],
    "single": ["es", "ga", "neat", "grow", "esp", "cma"],
    "torque": ["es"],
    "cartpole": list(LEARNERS),
    "two-pole": ["cma", "neat", "esp", "lqr"],
    "two-pole-hidden": ["cma", "esp"],
}


@pytest.mark.parametrize(("task", "learner"), [(t, x) for t, xs in SOLVES.items() for x in xs])
def test_it_solves_from_random_weights(task, learner):
    outcome = upswing.train(task, learner, seed=8, generations=3000)
    assert outcome.solved
    results = outcome.champion.evaluate()
    if "recovery" in results:
        assert outcome.history[0].validation["recovery"] < 0.1
        assert results["recovery"] >= 0.92
    else:
        assert results["mean_steps"] >= (475 if task == "cartpole" else 100_000)


@pytest.mark.parametrize("task", TASKS)
def test_every_pair_runs_or_says_why_not(task):
    for learner in LEARNERS:
        if reason := refusal(task, learner):
            assert reason.startswith(f"{learner} cannot work on {task}: ")
        else:
            recipe = recipe_from(task, learner, {})
            assert next(Run(recipe, float).advance()).steps > 0


@pytest.mark.parametrize("learner", BRIEF)
def test_a_seed_gives_one_run_on_any_engine_and_workers(learner):
    def run(seed=5, **host):
        outcome = brief(learner, seed=seed, generations=4, **host)
        return outcome.champion.link(), [record._replace(seconds=0) for record in outcome.history]

    assert run(workers=1) == run(workers=5) != run(6)
    if learner in ("es", "neat", "esp", "q-learning", "ppo"):  # one for each kind of policy
        assert run() == run(engine="numpy")


def test_scores_that_are_not_finite_stand_last():
    by_start = np.array([[0.1, -np.inf, 0.3, 0.0], [0.9, -np.inf, 1.0, 0.0]])
    assert standing(Scores(by_start, 0)).tolist() == [2, 0, 3, 1]


def test_the_lineage_is_how_the_children_were_really_made(engine):
    learner, rng = GeneticAlgorithm(population=40, elites=3), np.random.default_rng(0)
    state = learner.start(Double(), rng)
    old, scores, _, lineage, _ = complete(
        learner.generation(state, rng, Lesson(Double(), 0)), engine
    )
    new, places = state.population.weights, standing(scores)

    assert places[lineage.selected].tolist() == list(range(39, 29, -1))
    np.testing.assert_array_equal(new[:, :3], old.weights[:, lineage.selected[:3]])
    assert set(lineage.parents.ravel()) <= set(lineage.selected)
    first, second = (old.weights[:, parents] for parents in lineage.parents)
    crossed = np.where(lineage.from_second, second, first)
    np.testing.assert_array_equal(new[:, 3:] != crossed, lineage.mutated)
    assert lineage.mutated.mean() == pytest.approx(learner.mutation, abs=0.02)
    assert lineage.from_second.mean() == pytest.approx(0.45, abs=0.07)


def test_cma_tries_the_members_that_its_library_would_ask_for(engine):
    recipe, rng = recipe_from("two-pole-hidden", "cma", {}), np.random.default_rng(0)
    state, lesson = recipe.learner.start(recipe.task, rng), Lesson(recipe.task, 0)
    complete(recipe.learner.generation(state, rng, lesson), engine)  # so the Gaussian is not round
    library = CMA.__new__(CMA)
    library.__setstate__(copy.deepcopy(state.search))
    library.reseed_rng(int(copy.deepcopy(rng).integers(2**31, dtype=np.int32)))
    asked = [library.ask() for _ in range(library.population_size)]
    tried = complete(recipe.learner.generation(state, rng, lesson), engine).population
    np.testing.assert_allclose(tried.weights.T, asked, atol=1e-12)
