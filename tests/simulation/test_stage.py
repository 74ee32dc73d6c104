from dataclasses import replace

import numpy as np
import pytest

from upswing.fuse import complete
from upswing.simulation.ghosts import GHOSTS, HauntedStage
from upswing.simulation.pushes import Pushes
from upswing.simulation.stage import Hand, Stage, Steering
from upswing.tasks import Double

TIP, UP = slice(3, 5), 5


@pytest.fixture
def agent(champion):
    return champion.document.agent()


def test_the_stage_is_the_replay(champion, agent, engine):
    stage = Stage(agent)
    frames = np.vstack([complete(stage.play(steps), engine) for steps in (1, 7, 592)])
    np.testing.assert_array_equal(frames[:, 0, 0], champion.simulate(10)["x"][1:])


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
    stage = HauntedStage(agent, agent.using(np.zeros((agent.policy.size, 100))))
    frames = complete(stage.play(30), engine)
    assert frames.shape[1] == 1 + GHOSTS
    assert not frames[:, 1:, 0].any()
    stage.crowd = agent.using(agent.weights.repeat(100, 1))
    for _ in range(56):
        frames = complete(stage.play(10), engine)
    assert frames[-1, 1:, 0].astype(bool).mean() > 0.9


def test_steering_takes_the_lead_to_a_place_or_a_speed_and_leaves_a_rival_alone(agent, engine):
    stage = Stage(agent, lanes=2)
    frames = complete(stage.play(120, steering=Steering(place=-1.5)), engine)
    assert frames[-1, 0, 0] == pytest.approx(-1.5, abs=0.01)
    np.testing.assert_array_equal(frames[:, 1], complete(Stage(agent).play(120), engine)[:, 0])
    complete(stage.play(30, steering=Steering(speed=2)), engine)
    assert stage.state[1, 0] == pytest.approx(2, abs=0.01)
    complete(stage.play(30, steering=Steering()), engine)
    assert stage.state[1, 0] == pytest.approx(0, abs=0.01)


def test_a_steady_push_leans_it_by_the_textbook_angle(agent, engine):
    still = replace(agent, task=Double(drag=3.0))
    frames = complete(
        Stage(still).play(900, None, Steering(), np.tile([0, 0, 5, 0], (900, 1))), engine
    )
    leans = np.arctan([5 / (3 * 9.81), 5 / (1 * 9.81)])
    np.testing.assert_allclose(
        frames[-1, 0, TIP], [np.sin(leans).sum(), -np.cos(leans).sum()], atol=1e-4
    )


def test_pushes_keep_the_videos_timing():
    sizes = np.linalg.norm(Pushes(2, np.random.default_rng(0)).next(30_000, 0.01, 8), axis=1)
    starts, ends = (np.flatnonzero(np.diff((sizes > 0) * 1) == edge) / 100 for edge in (1, -1))
    np.testing.assert_allclose(np.percentile(np.diff(starts), [0, 100]), [2, 5], atol=0.2)
    np.testing.assert_allclose(
        np.percentile(ends - starts[: len(ends)], [0, 100]), [0.2, 0.5], atol=0.03
    )
    assert 4 <= sizes[sizes > 0].min() < sizes.max() <= 8
