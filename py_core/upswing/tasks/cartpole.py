"""The classic cart-pole, step for step as in Gymnasium's CartPole-v1."""

import math
from typing import Annotated, ClassVar, Literal

from numpy.random import Generator

from upswing.fuse import Array
from upswing.settings import about
from upswing.tasks.balancing import TRACK, Balancing, BalancingRules, Rig
from upswing.tasks.swing_up import Gravity
from upswing.tasks.task import Input, Results, Trial, spread

_MAX_ANGLE = 12 * 2 * math.pi / 360
_SOLVED, _CONFIRMED = 475, 490
_TRIAL_STARTS = {"validation": 100, "confirmation": 256, "test": 1000}
_CUTS = (
    (-0.8, 0.8),
    (-0.5, 0.5),
    tuple(math.radians(degrees) for degrees in (-6, -1, 0, 1, 6)),
    tuple(math.radians(degrees) for degrees in (-25, 0, 25)),
)
_SMALL = {"population": 32, "episodes": 4, "noise": 0.3}


class CartPole(Balancing, frozen=True, tag="cartpole"):
    """A 1 m pole of 0.1 kg on a 1 kg cart, under Euler steps of 0.02 s."""

    title: ClassVar = "Cart-pole"
    goal: ClassVar = "keep the pole up and the cart on its track"
    wording: ClassVar = {
        "mean_steps": ("Mean steps", "{:.1f}", "of 500 before a fall; 475 solves it"),
        "survival": ("Survival", "{:.1%}", "of starts last all 500 steps"),
    }
    length: ClassVar = 500
    default_learner: ClassVar = "ga"
    learner_defaults: ClassVar = {
        "*": {"polish": 100},
        "es": _SMALL,
        "ga": _SMALL,
        "ppo": {
            "copies": 32,
            "batch_steps": 32,
            "minibatch": 256,
            "epochs": 4,
            "discount": 0.99,
            "gae_lambda": 0.98,
            "clip": 0.1,
            "entropy": 0,
            "action_noise": 0.8,
        },
        "pid": {"actions": "continuous"},
        "lqr": {"actions": "continuous"},
        "q-learning": {"actions": "three"},
    }

    actions: Annotated[
        Literal["two", "three", "continuous"],
        about("Full force left or right; also none; or any force between."),
    ] = "two"
    gravity: Gravity = 9.8
    max_force: Annotated[float, about("The hardest push on the cart.", 1, 100, "N")] = 10.0
    cart_mass: Annotated[float, about("The cart's mass.", 0.1, 10, "kg")] = 1.0
    pole_mass: Annotated[float, about("The pole's mass.", 0.01, 10, "kg")] = 0.1
    pole_length: Annotated[float, about("The pole's whole length.", 0.2, 5, "m")] = 1.0

    @property
    def rig(self) -> Rig:
        pole = (self.pole_length / 2,), (self.pole_mass,)
        return Rig(self.max_force, _MAX_ANGLE, self.gravity, self.cart_mass, 0.0, 0.0, *pole)

    @property
    def choices(self) -> int:
        return {"two": 2, "three": 3, "continuous": 0}[self.actions]

    def rules(self, searching: bool = False) -> BalancingRules:
        return BalancingRules("euler", self.actions, sees_speeds=True)

    def inputs(self) -> list[Input]:
        scales = {"cart x": 1 / TRACK, "cart speed": 1.0, "θ": 1 / _MAX_ANGLE, "ω": 1.0}
        return [Input(name, scale, odd=True) for name, scale in scales.items()]

    def home(self) -> list[float]:
        return self.tilted(math.radians(2.5))

    def boxes(self) -> tuple[tuple[float, ...], ...]:
        return _CUTS

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        return spread(rng, 0.05, (4, count))

    def trial(self, rng: Generator, purpose: str) -> Trial:
        return Trial(self.training_starts(rng, _TRIAL_STARTS[purpose], 0), self.length)

    def shares(self, results: Results) -> dict[str, float]:
        lasted = (results["mean_steps"] or 0) / self.length
        return {"steps ÷ 500": lasted, "survival": results["survival"] or 0}

    def solved(self, results: Results) -> bool:
        return (results["mean_steps"] or 0) >= _SOLVED

    def confirmed(self, results: Results) -> bool:
        return (results["mean_steps"] or 0) >= _CONFIRMED

    def flawless(self, results: Results) -> bool:
        return results["survival"] == 1
