"""Three links on the same cart, which may push harder."""

from typing import ClassVar

from numpy.random import Generator

from upswing.fuse import Array
from upswing.tasks.pendulum import MaxAcceleration, Pendulum
from upswing.tasks.scores import Shaping
from upswing.tasks.swing_up import Length, Mass
from upswing.tasks.task import Defaults, Input

_SEARCH = {"population": 256, "episode_seconds": 8, "noise": 0.06, "patience": 1000}


class Triple(Pendulum, frozen=True, tag="triple"):
    """Three 1 m links, with 2 kg at each joint and 1 kg at the tip."""

    title: ClassVar = "Triple pendulum"
    goal: ClassVar = "swing up three links by moving only the cart, in a minute or two"
    enough: ClassVar = 0.9
    least_tilt: ClassVar = 0.015
    coarse_search: ClassVar = 4
    cart_emphasis: ClassVar = 1.3
    learner_defaults: ClassVar[Defaults] = {
        # Nine in ten of a good policy's failures are at an end stop, unless it can see one coming.
        "*": {"sensors": "end-stops"},
        "es": _SEARCH | {"learning_rate": 0.03, "cooling": 0.3, "polish": 3000},
        "ga": _SEARCH,
    }

    lengths: tuple[Length, Length, Length] = (1.0, 1.0, 1.0)
    masses: tuple[Mass, Mass, Mass] = (2.0, 2.0, 1.0)
    max_acceleration: MaxAcceleration = 50.0

    def inputs(self) -> list[Input]:
        """Balancing three links takes a far stiffer answer to a bend."""
        return [
            each._replace(
                scale=each.scale * (2.5 if "sin(" in each.name else 1 if each.odd else 1.5)
            )
            for each in super().inputs()
        ]

    def shaping(self, progress: float) -> list[float]:
        """It must keep to the centre from the first, or it learns a balance that drifts away."""
        k, per_area = Shaping(*super().shaping(progress)), 6.25 / (self.rail * self.rail)
        return list(k._replace(alive=0.15, centring=per_area, travel=2 * k.travel))

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        """Some starts stay near upright until it is solved, or it forgets how to hold."""
        return super().training_starts(rng, count, progress if progress >= 1 else 0.6 * progress)
