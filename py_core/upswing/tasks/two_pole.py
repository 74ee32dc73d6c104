"""The literature's benchmark: two separate poles on one cart, with and without their speeds.

As in Gomez, Schmidhuber and Miikkulainen, "Accelerated Neural Evolution through Cooperatively
Coevolved Synapses", JMLR 9 (2008). It has no settings, so that counts can be compared.
"""

import math
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array
from upswing.tasks.balancing import TRACK, Balancing, BalancingRules, Rig
from upswing.tasks.task import Defaults, Input, Results, Trial

_RIG = Rig(10.0, math.radians(36), 9.8, 1.0, 0.0005, 0.000002, (0.5, 0.05), (0.1, 0.01))
_NEAT = {"population": 32, "species": 2, "noise": 0.55, "mutation": 0.9, "patience": 60}
_ESP = {
    "part": "neuron",
    "subpopulations": 3,
    "members": 18,
    "trials": 2,
    "selection": 0.15,
    "first_noise": 0.55,
    "noise": 0.6,
    "mutation": 0.55,
    "burst_after": 10,
    "burst_noise": 0.5,
    "patience": 80,
}


class TwoPole(Balancing, frozen=True, tag="two-pole"):
    """A 1 m pole and a 0.1 m pole. The long one starts at 4°."""

    title: ClassVar = "Two poles"
    goal: ClassVar = "balance a long pole and a short one on the same cart"
    wording: ClassVar = {
        "mean_steps": ("Steps", "{:,.0f}", "balanced; 100,000, over half an hour, solves it"),
        "survival": ("Success", "{:.0%}", "on the benchmark's one start"),
    }
    length: ClassVar = 100_000
    prescribed: ClassVar = True
    default_learner: ClassVar = "cma"
    learner_defaults: ClassVar[Defaults] = {
        "*": {"polish": 1},
        "cma": {"population": 16, "noise": 0.4, "patience": 20},
        "neat": _NEAT,
        "esp": _ESP,
        **{name: {"population": 32, "noise": 0.5} for name in ("es", "ga", "grow")},
        "hill-climb": {"noise": 0.2},
    }

    @property
    def rig(self) -> Rig:
        return _RIG

    @property
    def precision(self) -> type[np.floating[Any]]:
        return np.float64

    def rules(self, searching: bool = False) -> BalancingRules:
        return BalancingRules("rk4", "never-zero", sees_speeds=not self.hides_speeds)

    def inputs(self) -> list[Input]:
        """Each place is scaled by its limit. Speeds are as they are."""
        places = {"cart x": 1 / TRACK, "θ₁": 1 / _RIG.max_angle, "θ₂": 1 / _RIG.max_angle}
        pairs = zip(places.items(), ("cart speed", "ω₁", "ω₂"), strict=True)
        inputs = [
            Input(*each, odd=True) for place, speed in pairs for each in (place, (speed, 1.0))
        ]
        return inputs[::2] if self.hides_speeds else inputs

    def home(self) -> list[float]:
        return [0.0, 0.0, math.radians(4), 0.0, 0.0, 0.0]

    def tilted(self, angle: float) -> list[float]:
        """Its own start: any more, and no controller could save both poles."""
        return self.home() if angle else [0.0] * 6

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        return np.array([self.home()]).T

    def trial(self, rng: Generator, purpose: str) -> Trial:
        return Trial(np.array([self.home()]).T, self.length)

    def shares(self, results: Results) -> dict[str, float]:
        return {"steps, on a log scale": math.log10(results["mean_steps"] or 1) / 5}

    def solved(self, results: Results) -> bool:
        return results["survival"] == 1


class TwoPoleHidden(TwoPole, frozen=True, tag="two-pole-hidden"):
    """The same, for a policy that sees positions only."""

    title: ClassVar = "Two poles, speeds hidden"
    goal: ClassVar = "balance two poles on one cart without being told how fast anything moves"
    hides_speeds: ClassVar = True
    learner_defaults: ClassVar[Defaults] = {
        "*": {"polish": 1},
        "cma": {"population": 12, "noise": 0.45, "units": 2, "patience": 50},
        "neat": _NEAT | {"recurrent": "on", "population": 64, "new_node": 0.1, "patience": 150},
        "esp": _ESP | {"noise": 0.35, "mutation": 0.9, "patience": 100},
        **{name: {"population": 64, "units": 3, "noise": 0.3} for name in ("es", "ga")},
    }
