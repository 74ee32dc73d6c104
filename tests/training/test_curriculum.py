from dataclasses import replace

import numpy as np
import pytest

import upswing
from upswing.fuse import complete
from upswing.tasks import Double
from upswing.training import Run, recipe_from
from upswing.training.curriculum import Curriculum
from upswing.training.milestones import seconds_up
from upswing.training.presets import every_preset


def test_the_videos_curriculum_keeps_its_numbers():
    plants = [
        Curriculum("video", 8, n / 3000).eased(Double(gravity=10)) for n in (0, 1, 100, 700, 3000)
    ]
    assert [p.gravity for p in plants] == pytest.approx([0.01, 0.0101, 0.01 * 1.01**100, 10, 10])
    assert [p.drag for p in plants] == pytest.approx([1.44, 1.43952, 1.392, 1.104, 0])


def test_steps_grow_after_a_quick_pass_and_shrink_after_a_slow_one(champion, engine):
    able = champion.document.agent()
    curriculum, unable = Curriculum("adaptive", 0), able.using(0 * able.weights)
    levels = []
    for pupil in [able, *[unable] * 5, able, unable, able]:
        complete(curriculum.examine(None, pupil), engine)
        levels.append(curriculum.level)
    assert levels == pytest.approx([*[0.2] * 6, 0.3, 0.3, 0.4])


def test_the_video_preset_grows_through_its_curriculum_to_its_milestone():
    outcome = upswing.train("double", preset="video", seed=0, generations=3000)
    assert outcome.summary.seconds_to_milestone
    first, last = (
        {k: v for g in r.gauges for k, v in g.values.items()}
        for r in outcome.history[:: len(outcome.history) - 1]
    )
    assert first == {"gravity": 0.2 * 9.81, "drag": 1, "connections": 0, "nodes": 0}
    assert (last["gravity"], last["drag"], last["nodes"] > 0) == (9.81, 0, True)
    assert sum(record.event == "promoted" for record in outcome.history) >= 4
    motion = outcome.champion.simulate(60)
    assert (np.cos(motion["angle1"]) + np.cos(motion["angle2"]) > 1.9).sum() >= 50 * 60
    assert np.abs(motion["x"]).max() < 2.5


def test_an_end_stop_voids_the_time_up(champion, engine):
    agent = champion.document.agent()
    assert complete(seconds_up(agent, 60), engine) > 55
    assert complete(seconds_up(replace(agent, task=Double(rail=0.3)), 60), engine) == 0


def test_it_can_be_pushed_by_hand(engine):
    run = Run(recipe_from("double", "es", {"curriculum": "adaptive", "population": 4}), float)
    run.curriculum.move(0.5)
    assert complete(run.advance(), engine).gauges[1].values == {"drag": 0.5}
    run.curriculum.move(9)
    assert run.present_task == run.crown.agent.task == Double()


def test_every_preset_is_a_valid_request():
    for name, preset in every_preset():
        recipe = recipe_from(preset.task, None, {"preset": name})
        assert recipe.learner_name == preset.learner
        assert recipe.values().items() >= preset.values.items()
