"""What a real rig does to a controller: noise, encoders, lag, delay, and parts off their size.

The noise is made inside the step, by a small generator that the start seeds. So an episode is still
a function of its start, and replays exactly; and an export, which only observes, has none of it.
"""

import math
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from upswing.fuse import Array, Fields, clamp, cut, total
from upswing.physics.chain import Vectors
from upswing.settings import about
from upswing.tasks.task import Move, Rules, Task

_LONGEST_DELAY = 8
_CYCLE = 65536  # so that float32 holds every product exactly


class Flawed(Task, frozen=True, kw_only=True):
    """The flaws that a task may have. Judging has them too."""

    rod_density: Annotated[
        float, about("The links' own mass, spread evenly along them.", 0, 10, "kg/m")
    ] = 0.0
    joint_friction: Annotated[
        float, about("Viscous friction in each joint.", 0, 1, "N·m s/rad")
    ] = 0.0
    sensor_noise: Annotated[
        float, about("Noise on each angle, and in metres on the cart's place.", 0, 0.2, "rad")
    ] = 0.0
    rate_noise: Annotated[
        float, about("Noise on each rate, and in m/s on the cart's speed.", 0, 2, "rad/s")
    ] = 0.0
    encoder_steps: Annotated[
        int, about("Steps in a turn of each joint's encoder. 0 is exact.", 0, 1_000_000)
    ] = 0
    actuator_noise: Annotated[
        float, about("Noise on the action, as a share of the most.", 0, 1)
    ] = 0.0
    actuator_lag: Annotated[
        float, about("The time constant with which it is followed.", 0, 0.5, "s")
    ] = 0.0
    delay: Annotated[
        int, about("Control steps before an action takes effect.", 0, _LONGEST_DELAY)
    ] = 0
    model_error: Annotated[
        float, about("How far each episode's masses and lengths may be off.", 0, 0.5)
    ] = 0.0

    @property
    def flaws(self) -> list[float]:
        """The numbers that `FlawedRules` reads, or none if the rig is perfect."""
        if not any(getattr(self, name) for name in FLAWS):
            return []
        follows = self.dt / (self.dt + self.actuator_lag)
        notch = 2 * math.pi / self.encoder_steps if self.encoder_steps else 0.0
        noises = self.sensor_noise, self.rate_noise, self.actuator_noise
        return list(_Flaws(*noises, follows, self.delay, self.model_error, notch, notch / self.dt))  # type: ignore[arg-type]


FLAWS = Flawed.__struct_fields__[2:]
"""Those of the sensors and the motor. The first two are the chain's own."""


class _Flaws(NamedTuple):
    place_noise: Array
    speed_noise: Array
    action_noise: Array
    follows: Array  # the share of the way to a new action that a step goes
    delay: Array
    error: Array
    notch: Array  # an encoder's step
    speed_notch: Array  # and so the step of a rate that is worked out from it


class _Parts(NamedTuple):
    seed: Array
    applied: Array
    queue: Fields  # the actions before this one, newest first
    errors: Fields  # of each length and mass, within ±1
    seen: Fields  # the state as the sensors tell it
    true: Fields


@dataclass(frozen=True)
class FlawedRules:
    """Wraps a chain's rules, whose plant ends in its lengths and masses. See `Rules`."""

    ideal: Rules
    links: int

    @property
    def books(self) -> int:
        return self.ideal.books

    @property
    def tallies(self) -> int:
        return self.ideal.tallies

    def state_from(self, physical: Fields) -> Fields:
        mixed = total(x * (97.3 + 13.7 * i) for i, x in enumerate(physical))
        seed = np.floor((mixed - np.floor(mixed)) * _CYCLE) * (1 / _CYCLE)
        errors = [2 * (seed := _next(_next(seed))) - 1 for _ in range(2 * self.links)]
        state, idle = self.ideal.state_from(physical), np.zeros_like(seed)
        return [seed, *[idle] * (1 + _LONGEST_DELAY), *errors, *state, *state]

    def physical(self, state: Fields) -> Fields:
        return self.ideal.physical(self._parts(state).true)

    def observe(self, state: Fields) -> Fields:
        return self.ideal.observe(self._parts(state).seen)

    def command(self, actions: Fields, plant: Fields) -> Fields:
        return self.ideal.command(actions, plant[len(_Flaws._fields) :])

    def advance(
        self, state: Fields, actions: Fields, plant: Fields, forces: Vectors = ()
    ) -> Fields:
        flaws, old = _Flaws(*plant[: len(_Flaws._fields)]), self._parts(state)
        seed, (due,) = old.seed, actions

        def noise(size: Array) -> Array:
            """Three uniform draws, whose sum is nearly Gaussian, with `size` as its deviation."""
            nonlocal seed
            value: Array = (total([seed := _next(seed) for _ in range(3)]) - 1.5) * (2 * size)
            return value

        for age, earlier in enumerate(old.queue, 1):
            due = np.where(flaws.delay == age, earlier, due)
        applied = old.applied + flaws.follows * (due - old.applied)
        jittered = clamp(applied + noise(flaws.action_noise), -1.0, 1.0)
        true = self.ideal.advance(old.true, [jittered], self._plant(state, plant), forces)

        told = list(self.ideal.physical(true))
        first = len(told) - 2 * self.links
        for at, notch in ((first, flaws.notch), (first + 1, flaws.speed_notch)):
            told[at::2] = _encoded(told[at::2], notch)
        sizes = flaws.place_noise, flaws.speed_noise
        seen = self.ideal.state_from([x + noise(sizes[i % 2]) for i, x in enumerate(told)])
        return [seed, applied, *actions, *old.queue[:-1], *old.errors, *seen, *true]

    def failed(self, state: Fields, plant: Fields) -> Array:
        return self.ideal.failed(self._parts(state).true, self._plant(state, plant))

    def earn(self, books: Fields, move: Move, plant: Fields, shaping: Fields) -> Fields:
        true = move._replace(
            before=self._parts(move.before).true, state=self._parts(move.state).true
        )
        return self.ideal.earn(books, true, self._plant(move.state, plant), shaping)

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        states = self._parts(before).true, self._parts(state).true
        return self.ideal.tally(tally, *states, self._plant(state, plant))

    def picture(self, state: Fields, plant: Fields) -> Fields:
        return self.ideal.picture(self._parts(state).true, self._plant(state, plant))

    def steer(self, state: Fields, wish: Fields, plant: Fields) -> Fields:
        return self.ideal.steer(self._parts(state).true, wish, self._plant(state, plant))

    def pull(self, state: Fields, plant: Fields, grip: Fields, target: Fields) -> Vectors:
        return self.ideal.pull(self._parts(state).true, self._plant(state, plant), grip, target)

    def _parts(self, state: Fields) -> _Parts:
        (seed, applied), queue, errors, both = cut(state, 2, _LONGEST_DELAY, 2 * self.links)
        return _Parts(seed, applied, queue, errors, *cut(both, len(both) // 2))

    def _plant(self, state: Fields, plant: Fields) -> Fields:
        """Return the plant that this episode really has."""
        own = len(_Flaws._fields)
        flaws, rest, sizes = cut(plant, own, len(plant) - own - 2 * self.links)
        pairs = zip(sizes, self._parts(state).errors, strict=True)
        return [*rest, *(size * (1 + _Flaws(*flaws).error * error) for size, error in pairs)]


def _next(seed: Array) -> Array:
    """A linear congruential generator of full period, on fractions."""
    mixed = seed * 181 + 13849 / _CYCLE
    fraction: Array = mixed - np.floor(mixed)
    return fraction


def _encoded(values: Fields, notch: Array) -> Fields:
    """Round each joint's own turn to a notch, and add them up again."""
    read: list[Array] = []
    for i, value in enumerate(values):
        own = value - values[i - 1] if i else value
        rounded = notch * np.floor(own / np.where(notch > 0, notch, 1.0) + 0.5)
        read.append(np.where(notch > 0, read[-1] + rounded if i else rounded, value))
    return read
