"""What every task offers. A `Task` holds the numbers; its `Rules` hold the code that is traced."""

from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from upswing.errors import UpswingError
from upswing.fuse import Array, Fields
from upswing.physics.chain import Vectors
from upswing.settings import Settings

Results: TypeAlias = dict[str, float | None]
"""Measured figures by name. None stands for something that never happened."""

Defaults: TypeAlias = Mapping[str, Mapping[str, object]]
"""Settings that suit a task, for each learner by name. "*" is every learner."""


class Input(NamedTuple):
    """One observation. `scale` brings it to a useful size; an odd one changes sign in a mirror."""

    name: str
    scale: float
    odd: bool


class Figure(NamedTuple):
    """A result, worded for people."""

    label: str
    value: str
    meaning: str


class Trial(NamedTuple):
    """Starts to be judged on, as (state fields, episodes), each run for `steps` steps."""

    starts: Array
    steps: int


class Move(NamedTuple):
    """A control step, as a score sees it. `changes` are those of the actions since the last."""

    before: Fields
    actions: Fields
    changes: Fields
    state: Fields


class Sketch(NamedTuple):
    """What is drawn: a chain, poles side by side, or a street. A fixed pivot has no rail."""

    form: Literal["chain", "poles", "street", "none"]
    lengths: tuple[float, ...]
    masses: tuple[float, ...]
    rail: float
    trail: float = 1.4  # seconds


class Rules(Hashable, Protocol):
    """A task's branch-free array code. Every number that may vary arrives in a table."""

    @property
    def books(self) -> int:
        """How many fields `earn` keeps."""
        ...

    @property
    def tallies(self) -> int:
        """How many fields `tally` keeps."""
        ...

    def state_from(self, physical: Fields) -> Fields:
        """Return the state with these physical values, named by `Task.state_names`."""
        ...

    def physical(self, state: Fields) -> Fields:
        """Undo `state_from`."""
        ...

    def observe(self, state: Fields) -> Fields:
        """Return the unscaled inputs, in the order of `Task.inputs`."""
        ...

    def command(self, actions: Fields, plant: Fields) -> Fields:
        """Turn actions within ±1 into physical commands."""
        ...

    def advance(
        self, state: Fields, actions: Fields, plant: Fields, forces: Vectors = ()
    ) -> Fields:
        """Return the state one control step later. `forces` push on each mass of the sketch."""
        ...

    def failed(self, state: Fields, plant: Fields) -> Array:
        """Whether the episode is lost."""
        ...

    def earn(self, books: Fields, move: Move, plant: Fields, shaping: Fields) -> Fields:
        """Update the books, which start at zero. The first is the episode's score so far."""
        ...

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        """Update a trial's records, which start at zero, and say whether its outcome is known."""
        ...

    def picture(self, state: Fields, plant: Fields) -> Fields:
        """Return what is drawn: the cart's x, each mass's x and height, and 1 if it is up."""
        ...

    def steer(self, state: Fields, wish: Fields, plant: Fields) -> Fields:
        """Return the actions that follow a person's wish: [speed, place, 1 if there is a place]."""
        ...

    def pull(self, state: Fields, plant: Fields, grip: Fields, target: Fields) -> Vectors:
        """Return the forces of a hand that holds each mass with a share of its `grip`."""
        ...


class Task(Settings, frozen=True, tag_field="kind"):
    """A problem's settings. A subclass's tag is its public name."""

    title: ClassVar[str]
    goal: ClassVar[str]  # what to watch for, as the end of "watch networks learn to ..."
    wording: ClassVar[Mapping[str, tuple[str, str, str]]]  # of each result: label, format, meaning
    default_learner: ClassVar[str] = "es"
    learner_defaults: ClassVar[Defaults] = {}
    balancing: ClassVar[bool] = False  # it starts near upright, so a linear rule may do
    hides_speeds: ClassVar[bool] = False  # a policy needs memory
    prescribed: ClassVar[bool] = False  # it has one start, so a search episode is the whole verdict

    @property
    def name(self) -> str:
        """The public name."""
        return str(self.__struct_config__.tag)

    @property
    def dt(self) -> float:
        """The length of a control step (s)."""
        raise NotImplementedError

    @property
    def averaged(self) -> bool:
        """Whether a score is given as its mean a step, and not as a total."""
        return False

    @property
    def choices(self) -> int:
        """How many values an action may take, spread evenly from -1 to 1. 0 is any."""
        return 0

    @property
    def precision(self) -> type[np.floating[Any]]:
        """The narrowest numbers that the search may run in."""
        return np.float32

    @property
    def training_pushes(self) -> float:
        """The strength (N) of random pushes during training."""
        return 0.0

    def rules(self, searching: bool = False) -> Rules:
        """Return the traced code, which may be coarser for the search. Equal ones share kernels."""
        raise NotImplementedError

    def ideal(self) -> Self:
        """Return the same task with perfect sensors and motors."""
        return self

    def doubt(self) -> str | None:
        """Say why, if these settings cannot be simulated accurately."""
        return None

    def plant(self) -> list[float]:
        """Return the numbers that the rules read."""
        raise NotImplementedError

    def sketch(self) -> Sketch:
        """Say what is drawn."""
        raise NotImplementedError

    def state_names(self) -> list[str]:
        """Name the physical state's values."""
        raise NotImplementedError

    def state_limits(self) -> list[float]:
        """Return how far from zero each of them may start."""
        raise NotImplementedError

    def commands(self) -> dict[str, str]:
        """Name the physical commands, and give their units."""
        raise NotImplementedError

    def inputs(self) -> list[Input]:
        """Describe the observations, odd ones first."""
        raise NotImplementedError

    def home(self) -> list[float]:
        """Return the physical state that a replay starts from."""
        raise NotImplementedError

    def tilted(self, angle: float) -> list[float]:
        """Return the physical state at rest in which every link leans by `angle` from upright."""
        return [angle * name.startswith("angle") for name in self.state_names()]

    def boxes(self) -> tuple[tuple[float, ...], ...] | None:
        """Return where to cut each input for a table, if the task is small enough for one."""
        return None

    def checked(self, physical: ArrayLike) -> Array:
        """Return a user's physical state, or refuse one that the task cannot be in."""
        names = self.state_names()
        try:
            values = np.array(physical, float).reshape(len(names))
        except (TypeError, ValueError):
            raise UpswingError(f"start must be {len(names)} numbers: {', '.join(names)}.") from None
        for name, value, limit in zip(names, values, self.state_limits(), strict=True):
            if not abs(value) <= limit:
                raise UpswingError(f"The start's {name} must be within ±{limit:g}, not {value}.")
        return values

    def shaping(self, progress: float) -> list[float]:
        """Return the numbers that the score reads.

        `progress` runs from 0 to 1 on the way to solving the task, and on to 2 while polishing.
        """
        return [0.0]

    def episode_steps(self, seconds: float) -> int:
        """Return the length of a training episode, given the one that a learner would like."""
        return max(round(seconds / self.dt), 1)

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        """Draw fresh starts, as (physical values, starts). If all would be the same, just one."""
        raise NotImplementedError

    def usual_steps(self) -> int:
        """Return the length of an episode of the task as it is posed."""
        return self.episode_steps(20)

    def usual_starts(self, rng: Generator, count: int) -> Array:
        """Draw the starts of the task as it is posed, for a learner from outside."""
        return self.training_starts(rng, count, 0)

    def trial(self, rng: Generator, purpose: str) -> Trial:
        """Draw starts for "validation", its larger "confirmation", or the "test"."""
        raise NotImplementedError

    def measure(self, trial: Trial, tallies: Array) -> Results:
        """Turn a trial's records, as (tallies, episodes), into figures."""
        raise NotImplementedError

    def figures(self, results: Results) -> list[Figure]:
        """Word the results, the most telling first."""
        return [
            Figure(label, "–" if (value := results[name]) is None else form.format(value), meaning)
            for name, (label, form, meaning) in self.wording.items()
        ]

    def shares(self, results: Results) -> dict[str, float]:
        """Return the results to chart, each from 0 to 1. The first says how near to solved."""
        raise NotImplementedError

    def solved(self, results: Results) -> bool:
        """Apply the test of success."""
        raise NotImplementedError

    def confirmed(self, results: Results) -> bool:
        """Apply it to the confirmation, with a margin that makes luck an unlikely cause."""
        return self.solved(results)

    def flawless(self, results: Results) -> bool:
        """Say whether no other results could have more merit."""
        return False

    def progress(self, results: Results) -> float:
        """Say how near to solved the results are, from 0 to 1."""
        return next(iter(self.shares(results).values()))

    def merit(self, results: Results) -> float:
        """Rank results for crowning. Higher is better."""
        return self.progress(results)


def spread(rng: Generator, limit: Array | float, shape: int | tuple[int, ...]) -> Array:
    """Draw within ±limit. `rng.uniform` may fuse its multiply and add, and so differ by host."""
    return (2 * rng.random(shape) - 1) * limit
