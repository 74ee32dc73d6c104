"""The one run loop. `recipe` is what a user asks for, and `run` carries it out without any I/O."""

from upswing.training.recipe import Host, Plan, Recipe, recipe_from
from upswing.training.run import Crown, Record, Run, Summary
from upswing.training.validation import Validator

__all__ = [
    "Crown",
    "Host",
    "Plan",
    "Recipe",
    "Record",
    "Run",
    "Summary",
    "Validator",
    "recipe_from",
]
