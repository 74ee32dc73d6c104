"""What a task, a learner or a score of your own needs. See docs/extending.md."""

from upswing.fuse import arctan2, clamp, sincos, tanh
from upswing.learners.custom import Search
from upswing.physics.rk4 import rk4
from upswing.tasks.custom import Problem

__all__ = ["Problem", "Search", "arctan2", "clamp", "rk4", "sincos", "tanh"]
