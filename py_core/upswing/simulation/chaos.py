"""Many free pendulums that start almost alike, and measurements of how they part.

Everything is float64 and made of exact operations, so the same settings give the same motion on
every host. The step depends on the plant alone, never on how fast the host is.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

import numpy as np

from upswing.fuse import Array, Call, Fields, Step, Work
from upswing.physics import chain, xpbd
from upswing.settings import Settings, about
from upswing.simulation.agent import shared
from upswing.tasks.pendulum import Compliance
from upswing.tasks.swing_up import Drag, Gravity, Length, Mass

Count = Annotated[int, about("How many pendulums there are.", 1, 250_000)]
_Angle = Annotated[float, about("Each link's starting angle from upright.", -360, 360, "°")]

ARMS_UP_TO = 12  # pendulums; of a larger crowd, only the tips are drawn
_WATCHED = 13  # pendulums whose energy is followed
_NUDGE = 1e-8
_LONGEST_CALL = 5000  # steps, so that a violent plant does not hold up a host's other work


class Chaos(Settings, frozen=True):
    """A list that is shorter than the links repeats its last value."""

    count: Count = 3
    spread: Annotated[
        float, about("The difference in starting angle between neighbours.", 1e-12, 10, "°")
    ] = 1e-6
    links: Annotated[int, about("Links in each pendulum. One alone is not chaotic.", 1, 5)] = 2
    angles: tuple[_Angle, ...] = (65.0, 25.0)
    lengths: tuple[Length, ...] = (1.0,)
    masses: tuple[Mass, ...] = (2.0, 1.0)
    gravity: Gravity = 9.81
    drag: Drag = 0.0
    integrator: Annotated[
        Literal["rk4", "xpbd"], about("RK4 keeps energy well. XPBD, as games use, loses it.")
    ] = "rk4"
    substeps: Annotated[int, about("XPBD's steps in each sixtieth of a second.", 1, 256)] = 8
    compliance: Compliance = 0.0

    def each(self, values: tuple[float, ...]) -> list[float]:
        """Return one value a link."""
        return [values[min(i, len(values) - 1)] for i in range(self.links)]

    @property
    def height_energy(self) -> float:
        """The energy (J) that lifts it from hanging to upright."""
        return chain.height_energy(self.gravity, self.each(self.lengths), self.each(self.masses))

    @property
    def rate(self) -> int:
        """Steps in a simulated second."""
        if self.integrator == "xpbd":
            return 60 * self.substeps
        violence = chain.violence(self.gravity, self.each(self.lengths), self.each(self.masses))
        return 120 * max(1, math.ceil(violence * max(self.links - 1, 1)))

    @property
    def shown(self) -> int:
        """How many fields at the head of the state are for drawing: x and y of the last masses."""
        return 2 * self.links if self.count <= ARMS_UP_TO else 2

    def plant(self) -> Array:
        """Return the numbers that the step reads."""
        sizes = [*self.each(self.lengths), *self.each(self.masses)]
        return shared([1 / self.rate, self.compliance, self.gravity, self.drag, *sizes])

    def call(self, state: Array, steps: int) -> Call:
        """Ask for a state, (fields, 1, pendulums), to be advanced."""
        return Call(_Free(self.integrator, self.shown).step, steps, state, (self.plant(),))

    def start(self, which: Array) -> Array:
        """Return the first state of these pendulums. Pendulum k is turned by k spreads."""
        links = _chain(self.plant()[:, 0])
        angles = [(a + self.spread * which) * (math.pi / 180) for a in self.each(self.angles)]
        still = np.zeros(len(which))
        state = chain.pose_from(angles, [still] * self.links)
        if self.integrator == "xpbd":
            state = xpbd.particles_from(links, state, [still] * 2 * self.links)
        return np.array(_Free(self.integrator, self.shown).dressed(links, state))[:, None]

    def energy(self, state: Array) -> Array:
        """Return each pendulum's energy (J)."""
        links, fields = _chain(self.plant()[:, 0]), list(state[self.shown :, 0])
        if self.integrator == "xpbd":
            return xpbd.energy(links, self.compliance, fields)
        return chain.energy(links, fields)


class Watch:
    """Runs a few of the pendulums again, bit for bit, and measures them every quarter second.

    The Lyapunov exponent is by Benettin's method: a shadow of the first pendulum is drawn back to a
    tiny distance each time, and the logarithms of how far it had strayed are averaged.
    """

    def __init__(self, chaos: Chaos) -> None:
        self._chaos = chaos
        sample = np.arange(_WATCHED) * (chaos.count - 1) // (_WATCHED - 1)
        self._state = chaos.start(np.array([0, 1, 0, *sample]))
        self._state[:, :, 2:3] = chaos.start(np.array([math.degrees(_NUDGE) / chaos.spread]))
        self._first_energy = chaos.energy(self._state)[3:]
        self._growth = self.seconds = 0.0
        self._draw_back()

    def advance(self) -> Work[None]:
        """Go on by a quarter second."""
        for left in range(self._chaos.rate // 4, 0, -_LONGEST_CALL):
            result = yield self._chaos.call(self._state, min(left, _LONGEST_CALL))
            self._state = np.array(result.state)
        self._growth += self._draw_back()
        self.seconds += 0.25

    @property
    def separation(self) -> float:
        """The distance (m) between the first two tips."""
        tips = self._state[self._chaos.shown - 2 : self._chaos.shown, 0]
        return math.dist(tips[:, 0], tips[:, 1])

    @property
    def lyapunov(self) -> float:
        """The estimate so far (1/s)."""
        return self._growth / (self.seconds or 1)

    def energy(self) -> tuple[float, float]:
        """Return the first energy above hanging, and the largest change, of the watched pendulums.

        Both are shares of the difference between hanging and upright.
        """
        scale = self._chaos.height_energy or 1
        changes = self._chaos.energy(self._state)[3:] - self._first_energy
        worst = np.abs(changes).argmax()
        return float(self._first_energy[worst] / scale + 0.5), float(changes[worst] / scale)

    def _draw_back(self) -> float:
        state = self._state[self._chaos.shown :, 0]
        gap = state[:, 2] - state[:, 0]
        distance = math.hypot(*gap) or _NUDGE
        state[:, 2] = state[:, 0] + gap * (_NUDGE / distance)
        return math.log(distance / _NUDGE)


def _chain(plant: Fields | Array) -> chain.Chain:
    _, _, gravity, drag, *sizes = plant
    return chain.Chain(gravity, drag, sizes[: len(sizes) // 2], sizes[len(sizes) // 2 :])


@cache
@dataclass(frozen=True)
class _Free:
    """Carries [what is drawn, the integrator's state]."""

    integrator: str
    shown: int

    def dressed(self, links: chain.Chain, state: Fields) -> Fields:
        if self.integrator == "xpbd":
            points: chain.Vectors = list(zip(state[::4], state[1::4], strict=True))
        else:
            points = chain.positions(links, state, np.zeros_like(state[0]))
        return [*[value for point in points for value in point][-self.shown :], *state]

    def step(self, carried: Fields, plant: Fields) -> Step:
        (dt, compliance), links, state = plant[:2], _chain(plant), carried[self.shown :]
        still = np.zeros_like(dt)
        if self.integrator == "xpbd":
            return Step(self.dressed(links, xpbd.step(links, compliance, state, still, dt)))
        return Step(self.dressed(links, chain.step(links, state, still, still, dt)))
