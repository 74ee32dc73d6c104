import numpy as np
import pytest

from tests.oracle import MujocoChain
from upswing import simulation
from upswing.fuse import NumpyEngine, complete
from upswing.tasks import Trial


@pytest.fixture
def agent(champion):
    return champion.document.agent()


def test_both_engines_give_the_same_bits(agent, engine):
    rng = np.random.default_rng(0)
    crowd = agent.using(agent.weights + rng.normal(0, 0.2, (agent.policy.size, 13)))
    starts = agent.task.training_starts(rng, 3, 1.5)
    trial = agent.task.trial(rng, "validation")

    def everything(engine):
        return (
            complete(simulation.score(crowd, starts, 300, 1.5), engine).by_start.tobytes(),
            complete(simulation.judge(agent, trial), engine),
            complete(simulation.replay(agent, starts[:, 0], 300), engine).tobytes(),
        )

    assert everything(engine) == everything(NumpyEngine())


def test_a_member_that_is_not_finite_scores_worst(agent, engine):
    crowd = agent.using(np.hstack([agent.weights, agent.weights * np.nan, agent.weights * 0]))
    starts = np.array([agent.task.home()]).T
    values = complete(simulation.score(crowd, starts, 400, 0), engine).values
    assert values[0] > values[2] > values[1] == -np.inf


def test_steps_stop_counting_at_an_end_stop(agent, engine):
    doomed = np.array([[2.45, 8, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0]], float).T
    assert complete(simulation.score(agent, doomed, 100, 0), engine).steps == 101


def test_mujoco_agrees_with_the_verdict(champion, agent, engine):
    """The exported controller, on MuJoCo's plant, judged here by the written definition."""
    scope = {}
    exec(champion.export(), scope)
    controller, plant = scope["Controller"](), MujocoChain([1, 1], [2, 1], timestep=1 / 240)
    starts = agent.task.trial(np.random.default_rng(77), "validation").starts[:, 24:56]
    times = []
    for start in starts.T:
        plant.state, last_down = start, 0
        for step in range(1, 1201):
            state = plant.state
            speed = np.clip(state[1] + controller.act(state)[0] / 60, -8, 8)
            plant.run(1 / 60, (speed - state[1]) * 60)
            if abs(plant.state[0]) >= 2.5:
                last_down = np.inf
            elif np.cos(plant.state[2::2]).mean() <= 0.95:
                last_down = max(last_down, step)
        times.append((last_down + 1) / 60)
    held = np.array(times) <= 15
    ours = complete(simulation.judge(agent, Trial(starts, 1200)), engine)
    assert held[:8].mean() == ours["from_hanging"] == 1
    assert held[8:].mean() == pytest.approx(ours["recovery"], abs=1.01 / 24)
    assert np.median(times[:8]) == pytest.approx(ours["swing_up_seconds"], abs=0.05)
