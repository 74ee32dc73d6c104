"""Three links on the same cart, which may push harder."""

from typing import ClassVar

from upswing.tasks.pendulum import MaxAcceleration, Pendulum
from upswing.tasks.swing_up import Length, Mass
from upswing.tasks.task import Defaults

_WIDER = {"population": 256, "units": 16, "episode_seconds": 8, "noise": 0.06}


class Triple(Pendulum, frozen=True, tag="triple"):
    """Three 1 m links, with 2 kg at each joint and 1 kg at the tip."""

    title: ClassVar = "Triple pendulum"
    enough: ClassVar = 0.9
    least_tilt: ClassVar = 0.015
    coarse_search: ClassVar = 4
    learner_defaults: ClassVar[Defaults] = {
        "es": _WIDER | {"learning_rate": 0.03, "patience": 1000},
        "ga": _WIDER | {"patience": 1000},
    }

    lengths: tuple[Length, Length, Length] = (1.0, 1.0, 1.0)
    masses: tuple[Mass, Mass, Mass] = (2.0, 2.0, 1.0)
    max_acceleration: MaxAcceleration = 50.0
