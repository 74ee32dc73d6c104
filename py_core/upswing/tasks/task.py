"""What every task offers. A `Task` holds the numbers; its `Rules` hold the code that is traced."""

from collections.abc import Hashable, Mapping
from typing import ClassVar, NamedTuple, Protocol, TypeAlias

from numpy.random import Generator
from numpy.typing import ArrayLike

from upswing.fuse import Array, Fields
from upswing.settings import Settings

Results: TypeAlias = dict[str, float | None]
"""Measured figures by name. None stands for something that never happened."""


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


class Rules(Hashable, Protocol):
    """A task's branch-free array code. Every number that may vary arrives in a table."""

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

    def advance(self, state: Fields, actions: Fields, plant: Fields) -> Fields:
        """Return the state one control step later."""
        ...

    def failed(self, state: Fields, plant: Fields) -> Array:
        """Whether the episode is lost."""
        ...

    def reward(self, state: Fields, changes: Fields, plant: Fields, shaping: Fields) -> Array:
        """Score a step that ended in `state`, given how much each action changed."""
        ...

    def tally(
        self, tally: Fields, before: Fields, state: Fields, plant: Fields
    ) -> tuple[Fields, Array]:
        """Update a trial's records, which start at zero, and say whether its outcome is known."""
        ...


class Task(Settings, frozen=True, tag_field="kind"):
    """A problem's settings. A subclass's tag is its public name."""

    title: ClassVar[str]
    learner_defaults: ClassVar[Mapping[str, Mapping[str, object]]] = {}

    @property
    def name(self) -> str:
        """The public name."""
        return str(self.__struct_config__.tag)

    @property
    def dt(self) -> float:
        """The length of a control step (s)."""
        raise NotImplementedError

    def rules(self) -> Rules:
        """Return the traced code. Equal rules share their kernels."""
        raise NotImplementedError

    def doubt(self) -> str | None:
        """Say why, if these settings cannot be simulated accurately."""
        return None

    def plant(self) -> list[float]:
        """Return the numbers that the rules read."""
        raise NotImplementedError

    def state_names(self) -> list[str]:
        """Name the physical state's values."""
        raise NotImplementedError

    def command_names(self) -> list[str]:
        """Name the physical commands."""
        raise NotImplementedError

    def inputs(self) -> list[Input]:
        """Describe the observations, odd ones first."""
        raise NotImplementedError

    def home(self) -> list[float]:
        """Return the physical state that a replay starts from."""
        raise NotImplementedError

    def checked(self, physical: ArrayLike) -> Array:
        """Return a user's physical state, or refuse one that the task cannot be in."""
        raise NotImplementedError

    def shaping(self, progress: float) -> list[float]:
        """Return the numbers that the reward reads.

        `progress` runs from 0 to 1 on the way to solving the task, and on to 2 while polishing.
        """
        raise NotImplementedError

    def training_starts(self, rng: Generator, count: int, progress: float) -> Array:
        """Draw fresh starts, as (physical values, count)."""
        raise NotImplementedError

    def trial(self, rng: Generator, purpose: str) -> Trial:
        """Draw starts for "validation", its larger "confirmation", or the "test"."""
        raise NotImplementedError

    def measure(self, trial: Trial, tallies: Array) -> Results:
        """Turn a trial's records, as (tallies, episodes), into figures."""
        raise NotImplementedError

    def figures(self, results: Results) -> list[Figure]:
        """Word the results, the most telling first."""
        raise NotImplementedError

    def solved(self, results: Results) -> bool:
        """Apply the test of success."""
        raise NotImplementedError

    def confirmed(self, results: Results) -> bool:
        """Apply it to the confirmation, with a margin that makes luck an unlikely cause."""
        raise NotImplementedError

    def progress(self, results: Results) -> float:
        """Say how near to solved the results are, from 0 to 1."""
        raise NotImplementedError

    def merit(self, results: Results) -> float:
        """Rank results for crowning. Higher is better."""
        raise NotImplementedError
