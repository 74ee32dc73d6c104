"""Any pendulum on a cart: its settings, its starts, and what "held" and "solved" mean."""

import math
from itertools import pairwise
from typing import Annotated, ClassVar, Literal

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from upswing.errors import UpswingError
from upswing.fuse import Array
from upswing.physics import chain
from upswing.settings import about
from upswing.tasks.pendulum_rules import PendulumRules, Shaping, Tally
from upswing.tasks.task import Figure, Input, Results, Task, Trial

Length = Annotated[float, about("The length of each link, from the cart outward.", 0.1, 5, "m")]
Mass = Annotated[float, about("The mass at the end of each link.", 0.1, 10, "kg")]
Gravity = Annotated[float, about("How hard the masses are pulled down.", 0, 50, "m/s²")]
Drag = Annotated[float, about("Air drag: the rate at which speed is lost.", 0, 5, "1/s")]
Compliance = Annotated[float, about("How far XPBD's links stretch under load.", 0, 0.002, "m/N")]

TRIAL_SECONDS, HOLD_SECONDS = 20, 5
SOLVED_RECOVERY, CONFIRMED_RECOVERY = 0.95, 0.96
_MOST_SUBSTEPS = 64
_TRIAL_STARTS = {"validation": (32, 256), "confirmation": (128, 2048), "test": (1000, 1000)}
_FIGURES = {
    "from_hanging": ("From hanging", "{:.1%}", "of hanging starts end held upright"),
    "recovery": ("Recovery", "{:.1%}", "of random tumbling starts end held upright"),
    "swing_up_seconds": ("Swing-up", "{:.2f} s", "from hanging until it stays up (median)"),
    "hold_acceleration": ("Hold effort", "{:.3f} m/s²", "rms acceleration while holding (median)"),
    "hold_offset": ("Hold offset", "{:.3f} m", "farthest from the centre while holding (median)"),
}


class Pendulum(Task, frozen=True):
    """The policy sets the cart's acceleration. A subclass gives the lengths and masses."""

    cart_emphasis: ClassVar[float] = 1.0  # on the scales of the cart's two inputs

    lengths: tuple[Length, ...]
    masses: tuple[Mass, ...]
    gravity: Gravity = 9.81
    drag: Drag = 0.0
    rail: Annotated[float, about("From the rail's centre to each end stop.", 0.2, 20, "m")] = 2.5
    max_acceleration: Annotated[float, about("The cart's hardest push.", 1, 100, "m/s²")] = 30.0
    max_speed: Annotated[float, about("The cart's top speed.", 0.5, 30, "m/s")] = 8.0
    control_rate: Annotated[int, about("How often the policy acts.", 30, 500, "Hz")] = 60
    integrator: Annotated[
        Literal["rk4", "xpbd"], about("RK4 is accurate. XPBD, as games use, loses energy.")
    ] = "rk4"
    substeps: Annotated[
        int, about("Integrator steps in a control step. 0 is 8 for XPBD, or what RK4 needs.", 0, 64)
    ] = 0
    compliance: Compliance = 0.0

    def __post_init__(self) -> None:
        if self.compliance and self.integrator != "xpbd":
            raise UpswingError("compliance needs the xpbd integrator: RK4's links are rigid.")

    @property
    def dt(self) -> float:
        return 1 / self.control_rate

    @property
    def _pace(self) -> float:
        """The time this plant takes to fall, relative to 1 m links on Earth."""
        return math.sqrt(sum(self.lengths) / len(self.lengths) * 9.81 / max(self.gravity, 1))

    def rules(self) -> PendulumRules:
        if self.integrator == "xpbd":
            return PendulumRules(len(self.lengths), "xpbd", self.substeps or 8)
        # Powers of two, so that a slider meets few kernels.
        needed = 1 << max(math.ceil(self._substeps_needed) - 1, 0).bit_length()
        substeps = min(max(self.substeps, needed), _MOST_SUBSTEPS)
        return PendulumRules(len(self.lengths), "rk4", substeps)

    @property
    def _substeps_needed(self) -> float:
        """For RK4 to be as accurate as on the default plant. The cart stirs it like gravity."""
        pull = max(self.gravity, self.max_acceleration / 3)
        return chain.violence(pull, self.lengths, self.masses) * 60 / self.control_rate

    def doubt(self) -> str | None:
        if self.integrator == "xpbd" or self._substeps_needed <= _MOST_SUBSTEPS:
            return None
        return (
            "These links can whip round too fast to simulate accurately. Make the lengths or the"
            " masses more alike, or gravity weaker."
        )

    def plant(self) -> list[float]:
        hold_from = (TRIAL_SECONDS - HOLD_SECONDS) * self.control_rate
        limits = [self.max_acceleration, self.compliance, self.rail, self.max_speed]
        return [self.dt, hold_from, *limits, self.gravity, self.drag, *self.lengths, *self.masses]

    def state_names(self) -> list[str]:
        links = range(1, len(self.lengths) + 1)
        return ["x", "v", *(f"{name}{i}" for i in links for name in ("angle", "rate"))]

    def command_names(self) -> list[str]:
        return ["acceleration"]

    def inputs(self) -> list[Input]:
        links = "₁₂₃₄₅"[: len(self.lengths)]
        joints = list(pairwise(links))
        pace, per_metre = self._pace, self.cart_emphasis / self.rail
        return [
            Input("cart x", 1.35 * per_metre, odd=True),
            Input("cart speed", 0.7 * pace * per_metre, odd=True),
            *(Input(f"sin θ{i}", 1.1, odd=True) for i in links),
            *(Input(f"ω{i}", 0.32 * pace, odd=True) for i in links),
            *(Input(f"sin(θ{j}−θ{i})", 2.1, odd=True) for i, j in joints),
            *(Input(f"ω{i} cos θ{i}", 0.38 * pace, odd=True) for i in links),
            *(Input(f"1−cos θ{i}", 0.95, odd=False) for i in links),
            *(Input(f"1−cos(θ{j}−θ{i})", 0.95, odd=False) for i, j in joints),
            *(Input(f"ω{i}²", 0.1 * pace * pace, odd=False) for i in links),
            *(Input(f"ω{i}ω{j} cos", 0.1 * pace * pace, odd=False) for i, j in joints),
        ]

    def home(self) -> list[float]:
        return [0.0, 0.0, *[math.pi, 0.0] * len(self.lengths)]

    def checked(self, physical: ArrayLike) -> Array:
        names = self.state_names()
        try:
            values = np.array(physical, float).reshape(len(names))
        except (TypeError, ValueError):
            raise UpswingError(f"start must be {len(names)} numbers: {', '.join(names)}.") from None
        limits = [self.rail, self.max_speed, *[1000, 30] * len(self.lengths)]
        for name, value, limit in zip(names, values, limits, strict=True):
            if not abs(value) <= limit:
                raise UpswingError(f"The start's {name} must be within ±{limit:g}, not {value}.")
        return values

    def shaping(self, progress: float) -> list[float]:
        """Calm and centring are asked for only once solved: earlier, they teach it to hang."""
        polish = min(max(4 * (progress - 1), 0), 1)
        per_area = 6.25 / (self.rail * self.rail)
        weights = Shaping(
            alive=0.35,
            height=0.07,
            sharpness=18.0,
            spin=0.5 * self._pace * self._pace,
            centring=0.3 * polish * per_area,
            travel=0.15 * per_area,
            smoothness=0.05 + 0.5 * polish,
        )
        return list(weights)

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        """Balance comes first, near upright. Random starts take over as recovery grows."""
        starts = self.random_starts(rng, count)
        # One draw from each slice of the range, so that every generation meets all difficulties.
        slices, kinds = (np.arange(count) + rng.random((2, count))) / count
        if progress < 1:
            kinds = rng.permutation(kinds)
            tilt = 1 + 0.33 * slices
            for _ in range(4):
                tilt = tilt * tilt
            tilt = 0.033 * tilt  # nearly geometric, from 0.033 rad to π
            near = kinds >= 1.3 * progress
            starts[0] *= 0.4
            starts[2::2] *= np.where(near, tilt / math.pi, 1)
            starts[3::2] *= np.where(near, tilt / 3 / self._pace, 1)
        else:
            # Harder than the test's, which brings its rare failures, and a visitor's knocks, in.
            starts[0] *= 2.2
            starts[1] = _spread(rng, min(0.7 * self.rail, self.max_speed), count)
            starts[3::2] *= 1.5
        hanging = kinds > (0.9 if progress < 1 else 0.8)
        return np.where(hanging, self._hanging(rng, count), starts)

    def trial(self, rng: Generator, purpose: str) -> Trial:
        hanging, random = _TRIAL_STARTS[purpose]
        starts = np.hstack([self._hanging(rng, hanging), self.random_starts(rng, random)])
        starts[:, 0] = self.home()
        return Trial(starts, TRIAL_SECONDS * self.control_rate)

    def measure(self, trial: Trial, tallies: Array) -> Results:
        tally = Tally(*tallies)
        hold = HOLD_SECONDS * self.control_rate
        held = tally.last_down < trial.steps - hold
        hanging = (trial.starts[3::2] == 0).all(0)  # only these start at rest
        swing_up = _median(np.where(held, tally.last_down + 1, np.inf)[hanging])
        effort = _median(np.where(held, tally.effort, np.inf)[hanging])
        return {
            "from_hanging": float(held[hanging].mean()),
            "recovery": float(held[~hanging].mean()),
            "swing_up_seconds": swing_up and swing_up / self.control_rate,
            "hold_acceleration": effort and math.sqrt(effort / hold) * self.control_rate,
            "hold_offset": _median(np.where(held, tally.offset, np.inf)[hanging]),
        }

    def figures(self, results: Results) -> list[Figure]:
        return [
            Figure(label, "–" if (value := results[name]) is None else form.format(value), meaning)
            for name, (label, form, meaning) in _FIGURES.items()
        ]

    def solved(self, results: Results) -> bool:
        return results["from_hanging"] == 1 and self.progress(results) >= SOLVED_RECOVERY

    def confirmed(self, results: Results) -> bool:
        return self.solved(results) and self.progress(results) >= CONFIRMED_RECOVERY

    def progress(self, results: Results) -> float:
        return results["recovery"] or 0.0

    def merit(self, results: Results) -> float:
        """Getting up matters most. A second saved, or a calm and centred hold, is worth a point."""

        def excess(name: str, good: float, poor: float) -> float:
            value = results[name]
            return 1.0 if value is None else min(max((value - good) / (poor - good), 0), 1)

        return (
            self.progress(results)
            + 0.5 * (results["from_hanging"] or 0)
            - 0.08 * excess("swing_up_seconds", 2.5, 10)
            - 0.02 * excess("hold_acceleration", 0.02, 0.2)
            - 0.02 * excess("hold_offset", 0.03, 0.2)
        )

    def _hanging(self, rng: Generator, count: int) -> Array:
        starts = np.zeros((2 + 2 * len(self.lengths), count))
        starts[2::2] = math.pi + _spread(rng, 0.02, starts[2::2].shape)
        return starts

    def random_starts(self, rng: Generator, count: int) -> Array:
        """Draw the starts that recovery is measured on."""
        starts = np.zeros((2 + 2 * len(self.lengths), count))
        starts[0] = _spread(rng, 0.4 * self.rail, count)
        starts[2::2] = _spread(rng, math.pi, starts[2::2].shape)
        starts[3::2] = _spread(rng, 3, starts[3::2].shape)
        return starts


def _spread(rng: Generator, limit: Array | float, shape: int | tuple[int, ...]) -> Array:
    """Draw within ±limit. `rng.uniform` may fuse its multiply and add, and so differ by host."""
    return (2 * rng.random(shape) - 1) * limit


def _median(values: Array) -> float | None:
    """Return the median, or None if it falls among the failures, which are infinite."""
    ordered = np.sort(values)
    median = float(ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2
    return median if math.isfinite(median) else None
