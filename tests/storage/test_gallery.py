import shlex

import msgspec
import pytest

import upswing
from build_tools.gallery import train
from upswing.fuse import complete
from upswing.storage import gallery
from upswing.training import recipe_from
from upswing.training.milestones import stays_up


@pytest.mark.parametrize("name", gallery.ENTRIES)
def test_a_champion_is_solved_and_has_its_commands_settings(name, engine):
    _, _, task, *flags = shlex.split(gallery.ENTRIES[name].command)
    values = {flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    recipe, document = recipe_from(task, values.pop("learner", None), values), gallery.load(name)
    origin = msgspec.structs.asdict(document.origin)
    assert (document.task, origin["learner"]) == (recipe.task, recipe.learner_name)
    assert (origin["settings"] | {"seed": origin["seed"]}).items() <= recipe.settings().items()
    results = upswing.load(name).evaluate()
    if recipe.plan.milestone == "minute":
        assert complete(stays_up(document.agent()), engine)
    else:
        assert (
            results["recovery"] >= recipe.task.enough - 0.03
            if "recovery" in results
            else recipe.task.solved(results)
        )


def test_a_recorded_command_makes_its_champion_again(tmp_path):
    """After a change to the search: python -m build_tools.gallery"""
    again = upswing.load(train("double-rough", tmp_path)).document
    assert again.weights == gallery.load("double-rough").weights
