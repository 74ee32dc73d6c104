"""The main task: swing up a double pendulum on a cart, hold it, and get it back up."""

from typing import ClassVar

from upswing.tasks.pendulum import Pendulum
from upswing.tasks.swing_up import Length, Mass


class Double(Pendulum, frozen=True, tag="double"):
    """Two 1 m links, with 2 kg at the elbow and 1 kg at the tip."""

    title: ClassVar = "Double pendulum"

    lengths: tuple[Length, Length] = (1.0, 1.0)
    masses: tuple[Mass, Mass] = (2.0, 1.0)
