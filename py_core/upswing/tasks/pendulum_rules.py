"""The traced side of every pendulum on a cart: what is seen, what moves, what pays, what counts.

The state is [x, v], the chain's pose and, under XPBD, the links' stretch.
"""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from upswing.fuse import Array, Fields, arctan2, clamp, total
from upswing.physics import cart, chain, xpbd

N = TypeVar("N", float, Array)

UP = 0.95  # the tip's height over the rail, as a share of its full height


class Plant(NamedTuple):
    """A plant table, unpacked. `Pendulum.plant` writes it in this order."""

    dt: Array
    hold_from: Array  # the step from which a trial must stay up
    max_acceleration: Array
    compliance: Array
    rail: cart.Rail
    chain: chain.Chain


class Shaping(NamedTuple, Generic[N]):
    """The weights in the reward."""

    alive: N
    height: N
    sharpness: N
    spin: N
    centring: N
    travel: N
    smoothness: N


class Tally(NamedTuple):
    """What a trial records about each episode."""

    steps: Array
    last_down: Array  # the last step that ended not up; infinite after an end stop
    effort: Array  # the cart's squared change of speed, summed over the hold
    offset: Array  # its greatest distance from the centre during the hold


@dataclass(frozen=True)
class PendulumRules:
    """See `Rules`. Each control step is `substeps` steps of the integrator."""

    links: int
    integrator: str
    substeps: int

    @property
    def tallies(self) -> int:
        return len(Tally._fields)

    def unpack(self, plant: Fields) -> Plant:
        dt, hold_from, max_acceleration, compliance, half_length, max_speed = plant[:6]
        gravity, drag, *sizes = plant[6:]
        links = chain.Chain(gravity, drag, sizes[: self.links], sizes[self.links :])
        rail = cart.Rail(half_length, max_speed)
        return Plant(dt, hold_from, max_acceleration, compliance, rail, links)

    def pose(self, state: Fields) -> Fields:
        return state[2 : 2 + 3 * self.links]

    def shape(self, state: Fields, plant: Fields) -> chain.Chain:
        """The chain with the lengths that its links have now."""
        links = self.unpack(plant).chain
        if extras := state[2 + 3 * self.links :: 2]:
            return links._replace(
                lengths=[a + b for a, b in zip(links.lengths, extras, strict=True)]
            )
        return links

    def state_from(self, physical: Fields) -> Fields:
        stretch = [np.zeros_like(physical[0])] * 2 * self.links * (self.integrator == "xpbd")
        return [*physical[:2], *chain.pose_from(physical[2::2], physical[3::2]), *stretch]

    def physical(self, state: Fields) -> Fields:
        pose = self.pose(state)
        links = zip(pose[::3], pose[1::3], pose[2::3], strict=True)
        return [*state[:2], *(f for sin, cos, rate in links for f in (arctan2(sin, cos), rate))]

    def picture(self, state: Fields, plant: Fields) -> Fields:
        """What is drawn: the cart's x, each mass's x and height, and 1 if it is up."""
        points = chain.positions(self.shape(state, plant), self.pose(state), state[0])
        up = np.where(self.height(state, plant) > UP, np.ones_like(state[0]), 0.0)
        return [state[0], *(value for point in points for value in point), up]

    def observe(self, state: Fields) -> Fields:
        (x, v), pose = state[:2], self.pose(state)
        sines, cosines, rates = pose[::3], pose[1::3], pose[2::3]
        bends = [chain.bend(pose, i, i + 1) for i in range(self.links - 1)]
        odd = [x, v, *sines, *rates, *(sin for sin, _ in bends)]
        odd += [rate * cos for rate, cos in zip(rates, cosines, strict=True)]
        # The even inputs vanish when upright and still, and the energy is a sum of them.
        even = [1 - cos for cos in (*cosines, *(cos for _, cos in bends))]
        even += [rate * rate for rate in rates]
        even += [rates[i] * rates[i + 1] * cos for i, (_, cos) in enumerate(bends)]
        return [*odd, *even]

    def command(self, actions: Fields, plant: Fields) -> Fields:
        return [actions[0] * self.unpack(plant).max_acceleration]

    def steer(self, state: Fields, wish: Fields, plant: Fields) -> Array:
        """The action that follows a person's wish, within the same limits as a network's."""
        p = self.unpack(plant)
        return clamp(cart.steer(state[0], state[1], wish, p.dt) / p.max_acceleration, -1.0, 1.0)

    def advance(
        self, state: Fields, actions: Fields, plant: Fields, forces: chain.Vectors = ()
    ) -> Fields:
        (x, speed), pose, p = state[:2], self.pose(state), self.unpack(plant)
        (command,) = self.command(actions, plant)
        x, new_speed, acceleration = cart.step(p.rail, x, speed, command, p.dt)
        dt = p.dt / self.substeps
        speeds = [speed, *(speed + acceleration * (i * dt) for i in range(1, self.substeps))]
        if self.integrator == "rk4":
            for speed in speeds:
                pose = chain.step(p.chain, pose, speed, acceleration, dt, forces)
            return [x, new_speed, *pose]
        particles = xpbd.particles_from(p.chain, pose, state[2 + len(pose) :])
        for speed in speeds:
            push = acceleration + p.chain.drag * speed
            particles = xpbd.step(p.chain, p.compliance, particles, push, dt, forces)
        pose, stretch = xpbd.pose_from(p.chain, particles)
        return [x, new_speed, *pose, *stretch]

    def height(self, state: Fields, plant: Fields) -> Array:
        """The tip's height over the rail as a share of its full height."""
        full = total(self.unpack(plant).chain.lengths)
        links = zip(self.shape(state, plant).lengths, self.pose(state)[1::3], strict=True)
        return total(length / full * cos for length, cos in links)

    def failed(self, state: Fields, plant: Fields) -> Array:
        return np.abs(state[0]) >= self.unpack(plant).rail.half_length

    def reward(self, state: Fields, changes: Fields, plant: Fields, shaping: Fields) -> Array:
        """A gentle slope toward height, and a sharp peak for being upright and still."""
        k = Shaping(*shaping)
        drop = 0.5 - 0.5 * self.height(state, plant)
        spin = total(rate * rate for rate in self.pose(state)[2::3])
        away = state[0] * state[0]
        peak = 1 / (1 + k.sharpness * drop + k.spin * spin + k.centring * away)
        cost = 1 + k.travel * away + k.smoothness * (changes[0] * changes[0])
        earned: Array = (k.height * (1 - drop) + peak) / cost
        return k.alive + earned

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        old, hold_from = Tally(*tally), self.unpack(plant).hold_from
        steps, height = old.steps + 1, self.height(state, plant)
        last_down = np.where(height > UP, old.last_down, steps)
        last_down = np.where(self.failed(state, plant), np.inf, last_down)
        holding = steps > hold_from
        effort = old.effort + np.where(holding, (state[1] - before[1]) ** 2, 0.0)
        offset = np.where(holding & (old.offset < np.abs(state[0])), np.abs(state[0]), old.offset)
        return Tally(steps, last_down, effort, offset), last_down >= hold_from
