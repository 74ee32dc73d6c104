"""The warm-up: one link on the same cart."""

from typing import ClassVar

from upswing.tasks.pendulum import Pendulum
from upswing.tasks.swing_up import Length, Mass


class Single(Pendulum, frozen=True, tag="single"):
    """One 1 m link, with 1 kg at the tip."""

    title: ClassVar = "Single pendulum"
    # One link is so easy to hold that, without this, the search settles for never leaving hanging.
    cart_emphasis: ClassVar = 3.0
    learner_defaults: ClassVar = {"es": {"units": 6}, "ga": {"units": 6}}

    lengths: tuple[Length] = (1.0,)
    masses: tuple[Mass] = (1.0,)
