"""A double pendulum on a fixed pivot, with a motor on the inner joint, after MLPro's."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, NamedTuple

import numpy as np

from upswing.errors import UpswingError
from upswing.fuse import Array, Fields, clamp, total
from upswing.physics import chain, hand
from upswing.settings import about
from upswing.tasks import links, scores
from upswing.tasks.links import UP, Tally
from upswing.tasks.swing_up import (
    GETTING_UP,
    MOST_SUBSTEPS,
    TOO_VIOLENT,
    Gravity,
    Length,
    Mass,
    SwingUp,
    excess,
)
from upswing.tasks.task import Input, Move, Results, Sketch

_Angle = Annotated[float, about("Where a replay starts, from upright.", -360, 360, "°")]
_Rate = Annotated[float, about("How fast each link turns as a replay starts.", -30, 30, "rad/s")]
_NEARLY_UP = math.cos(math.radians(10))


class Torque(SwingUp, frozen=True, tag="torque"):
    """Two 0.5 m links of 0.5 kg. The policy sets the motor's torque."""

    title: ClassVar = "Torque pendulum"
    goal: ClassVar = "swing it up with one motor, at the pivot"
    wording: ClassVar = GETTING_UP | {
        "hold_torque": ("Hold effort", "{:.3f} N·m", "rms torque in the hold (median)")
    }

    # Under MLPro's reward any swing costs more than it soon earns, so a search learns to hang.
    learner_defaults: ClassVar = {"*": {"score": "shaped"}}

    lengths: tuple[Length, Length] = (0.5, 0.5)
    masses: tuple[Mass, Mass] = (0.5, 0.5)
    gravity: Gravity = 9.8
    max_torque: Annotated[float, about("The motor's hardest turn.", 0.1, 200, "N·m")] = 20.0
    motor_speed: Annotated[
        float, about("Past this speed the motor cannot drive further.", 1, 30, "rad/s")
    ] = 10.0
    control_rate: Annotated[int, about("How often the policy acts.", 10, 500, "Hz")] = 20
    time_step: Annotated[
        float, about("RK4's longest step. A violent plant gets a shorter one.", 0.0005, 0.1, "s")
    ] = 0.01
    start_angles: tuple[_Angle, _Angle] = (180.0, 180.0)
    start_rates: tuple[_Rate, _Rate] = (0.0, 0.0)
    trace: Annotated[float, about("How much of the tip's path is drawn.", 0, 20, "s")] = 1.4
    score: Annotated[Literal["shaped", "mlpro"], about("What guides the search.")] = "mlpro"

    def __post_init__(self) -> None:
        if self.dt / self.time_step > MOST_SUBSTEPS + 1e-9:
            raise UpswingError(f"time_step must be at least 1/{MOST_SUBSTEPS} of a control step.")

    @property
    def dt(self) -> float:
        return 1 / self.control_rate

    @property
    def averaged(self) -> bool:
        return True

    @property
    def _substeps(self) -> int:
        violence = self.violence(self.gravity)
        return math.ceil(self.dt * max(1 / self.time_step, 60 * violence) - 1e-9)

    def _ideal_rules(self, searching: bool) -> "TorqueRules":
        return TorqueRules(min(self._substeps, MOST_SUBSTEPS), self.score, self.real_links)

    def doubt(self) -> str | None:
        return TOO_VIOLENT if self._substeps > MOST_SUBSTEPS else None

    def _limits(self) -> list[float]:
        return [self.max_torque, self.motor_speed]

    def sketch(self) -> Sketch:
        return Sketch("chain", self.lengths, self.masses, 0.0, self.trace)

    def commands(self) -> dict[str, str]:
        return {"torque": "N·m"}

    def inputs(self) -> list[Input]:
        return links.inputs(2, self.pace)

    def home(self) -> list[float]:
        pairs = zip(self.start_angles, self.start_rates, strict=True)
        return [value for angle, rate in pairs for value in (math.radians(angle), rate)]

    def shaping(self, progress: float) -> list[float]:
        smoothness = 0.05 + 0.5 * min(max(4 * (progress - 1), 0), 1)
        return list(scores.Shaping(0.0, 0.07, 18.0, 0.5 * self.pace**2, 0.0, 0.0, smoothness))

    def merit(self, results: Results) -> float:
        return super().merit(results) - 0.02 * excess(results["hold_torque"], 0.02, 0.5)

    def _calm(self, effort: float | None, offset: float | None) -> Results:
        return {"hold_torque": effort}


class _Plant(NamedTuple):
    dt: Array
    hold_from: Array
    max_torque: Array
    motor_speed: Array
    chain: chain.Chain


class _State(NamedTuple):
    pose: Fields
    steady: Fields  # the share of the step's substeps that each link has just spent nearly up
    jolts: Fields  # each link's change of rate over the last substep
    torque: Array  # as commanded


def _plant(plant: Fields, real_links: bool = False) -> _Plant:
    dt, hold_from, max_torque, motor_speed, *rest = plant
    return _Plant(dt, hold_from, max_torque, motor_speed, links.unpack(rest, real_links))


def _state(state: Fields) -> _State:
    return _State(state[:6], state[6:8], state[8:10], state[10])


@dataclass(frozen=True)
class TorqueRules:
    """See `Rules`."""

    substeps: int
    score: str
    real_links: bool
    books = 1
    tallies = len(Tally._fields)

    def state_from(self, physical: Fields) -> Fields:
        return [*chain.pose_from(physical[::2], physical[1::2]), *[np.zeros_like(physical[0])] * 5]

    def physical(self, state: Fields) -> Fields:
        return links.angles_and_rates(state[:6])

    def observe(self, state: Fields) -> Fields:
        return links.observe(state[:6])

    def command(self, actions: Fields, plant: Fields) -> Fields:
        return [actions[0] * _plant(plant).max_torque]

    def advance(
        self, state: Fields, actions: Fields, plant: Fields, forces: chain.Vectors = ()
    ) -> Fields:
        p, pose = _plant(plant, self.real_links), state[:6]
        (torque,) = self.command(actions, plant)
        still = np.zeros_like(torque)
        steady, before = [still, still], pose
        for _ in range(self.substeps):
            too_fast = (np.abs(pose[2]) >= p.motor_speed) & (torque * pose[2] > 0)
            motor, before = np.where(too_fast, 0.0, torque), pose
            pose = chain.step(p.chain, pose, still, still, p.dt / self.substeps, forces, motor)
            pairs = zip(steady, pose[1::3], strict=True)
            steady = [np.where(cos > _NEARLY_UP, s + 1 / self.substeps, 0.0) for s, cos in pairs]
        return [*pose, *steady, pose[2] - before[2], pose[5] - before[5], torque]

    def failed(self, state: Fields, plant: Fields) -> Array:
        return state[0] > np.inf

    def earn(self, books: Fields, move: Move, plant: Fields, shaping: Fields) -> Fields:
        if self.score == "mlpro":
            return [books[0] + _reward(_state(move.before), _state(move.state), _plant(plant))]
        still, height = np.zeros_like(move.state[0]), _height(move.state, plant)
        change, upright = move.changes[0], links.upright(move.state[:6])
        now = scores.Moment(still, height, move.state[2:6:3], still, still, still, change, upright)
        return scores.shaped(books, now, shaping)

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        up, torque = _height(state, plant) > UP, _state(state).torque
        return Tally(*tally).updated(up, None, torque, np.abs(torque), _plant(plant).hold_from)

    def picture(self, state: Fields, plant: Fields) -> Fields:
        pivot = np.zeros_like(state[0])
        points = chain.positions(_plant(plant).chain, state[:6], pivot)
        return links.picture(pivot, points, _height(state, plant) > UP)

    def steer(self, state: Fields, wish: Fields, plant: Fields) -> Fields:
        """A wish to the right turns it clockwise, in proportion."""
        reach = total(_plant(plant).chain.lengths)
        return [clamp(wish[0] / 8 + wish[2] * wish[1] / (2 * reach), -1.0, 1.0)]

    def pull(self, state: Fields, plant: Fields, grip: Fields, target: Fields) -> chain.Vectors:
        arms, pose, still = _plant(plant).chain, state[:6], np.zeros_like(state[0])
        motion = chain.positions(arms, pose, still), chain.velocities(arms, pose, still)
        return hand.forces(arms.masses, *motion, [still, still], grip, target)


def _height(state: Fields, plant: Fields) -> Array:
    lengths = _plant(plant).chain.lengths
    return links.height(lengths, total(lengths), state[:6])


def _reward(before: _State, after: _State, p: _Plant) -> Array:
    """MLPro's reward, as it was intended. See docs/tasks.md."""
    (l1, l2), (m1, m2) = p.chain.lengths, p.chain.masses
    weights = [l1 * m1 / 2, l2 * m2 / 4]
    was, now = ([np.abs(a) for a in links.angles_and_rates(s.pose)[::2]] for s in (before, after))
    terms = []
    for i, distance in enumerate(now):
        closeness = np.where(distance <= 0.1, 4.0, 0.3 / distance) * after.steady[i]
        speed = math.pi * np.abs(after.pose[3 * i + 2]) / p.motor_speed
        jolt = np.sqrt(math.pi * np.abs(after.jolts[i]) / (2 * p.motor_speed))
        terms.append(weights[i] * (closeness - speed - jolt))
    effort = math.pi / 2 * np.abs(after.torque) / p.max_torque
    progress = np.sqrt(total(a * a for a in was)) - np.sqrt(total(a * a for a in now))
    reward: Array = total(terms) - effort + weights[0] * progress
    return reward
