import numpy as np
import pytest

from upswing.fuse import complete
from upswing.simulation.stage import GHOSTS, Hand, Stage

TIP, UP = slice(3, 5), 5


@pytest.fixture
def agent(champion):
    return champion.document.agent()


def test_the_stage_is_the_replay(champion, agent, engine):
    stage = Stage(agent)
    frames = np.vstack([complete(stage.play(steps), engine) for steps in (1, 7, 592)])
    np.testing.assert_array_equal(frames[:, 0, 0], champion.simulate(10)["x"][:600])


@pytest.mark.parametrize(
    "hand", [Hand(1, 1, 1.5, -0.5), Hand(0, 0.8, -2, 0), Hand(1, 0.4, -99, -99)]
)
def test_a_hand_pulls_it_down_and_it_gets_back_up(agent, engine, hand):
    stage = Stage(agent)
    assert complete(stage.play(360), engine)[-1, 0, UP]
    assert not complete(stage.play(90, hand), engine)[-1, 0, UP]
    assert complete(stage.play(1200), engine)[-120:, 0, UP].all()


def test_a_hand_brings_the_tip_to_its_target(agent, engine):
    stage = Stage(agent.using(0 * agent.weights))
    frames = complete(stage.play(240, Hand(1, 1, 1.0, -1.0)), engine)
    np.testing.assert_allclose(frames[-1, 0, TIP], [1, -1], atol=0.2)


def test_ghosts_are_members_and_give_way_to_newer_ones(agent, engine):
    stage = Stage(agent, agent.using(np.zeros((agent.policy.size, 100))))
    frames = complete(stage.play(30), engine)
    assert frames.shape[1] == 1 + GHOSTS
    assert not frames[:, 1:, 0].any()
    stage.crowd = agent.using(agent.weights.repeat(100, 1))
    for _ in range(50):
        frames = complete(stage.play(10), engine)
    assert frames[-1, 1:, 0].astype(bool).mean() > 0.9
