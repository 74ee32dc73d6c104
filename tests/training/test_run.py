import numpy as np
import pytest

import upswing
from upswing.fuse import complete
from upswing.learners import EvolutionStrategy, Lesson
from upswing.simulation import evaluate
from upswing.tasks import Double
from upswing.training import Run, Validator, recipe_from

# The cart is too weak to balance, so nothing can be learned.
HOPELESS = {"max_acceleration": 1, "gravity": 20, "population": 4, "episode_seconds": 1}


def test_a_stall_restarts_from_random_weights_and_the_run_still_ends():
    patience = EvolutionStrategy.patience
    outcome = upswing.train("double", generations=2 * patience + 40, **HOPELESS)
    restarts = [record.generation for record in outcome.history if record.event == "restart"]
    assert len(restarts) == outcome.summary.restarts == 2
    assert patience <= restarts[0] < patience + EvolutionStrategy.validate_every
    assert (outcome.solved, outcome.summary.seconds_to_solved) == (False, None)


def test_the_crown_never_gets_worse_and_is_what_was_validated(engine):
    recipe = recipe_from("double", "es", {"seed": 2, "until": "finished", "polish": 60})
    run, standings, events = Run(recipe, lambda: 0.0), [], []
    while not run.over:
        events.append(complete(run.advance(), engine).event)
        standings.append((run.crown.solved, run.crown.merit))
    assert standings == sorted(standings)
    assert events.count("solved") == 1
    assert len(events) == events.index("solved") + 1 + 60
    judged = complete(Validator(recipe.task, 2).judge(run.crown.agent), engine)
    assert judged == (run.crown.results, True, False)


def test_training_validation_and_test_starts_are_apart(champion, engine):
    def starts_of(work):
        seen, result = set(), None
        try:
            while True:
                call = work.send(result)
                seen |= set(call.state[2].ravel()) - {np.pi}
                result = engine.run(call)
        except StopIteration:
            return seen

    agent, learner, rng = champion.document.agent(), EvolutionStrategy(), np.random.default_rng(0)
    training = starts_of(learner.generation(learner.start(Double(), rng), rng, Lesson(Double(), 1)))
    validation = starts_of(Validator(Double(), 0).judge(agent))
    test = starts_of(evaluate(agent))
    assert len(training | validation | test) == len(training) + len(validation) + len(test) > 4000


@pytest.mark.parametrize("by_ctrl_c", [False, True])
def test_a_run_cut_short_between_validations_keeps_its_last_generation(by_ctrl_c, tmp_path):
    def interrupt(record):
        if record.generation == 89:
            raise KeyboardInterrupt

    stop = {"on_generation": interrupt} if by_ctrl_c else {"generations": 89}
    outcome = upswing.train("double", seed=0, out=tmp_path, **stop)
    assert (outcome.champion.document.origin.generation, outcome.interrupted) == (89, by_ctrl_c)
    assert upswing.load(tmp_path) == outcome.champion


def test_a_time_limit_ends_the_run(engine):
    now = 0.0
    run = Run(recipe_from("single", None, {"seconds": 5, "population": 4}), lambda: now)
    complete(run.advance(), engine)
    assert not run.over
    now = 5.0
    assert complete(run.advance(), engine).validation
    assert run.over


@pytest.mark.parametrize(
    ("task", "learner", "values", "message"),
    [
        ("doubel", None, {}, "Unknown task 'doubel'. Did you mean double"),
        ("double", "sgd", {}, "Unknown learner 'sgd'. Choose from es, ga"),
        ("double", "es", {"gravty": 1}, "Did you mean gravity"),
        ("double", "es", {"elites": 1}, "elites is a setting of the learner ga"),
        (
            "double",
            "es",
            {"gravity": "9,81"},
            "gravity must be a number from 0 to 50 m/s², not '9,81'",
        ),
        ("double", "es", {"gravity": "nan"}, "gravity must be"),
        ("double", "es", {"lengths": "1"}, "lengths must be 2 numbers"),
        ("double", "es", {"masses": [1, np.nan]}, "masses must be"),
        ("double", "es", {"seed": -1}, "seed must be a whole number from 0 to 4294967295"),
        ("double", "es", {"population": 1.5}, "population must be a whole number"),
        ("double", "es", {"population": 10**9}, "population must be"),
        ("double", "es", {"engine": "gpu"}, "engine must be fused or numpy"),
        ("double", "es", {"masses": "0.1,10", "lengths": "0.1,5"}, "too fast to simulate"),
        ("double", "es", {"until": "milestone"}, "there is none"),
        ("double", "es", {"preset": "vidoe"}, "Did you mean video"),
        ("double", "es", {"max_torque": 1}, "setting of the task torque, not of double"),
        ("double", "es", {"name": "x" * 81}, "80 characters"),
        ("double", "random", {}, "random cannot work on double: .*cannot get up"),
        ("cartpole", "pid", {"actions": "two"}, "continuous"),
        ("cartpole", "es", {"curriculum": "adaptive"}, "needs a pendulum on a cart"),
        ("swinger", "ppo", {"neurons": 512, "layers": 4}, "at most 300,000 weights"),
        ("double", "ga", {"population": 4, "elites": 4}, "elites"),
    ],
)
def test_a_bad_request_is_explained(task, learner, values, message):
    with pytest.raises(upswing.UpswingError, match=message):
        recipe_from(task, learner, values)


def test_values_may_be_typed_or_come_from_numpy():
    typed = {"lengths": " 0.5, 2", "gravity": "1e1", "seed": " 7"}
    computed = {"lengths": np.array([0.5, 2]), "gravity": 10, "seed": np.int64(7)}
    recipe = recipe_from("double", None, typed)
    assert recipe == recipe_from("double", None, computed)
    assert (recipe.task.lengths, recipe.task.gravity, recipe.plan.seed) == ((0.5, 2), 10, 7)


def test_a_flawless_champion_keeps_its_crown_and_the_run_is_still_charted():
    history = upswing.train("cartpole", "ga", seed=1, until="finished").history
    judged = [record for record in history if record.validation]
    last = max(i for i, record in enumerate(judged) if record.event in ("crowned", "solved"))
    assert judged[last].validation["survival"] == 1
    assert sum(record.validation["survival"] == 1 for record in judged[last + 1 :]) > 2
