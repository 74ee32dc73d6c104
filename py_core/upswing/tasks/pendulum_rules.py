"""The traced side of every pendulum on a cart: what is seen, what moves, what pays, what counts.

The state is [x, v], the chain's pose and, under XPBD, the links' stretch.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from upswing.fuse import Array, Fields, clamp, total
from upswing.physics import cart, chain, hand, xpbd
from upswing.tasks import links
from upswing.tasks.links import UP, Tally
from upswing.tasks.scores import SCORES, Moment
from upswing.tasks.task import Move

LOOK_AHEAD = 0.15  # s: about the time that the cart takes to stop


class Plant(NamedTuple):
    """A plant table, unpacked. `SwingUp.plant` writes it in this order."""

    dt: Array
    hold_from: Array  # the step from which a trial must stay up
    max_acceleration: Array
    compliance: Array
    rail: cart.Rail
    chain: chain.Chain


@dataclass(frozen=True)
class PendulumRules:
    """See `Rules`. Each control step is `substeps` steps of the integrator."""

    links: int
    integrator: str
    substeps: int
    real_links: bool
    control: str
    sensors: str
    score: str
    end_stops: str

    @property
    def books(self) -> int:
        return SCORES[self.score][0]

    @property
    def tallies(self) -> int:
        return len(Tally._fields)

    def unpack(self, plant: Fields) -> Plant:
        dt, hold_from, max_acceleration, compliance, half_length, max_speed = plant[:6]
        arms = links.unpack(plant[6:], self.real_links)
        rail = cart.Rail(half_length, max_speed)
        return Plant(dt, hold_from, max_acceleration, compliance, rail, arms)

    def pose(self, state: Fields) -> Fields:
        return state[2 : 2 + 3 * self.links]

    def shape(self, state: Fields, plant: Fields) -> chain.Chain:
        """The chain with the lengths that its links have now."""
        arms = self.unpack(plant).chain
        if extras := state[2 + 3 * self.links :: 2]:
            return arms._replace(lengths=[a + b for a, b in zip(arms.lengths, extras, strict=True)])
        return arms

    def state_from(self, physical: Fields) -> Fields:
        stretch = [np.zeros_like(physical[0])] * 2 * self.links * (self.integrator == "xpbd")
        return [*physical[:2], *chain.pose_from(physical[2::2], physical[3::2]), *stretch]

    def physical(self, state: Fields) -> Fields:
        return [*state[:2], *links.angles_and_rates(self.pose(state))]

    def picture(self, state: Fields, plant: Fields) -> Fields:
        points = chain.positions(self.shape(state, plant), self.pose(state), state[0])
        return links.picture(state[0], points, self.height(state, plant) > UP)

    def observe(self, state: Fields) -> Fields:
        pose = self.pose(state)
        if self.sensors == "full":
            return [*state[:2], *links.observe(pose)]
        if self.sensors == "end-stops":
            seen, ahead = links.observe(pose), state[0] + LOOK_AHEAD * state[1]
            odd, near = 4 * self.links - 1, (ahead * ahead) ** 2
            return [*state[:2], *seen[:odd], near * ahead, *seen[odd:], near]
        if self.sensors == "angles":
            return [state[0], *links.angles_and_rates(pose)]
        own = state[:1] if self.control == "speed" else state[:2]
        return [*own, *pose[::3], *pose[2::3], *pose[1::3], *(cos for _, cos in links.bends(pose))]

    def command(self, actions: Fields, plant: Fields) -> Fields:
        p = self.unpack(plant)
        return [actions[0] * (p.rail.max_speed if self.control == "speed" else p.max_acceleration)]

    def steer(self, state: Fields, wish: Fields, plant: Fields) -> Fields:
        p = self.unpack(plant)
        wanted = cart.steer(state[0], state[1], wish, p.dt)
        if self.control == "speed":
            return [clamp((state[1] + wanted * p.dt) / p.rail.max_speed, -1.0, 1.0)]
        return [clamp(wanted / p.max_acceleration, -1.0, 1.0)]

    def pull(self, state: Fields, plant: Fields, grip: Fields, target: Fields) -> chain.Vectors:
        arms, pose = self.shape(state, plant), self.pose(state)
        motion = chain.positions(arms, pose, state[0]), chain.velocities(arms, pose, state[1])
        return hand.forces(arms.masses, *motion, state[:2], grip, target)

    def advance(
        self, state: Fields, actions: Fields, plant: Fields, forces: chain.Vectors = ()
    ) -> Fields:
        (x, speed), pose, p = state[:2], self.pose(state), self.unpack(plant)
        (command,) = self.command(actions, plant)
        if self.control == "speed":
            command = clamp((command - speed) / p.dt, -p.max_acceleration, p.max_acceleration)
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
        return links.height(self.shape(state, plant).lengths, full, self.pose(state))

    def touching(self, state: Fields, plant: Fields) -> Array:
        """Whether the cart is on an end stop."""
        return np.abs(state[0]) >= self.unpack(plant).rail.half_length

    def failed(self, state: Fields, plant: Fields) -> Array:
        return self.touching(state, plant) if self.end_stops == "fail" else state[0] > np.inf

    def earn(self, books: Fields, move: Move, plant: Fields, shaping: Fields) -> Fields:
        p, state = self.unpack(plant), move.state
        height, pose = self.height(state, plant), self.pose(state)
        moved, rail = state[0] - move.before[0], p.rail.half_length
        change, upright = move.changes[0], links.upright(pose)
        now = Moment(p.dt, height, pose[2::3], state[0], moved, rail, change, upright)
        return SCORES[self.score][1](books, now, shaping)

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        up, lost = self.height(state, plant) > UP, self.touching(state, plant)
        hold_from = self.unpack(plant).hold_from
        return Tally(*tally).updated(up, lost, state[1] - before[1], np.abs(state[0]), hold_from)
