"""Any pendulum on a cart: its settings, its inputs and its starts."""

import math
import re
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import Array
from upswing.settings import about
from upswing.tasks import links, scores
from upswing.tasks.pendulum_rules import PendulumRules
from upswing.tasks.swing_up import GETTING_UP, MOST_SUBSTEPS, TOO_VIOLENT, SwingUp, excess
from upswing.tasks.task import Input, Results, Sketch, spread

MaxAcceleration = Annotated[float, about("The cart's hardest push.", 1, 1000, "m/s²")]
Compliance = Annotated[float, about("How far XPBD's links stretch under load.", 0, 0.002, "m/N")]


class Pendulum(SwingUp, frozen=True):
    """The policy sets the cart's acceleration, or its speed."""

    goal: ClassVar = "swing it up by moving only the cart"
    wording: ClassVar = GETTING_UP | {
        "hold_acceleration": (
            "Hold effort",
            "{:.3f} m/s²",
            "rms acceleration in the hold (median)",
        ),
        "hold_offset": ("Hold offset", "{:.3f} m", "farthest from the centre in the hold (median)"),
    }
    cart_emphasis: ClassVar[float] = 1.0  # on the scales of the cart's two inputs
    coarse_search: ClassVar[int] = 1  # how many times fewer substeps the search takes

    rail: Annotated[float, about("From the rail's centre to each end stop.", 0.2, 20, "m")] = 2.5
    max_acceleration: MaxAcceleration = 30.0
    max_speed: Annotated[float, about("The cart's top speed.", 0.5, 30, "m/s")] = 8.0
    control_rate: Annotated[int, about("How often the policy acts.", 30, 500, "Hz")] = 60
    integrator: Annotated[
        Literal["rk4", "xpbd"], about("RK4 is accurate. XPBD, as games use, loses energy.")
    ] = "rk4"
    substeps: Annotated[
        int, about("Integrator steps in a control step. 0 is 8 for XPBD, or what RK4 needs.", 0, 64)
    ] = 0
    compliance: Compliance = 0.0
    control: Annotated[
        Literal["acceleration", "speed"], about("What the policy sets: one or the other.")
    ] = "acceleration"
    sensors: Annotated[
        Literal["full", "end-stops", "video", "angles"],
        about(
            "What the policy sees: the state and its products, those and how near an end stop is,"
            " the video's inputs, or angles, rates and x."
        ),
    ] = "full"
    score: Annotated[scores.Name, about("What guides the search.")] = "shaped"
    starts: Annotated[
        Literal["mixed", "hanging"],
        about("Training starts: from near upright to anywhere, or exactly hanging."),
    ] = "mixed"
    end_stops: Annotated[
        Literal["fail", "stop"], about("Whether an end stop ends a training episode.")
    ] = "fail"
    pushes: Annotated[float, about("Random pushes, every few seconds. 0 is none.", 0, 50, "N")] = (
        0.0
    )

    own_score: str = ""  # the hash of a user's function, which then stands in for `score`

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-f]{0,16}", self.own_score):
            raise UpswingError("own_score must be a hash.")
        if self.real_links and self.integrator != "rk4":
            raise UpswingError("rod_density and joint_friction need the rk4 integrator.")
        if self.compliance and self.integrator != "xpbd":
            raise UpswingError("compliance needs the xpbd integrator: RK4's links are rigid.")

    @property
    def dt(self) -> float:
        return 1 / self.control_rate

    @property
    def averaged(self) -> bool:
        return self.score == "shaped" or bool(self.own_score)

    @property
    def precision(self) -> type[np.floating[Any]]:
        """XPBD moves a mass by g dt² in a substep, which float32 may round away."""
        fall = self.gravity * (self.dt / self._substeps) ** 2
        return np.float64 if self.integrator == "xpbd" and fall < 2e-5 else np.float32

    @property
    def training_pushes(self) -> float:
        return self.pushes

    def _ideal_rules(self, searching: bool) -> PendulumRules:
        coarse = searching and self.integrator == "rk4" and not self.substeps
        substeps = max(self._substeps // self.coarse_search, 1) if coarse else self._substeps
        choices = self.control, self.sensors, self.own_score or self.score, self.end_stops
        return PendulumRules(
            len(self.lengths), self.integrator, substeps, self.real_links, *choices
        )

    @property
    def _substeps(self) -> int:
        if self.integrator == "xpbd":
            return self.substeps or 8
        # Powers of two, so that a slider meets few kernels.
        needed = 1 << max(math.ceil(self._substeps_needed) - 1, 0).bit_length()
        return min(max(self.substeps, needed), MOST_SUBSTEPS)

    @property
    def _substeps_needed(self) -> float:
        """For RK4 to be as accurate as on the default plant. The cart stirs it like gravity."""
        pull = max(self.gravity, self.max_acceleration / 3)
        return self.violence(pull) * 60 / self.control_rate

    def doubt(self) -> str | None:
        accurate = self.integrator == "xpbd" or self._substeps_needed <= MOST_SUBSTEPS
        return None if accurate else TOO_VIOLENT

    def _limits(self) -> list[float]:
        return [self.max_acceleration, self.compliance, self.rail, self.max_speed]

    def sketch(self) -> Sketch:
        return Sketch("chain", self.lengths, self.masses, self.rail)

    def state_names(self) -> list[str]:
        return ["x", "v", *super().state_names()]

    def state_limits(self) -> list[float]:
        return [self.rail, self.max_speed, *super().state_limits()]

    def commands(self) -> dict[str, str]:
        return {"speed": "m/s"} if self.control == "speed" else {"acceleration": "m/s²"}

    def inputs(self) -> list[Input]:
        names, per_metre = links.SUBSCRIPTS[: len(self.lengths)], self.cart_emphasis / self.rail
        if self.sensors in ("full", "end-stops"):
            seen = [
                Input("cart x", 1.35 * per_metre, odd=True),
                Input("cart speed", 0.7 * self.pace * per_metre, odd=True),
                *links.inputs(len(names), self.pace),
            ]
            if self.sensors == "end-stops":  # powers so high that they say nothing until it is near
                area = self.rail * self.rail
                seen += [
                    Input("x ahead⁵", 6 / (area * area * self.rail), odd=True),
                    Input("x ahead⁴", 4 / (area * area), odd=False),
                ]
            return sorted(seen, key=lambda each: not each.odd)
        x = Input("cart x", 1 / self.rail, odd=True)
        if self.sensors == "angles":
            scales = [("θ", 1.0), ("ω", 0.32 * self.pace)]
            return [x, *(Input(name + i, size, odd=True) for i in names for name, size in scales)]
        speed = Input("cart speed", 1 / self.max_speed, odd=True)
        return [
            *([x] if self.control == "speed" else [x, speed]),
            *(Input(f"sin θ{i}", 1.0, odd=True) for i in names),
            *(Input(f"ω{i}", self.dt, odd=True) for i in names),
            *(Input(f"cos θ{i}", 1.0, odd=False) for i in names),
            *(Input(f"cos(θ{j}−θ{i})", 1.0, odd=False) for i, j in pairwise(names)),
        ]

    def shaping(self, progress: float) -> list[float]:
        """Calm and centring are asked for only once solved: earlier, they teach it to hang."""
        polish = min(max(4 * (progress - 1), 0), 1)
        per_area = 6.25 / (self.rail * self.rail)
        weights = scores.Shaping(
            alive=0.35,
            height=0.07,
            sharpness=18.0,
            spin=0.5 * self.pace * self.pace,
            centring=0.3 * polish * per_area,
            travel=0.15 * per_area,
            smoothness=0.05 + 0.5 * polish,
        )
        return list(weights)

    def random_starts(self, rng: Generator, count: int) -> Array:
        x = spread(rng, 0.4 * self.rail, count)
        starts = super().random_starts(rng, count)
        starts[0] = x
        return starts

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        if self.starts == "hanging":
            return np.array([self.home()] * (count if self.pushes else 1)).T
        return super().training_starts(rng, count, progress)

    def merit(self, results: Results) -> float:
        """A calm and centred hold is worth a point, too."""
        if self.starts == "hanging" and (results["from_hanging"] or 0) < 0.5:
            return -1.0  # what it manages from starts that it never meets is luck: the newest wins
        return (
            super().merit(results)
            - 0.02 * excess(results["hold_acceleration"], 0.02, 0.2)
            - 0.02 * excess(results["hold_offset"], 0.03, 0.2)
        )

    def _place(self, starts: Array, rng: Generator, progress: float) -> None:
        starts[0] *= 0.4 if progress < 1 else 2.2
        if progress >= 1:
            starts[1] = spread(rng, min(0.7 * self.rail, self.max_speed), starts.shape[1])

    def _calm(self, effort: float | None, offset: float | None) -> Results:
        return {"hold_acceleration": effort and effort * self.control_rate, "hold_offset": offset}
