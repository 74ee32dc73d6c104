"""What "held" and "solved" mean for a chain that must get up, and the starts they are judged on."""

import math
from typing import Annotated, ClassVar, Self

import msgspec
import numpy as np
from numpy.random import Generator

from upswing.fuse import Array
from upswing.physics import chain
from upswing.settings import about
from upswing.tasks.flaws import FLAWS, Flawed, FlawedRules
from upswing.tasks.links import Tally
from upswing.tasks.task import Results, Rules, Trial, spread

Length = Annotated[float, about("The length of each link, from the pivot outward.", 0.05, 5, "m")]
Mass = Annotated[float, about("The mass at the end of each link.", 0.01, 10, "kg")]
Gravity = Annotated[float, about("How hard the masses are pulled down.", 0, 50, "m/s²")]
Drag = Annotated[float, about("Air drag: the rate at which speed is lost.", 0, 5, "1/s")]

TRIAL_SECONDS, HOLD_SECONDS = 20, 5
MOST_SUBSTEPS = 64
TOO_VIOLENT = (
    "These links can whip round too fast to simulate accurately. Make the lengths or the masses"
    " more alike, or gravity weaker."
)
GETTING_UP = {
    "from_hanging": ("From hanging", "{:.1%}", "of hanging starts end held upright"),
    "recovery": ("Recovery", "{:.1%}", "of random tumbling starts end held upright"),
    "swing_up_seconds": ("Swing-up", "{:.2f} s", "from hanging until it stays up (median)"),
}
_TRIAL_STARTS = {"validation": (32, 256), "confirmation": (128, 2048), "test": (1000, 1000)}


class SwingUp(Flawed, frozen=True):
    """A subclass gives the lengths and masses. Its state ends with [θ, θ'] for each link."""

    enough: ClassVar[float] = 0.95  # the recovery that solves it
    least_tilt: ClassVar[float] = 0.033  # rad, of the easiest training start

    lengths: tuple[Length, ...]
    masses: tuple[Mass, ...]
    gravity: Gravity = 9.81
    drag: Drag = 0.0

    @property
    def pace(self) -> float:
        """The time this plant takes to fall, relative to 1 m links on Earth."""
        return math.sqrt(sum(self.lengths) / len(self.lengths) * 9.81 / max(self.gravity, 1))

    @property
    def hold_from(self) -> int:
        """The step from which a trial must stay up."""
        return round((TRIAL_SECONDS - HOLD_SECONDS) / self.dt)

    @property
    def angles(self) -> slice:
        """Where the angles are in a physical state."""
        return slice(-2 * len(self.lengths), None, 2)

    @property
    def rates(self) -> slice:
        """Where their rates are."""
        return slice(1 - 2 * len(self.lengths), None, 2)

    def rules(self, searching: bool = False) -> Rules:
        ideal = self._ideal_rules(searching)
        return FlawedRules(ideal, len(self.lengths)) if self.flaws else ideal

    def plant(self) -> list[float]:
        rig = [self.gravity, self.drag, self.rod_density, self.joint_friction]
        return [
            *self.flaws,
            self.dt,
            self.hold_from,
            *self._limits(),
            *rig,
            *self.lengths,
            *self.masses,
        ]

    def ideal(self) -> Self:
        return msgspec.structs.replace(self, **dict.fromkeys(FLAWS, 0))

    @property
    def real_links(self) -> bool:
        """Whether the links have mass or friction, which costs a longer step."""
        return bool(self.rod_density or self.joint_friction)

    def violence(self, pull: float) -> float:
        """Return how many times a sixtieth of a second must be cut, for RK4 to be accurate."""
        masses = [
            m + self.rod_density * length / 3
            for m, length in zip(self.masses, self.lengths, strict=True)
        ]
        lightest = min(m * length * length for m, length in zip(masses, self.lengths, strict=True))
        stiffness = self.joint_friction / lightest * 4 / 60
        return max(chain.violence(pull, self.lengths, masses), stiffness)

    def state_names(self) -> list[str]:
        return [f"{name}{i + 1}" for i in range(len(self.lengths)) for name in ("angle", "rate")]

    def state_limits(self) -> list[float]:
        return [1000, 30] * len(self.lengths)

    def home(self) -> list[float]:
        return self.tilted(math.pi)

    def random_starts(self, rng: Generator, count: int) -> Array:
        """Draw the starts that recovery is measured on."""
        starts = np.zeros((len(self.state_names()), count))
        starts[self.angles] = spread(rng, math.pi, (len(self.lengths), count))
        starts[self.rates] = spread(rng, 3, (len(self.lengths), count))
        return starts

    def hanging_starts(self, rng: Generator, count: int) -> Array:
        """Draw starts at rest, just off hanging."""
        starts = np.zeros((len(self.state_names()), count))
        starts[self.angles] = math.pi + spread(rng, 0.02, (len(self.lengths), count))
        return starts

    def usual_starts(self, rng: Generator, count: int) -> Array:
        moved = np.subtract(self.home(), self.tilted(math.pi))[:, None]
        return np.asarray(self.hanging_starts(rng, count) + moved)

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
            tilt = self.least_tilt * tilt  # nearly geometric, up to 95 times that
            near = kinds >= 1.3 * progress
            starts[self.angles] *= np.where(near, tilt / math.pi, 1)
            starts[self.rates] *= np.where(near, tilt / 3 / self.pace, 1)
        else:
            # Harder than the test's, which brings its rare failures, and a visitor's knocks, in.
            starts[self.rates] *= 1.5
        self._place(starts, rng, progress)
        hanging = kinds > (0.9 if progress < 1 else 0.8)
        return np.where(hanging, self.hanging_starts(rng, count), starts)

    def trial(self, rng: Generator, purpose: str) -> Trial:
        hanging, random = _TRIAL_STARTS[purpose]
        starts = np.hstack([self.hanging_starts(rng, hanging), self.random_starts(rng, random)])
        starts[:, 0] = self.tilted(math.pi)
        return Trial(starts, round(TRIAL_SECONDS / self.dt))

    def held(self, trial: Trial, tallies: Array) -> Array:
        """Say which of a trial's episodes were held."""
        held: Array = Tally(*tallies).last_down < trial.steps - round(HOLD_SECONDS / self.dt)
        return held

    def measure(self, trial: Trial, tallies: Array) -> Results:
        tally, held = Tally(*tallies), self.held(trial, tallies)
        hanging = (trial.starts[self.rates] == 0).all(0)  # only these start at rest
        swing_up, effort, offset = (
            _median(np.where(held, values, np.inf)[hanging])
            for values in (tally.last_down + 1, tally.effort, tally.offset)
        )
        rate = round(1 / self.dt)
        return {
            "from_hanging": float(held[hanging].mean()),
            "recovery": float(held[~hanging].mean()),
            "swing_up_seconds": swing_up and swing_up / rate,
            **self._calm(effort and math.sqrt(effort / (HOLD_SECONDS * rate)), offset),
        }

    def shares(self, results: Results) -> dict[str, float]:
        return {"recovery": results["recovery"] or 0, "from hanging": results["from_hanging"] or 0}

    def solved(self, results: Results) -> bool:
        return results["from_hanging"] == 1 and self.progress(results) >= self.enough

    def confirmed(self, results: Results) -> bool:
        return self.solved(results) and self.progress(results) >= round(self.enough + 0.01, 2)

    def merit(self, results: Results) -> float:
        """Getting up matters most. A second saved is worth a point."""
        return (
            self.progress(results)
            + 0.5 * (results["from_hanging"] or 0)
            - 0.08 * excess(results["swing_up_seconds"], 2.5, 10)
        )

    def _ideal_rules(self, searching: bool) -> Rules:
        """Return the rules without any flaws."""
        raise NotImplementedError

    def _limits(self) -> list[float]:
        """Return the numbers in the plant that are the subclass's own."""
        raise NotImplementedError

    def _place(self, starts: Array, rng: Generator, progress: float) -> None:
        """Adjust whatever comes before the links in training starts."""

    def _calm(self, effort: float | None, offset: float | None) -> Results:
        """Name the hold's rms effort and its greatest offset."""
        raise NotImplementedError


def excess(value: float | None, good: float, poor: float) -> float:
    """Return 0 for a good value, rising to 1 for a poor or a missing one."""
    return 1.0 if value is None else min(max((value - good) / (poor - good), 0), 1)


def _median(values: Array) -> float | None:
    """Return the median, or None if it falls among the failures, which are infinite."""
    ordered = np.sort(values)
    median = float(ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2
    return median if math.isfinite(median) else None
