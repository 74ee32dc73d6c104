"""A figure that swings down an endless street on webs: its settings, starts and results."""

import math
from typing import Annotated, ClassVar

import numpy as np
from numpy.random import Generator

from upswing.fuse import Array
from upswing.physics import figure, street
from upswing.settings import about
from upswing.tasks.swing_up import Gravity
from upswing.tasks.swinger_rules import ARMS, SwingerRules
from upswing.tasks.task import Defaults, Input, Results, Sketch, Task, Trial, spread

_STEPS = 600
_SOLVED, _CONFIRMED, _FAR = 1200, 1240, 2000  # m
_STREETS = {"validation": 32, "confirmation": 256, "test": 512}
_PARTS = ("left", "right", "hips", "feet")
_TORSO = math.sqrt(0.6**2 - 0.225**2)
_POSE = ((0, _TORSO, -0.225), (0, _TORSO, 0.225), (0, 0, 0), (0, -0.85, 0))
_EVOLVED = {"population": 128, "units": 16, "episodes": 2, "episode_seconds": 30}


class Swinger(Task, frozen=True, tag="swinger"):
    """The policy aims and fires a web from each arm, ten times a second."""

    title: ClassVar = "Web swinger"
    goal: ClassVar = "swing down a street on webs, as far as it can in a minute"
    wording: ClassVar = {
        "mean_distance": ("Distance", "{:,.0f} m", "in a minute, on average; 1,200 m solves it"),
        "survival": ("Survival", "{:.1%}", "of streets end with it still swinging"),
        "airborne": ("Airborne", "{:.1%}", "of the time, no web is attached"),
    }
    default_learner: ClassVar = "ppo"
    learner_defaults: ClassVar[Defaults] = {
        "*": {"polish": 500},
        "es": _EVOLVED,
        "ga": _EVOLVED,
        "cma": _EVOLVED | {"population": 64, "units": 8},
        "esp": {"part": "neuron", "subpopulations": 8, "episodes": 2, "episode_seconds": 30},
        "ppo": {
            "episode_seconds": 60,
            "copies": 128,
            "batch_steps": 32,
            "minibatch": 512,
            "epochs": 1,
            "discount": 0.985,
            "gae_lambda": 0.82,
            "action_noise": 0.27,
            "entropy": 0.004,
            "learning_rate": 0.0022,
            "polish": 7000,
            "patience": 0,
        },
    }

    gravity: Gravity = 9.81
    drag_area: Annotated[float, about("The figure's drag area.", 0, 2, "m²")] = 0.25
    wall_friction: Annotated[float, about("The walls' coefficient of friction.", 0, 2)] = 0.6
    winch_force: Annotated[float, about("The hardest pull of each arm.", 0, 10_000, "N")] = 2500.0
    winch_power: Annotated[float, about("The power of both together.", 1, 50_000, "W")] = 12_000.0
    web_range: Annotated[float, about("How far a web can be fired.", 10, 200, "m")] = 80.0
    refire: Annotated[float, about("The wait after letting a web go.", 0, 10, "s")] = 2.5
    retry: Annotated[float, about("The wait after a miss.", 0, 10, "s")] = 0.4

    @property
    def dt(self) -> float:
        return 0.1

    def rules(self, searching: bool = False) -> SwingerRules:
        return SwingerRules()

    def plant(self) -> list[float]:
        world = [self.gravity, 0.6 * self.drag_area, self.wall_friction, self.winch_force]
        return [self.dt, self.web_range, self.refire, self.retry, *world, self.winch_power]

    def sketch(self) -> Sketch:
        return Sketch("street", (), (), 0.0, 3.0)

    def state_names(self) -> list[str]:
        body = [f"{part}_{v}{axis}" for v in ("", "v") for part in _PARTS for axis in "xyz"]
        webs = ("web_x", "web_y", "web_z", "web_length", "throttle", "wait")
        return ["street", *body, *(f"{arm}_{name}" for arm in ARMS for name in webs)]

    def state_limits(self) -> list[float]:
        place = [1e6, 1000, 1000]
        return [street.STREETS, *place * 4, *[200] * 12, *[*place, 1000, 1, 10] * 2]

    def commands(self) -> dict[str, str]:
        return {f"{arm}_{name}": "" for arm in ARMS for name in ("azimuth", "elevation", "trigger")}

    def inputs(self) -> list[Input]:
        scales = {
            "across": 1 / 8,
            "height": 1 / 40,
            "speed x": 1 / 25,
            "speed y": 0.1,
            "speed z": 0.1,
        }
        for arm in ("L", "R"):
            offsets = {f"{arm} web {axis}": 1 / 20 for axis in "xyz"}
            scales |= {f"{arm} attached": 1, **offsets, f"{arm} wait": 0.5}
        scales |= {f"{arm} roof {far} m": 1 / 40 for far in (20, 45) for arm in "LR"} | {
            "in lot": 1
        }
        return [Input(name, scale, odd=False) for name, scale in scales.items()]

    def home(self) -> list[float]:
        return list(self._starts(np.array([[2027.0], [32], [0]]))[:, 0].tolist())

    def episode_steps(self, seconds: float) -> int:
        return min(super().episode_steps(seconds), _STEPS)

    def usual_steps(self) -> int:
        return _STEPS

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        numbers = np.floor(rng.random(count) * street.STREETS)
        return self._starts(np.array([numbers, 32 + spread(rng, 4, count), spread(rng, 2, count)]))

    def trial(self, rng: Generator, purpose: str) -> Trial:
        return Trial(self.training_starts(rng, _STREETS[purpose], 0), _STEPS)

    def measure(self, trial: Trial, tallies: Array) -> Results:
        steps, distance, free, lost = tallies
        return {
            "mean_distance": float(distance.mean()),
            "survival": float(1 - lost.mean()),
            "airborne": float(free.sum() / steps.sum()),
        }

    def shares(self, results: Results) -> dict[str, float]:
        return {"distance ÷ 2 km": self.merit(results), "survival": results["survival"] or 0}

    def progress(self, results: Results) -> float:
        return min(max((results["mean_distance"] or 0) / _SOLVED, 0), 1)

    def merit(self, results: Results) -> float:
        return (results["mean_distance"] or 0) / _FAR

    def solved(self, results: Results) -> bool:
        return (results["mean_distance"] or 0) >= _SOLVED

    def confirmed(self, results: Results) -> bool:
        return (results["mean_distance"] or 0) >= _CONFIRMED

    def _starts(self, choices: Array) -> Array:
        """Stand it upright in the air at 10 m/s, given [street, height, place across]."""
        starts = np.zeros((len(self.state_names()), choices.shape[1]))
        starts[0], starts[1:13] = choices[0], np.ravel(_POSE)[:, None]
        starts[2:13:3] += choices[1]
        starts[3:13:3] += choices[2]
        starts[13 : 13 + 3 * len(figure.MASSES) : 3] = 10
        return starts
