"""The cart-pole study's figure: how four controllers recover from a tilt of 5°."""

from collections.abc import Mapping

import msgspec
import numpy as np

from upswing.fuse import Array, Work
from upswing.simulation import replay
from upswing.simulation.agent import STUDY_TILT
from upswing.training.recipe import recipe_from
from upswing.training.run import Run

_LEARNERS = ("pid", "random", "hill-climb", "q-learning")
_SECONDS = 10


def recoveries(values: Mapping[str, object]) -> Work[dict[str, Array]]:
    """Train each from scratch, and return the time and its pole's angle (°): NaN after a fall."""
    columns = {}
    for offset, learner in enumerate(_LEARNERS):
        # On one seed, guessing and climbing would begin with the same rules.
        recipe = recipe_from("cartpole", learner, values)
        plan = msgspec.structs.replace(recipe.plan, seed=recipe.plan.seed + offset)
        run = Run(recipe._replace(plan=plan), lambda: 0.0)
        while not run.over:
            yield from run.advance()
        assert run.crown
        task = run.recipe.task
        steps = round(_SECONDS / task.dt) + 1
        *state, _ = (yield from replay(run.crown.agent, np.array(task.tilted(STUDY_TILT)), steps)).T
        lost = task.rules().failed(state, list(np.array(task.plant())))
        columns["time"] = np.arange(steps) / (1 / task.dt)
        columns[learner] = np.where(lost.cumsum() > lost, np.nan, np.degrees(state[2]))
    return columns
