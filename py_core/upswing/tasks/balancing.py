"""What the cart-poles share: poles that start near upright, and an end as soon as one tips."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from upswing.fuse import Array, Fields, clamp
from upswing.physics import cart, hand, poles
from upswing.physics.chain import Vectors
from upswing.physics.rk4 import rk4
from upswing.tasks import links
from upswing.tasks.task import Move, Results, Sketch, Task, Trial

TRACK = 2.4  # m, each way from the centre


class Rig(NamedTuple):
    """A cart-pole's numbers, in SI units."""

    max_force: float
    max_angle: float
    gravity: float
    cart_mass: float
    cart_friction: float
    pivot_friction: float
    half_lengths: tuple[float, ...]
    masses: tuple[float, ...]


class Balancing(Task, frozen=True):
    """The policy pushes the cart. The score is the number of steps survived."""

    balancing: ClassVar = True
    length: ClassVar[int]  # of a whole episode, in steps

    @property
    def rig(self) -> Rig:
        """The plant."""
        raise NotImplementedError

    @property
    def dt(self) -> float:
        return 0.02

    def plant(self) -> list[float]:
        rig = self.rig
        return [self.dt, *rig[:6], *rig.half_lengths, *rig.masses]

    def sketch(self) -> Sketch:
        return Sketch(
            "poles", tuple(2 * half for half in self.rig.half_lengths), self.rig.masses, TRACK
        )

    def state_names(self) -> list[str]:
        numbers = range(1, len(self.rig.masses) + 1)
        return ["x", "v", *(f"{name}{i}" for i in numbers for name in ("angle", "rate"))]

    def state_limits(self) -> list[float]:
        return [TRACK, 30, *[np.pi, 30] * len(self.rig.masses)]

    def commands(self) -> dict[str, str]:
        return {"force": "N"}

    def episode_steps(self, seconds: float) -> int:
        return self.length

    def measure(self, trial: Trial, tallies: Array) -> Results:
        steps, lost = tallies
        return {"mean_steps": float(steps.mean()), "survival": float(1 - lost.mean())}


class _Plant(NamedTuple):
    dt: Array
    max_force: Array
    max_angle: Array
    poles: poles.Poles


def _plant(plant: Fields) -> _Plant:
    dt, max_force, max_angle, gravity, cart_mass, cart_friction, pivot_friction, *sizes = plant
    halves = sizes[: len(sizes) // 2], sizes[len(sizes) // 2 :]
    frictions = cart_friction, pivot_friction
    return _Plant(dt, max_force, max_angle, poles.Poles(gravity, cart_mass, *frictions, *halves))


@dataclass(frozen=True)
class BalancingRules:
    """See `Rules`. The state is the physical one."""

    integrator: str  # "euler", or "rk4" in two halves
    actions: str  # "two", "three", "continuous", or "never-zero" for at least 1/256 of the most
    sees_speeds: bool
    books = 1
    tallies = 2

    def state_from(self, physical: Fields) -> Fields:
        return physical

    def physical(self, state: Fields) -> Fields:
        return state

    def observe(self, state: Fields) -> Fields:
        return state if self.sees_speeds else state[::2]

    def command(self, actions: Fields, plant: Fields) -> Fields:
        (action,), most = actions, _plant(plant).max_force
        if self.actions == "continuous":
            return [action * most]
        sign = np.where(action > 0, most, -most)
        if self.actions == "never-zero":
            return [sign * clamp(np.abs(action), 1 / 256, 1.0)]
        return [np.where(np.abs(action) < 1 / 3, 0.0, sign) if self.actions == "three" else sign]

    def advance(
        self, state: Fields, actions: Fields, plant: Fields, forces: Vectors = ()
    ) -> Fields:
        p, (force,) = _plant(plant), self.command(actions, plant)

        def slope(state: Fields, share: float) -> Fields:
            return poles.slope(p.poles, state, force, forces)

        if self.integrator == "euler":
            return [a + p.dt * k for a, k in zip(state, slope(state, 0), strict=True)]
        return rk4(slope, rk4(slope, state, 0.5 * p.dt), 0.5 * p.dt)

    def failed(self, state: Fields, plant: Fields) -> Array:
        safe = np.abs(state[0]) <= TRACK
        for angle in state[2::2]:
            safe = safe & (np.abs(angle) <= _plant(plant).max_angle)
        return ~safe

    def earn(self, books: Fields, move: Move, plant: Fields, shaping: Fields) -> Fields:
        return [books[0] + 1]

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        lost = self.failed(state, plant)
        return [tally[0] + 1, np.where(lost, np.ones_like(tally[0]), 0.0)], lost

    def picture(self, state: Fields, plant: Fields) -> Fields:
        tips, _ = poles.tips(_plant(plant).poles, state)
        return links.picture(state[0], tips, ~self.failed(state, plant))

    def steer(self, state: Fields, wish: Fields, plant: Fields) -> Fields:
        p = _plant(plant)
        force = poles.whole_mass(p.poles) * cart.steer(state[0], state[1], wish, p.dt)
        return [clamp(force / p.max_force, -1.0, 1.0)]

    def pull(self, state: Fields, plant: Fields, grip: Fields, target: Fields) -> Vectors:
        rig = _plant(plant).poles
        at_the_tip = [mass / 3 for mass in rig.masses]  # what a rod feels like, pushed at its end
        return hand.forces(at_the_tip, *poles.tips(rig, state), state[:2], grip, target)
