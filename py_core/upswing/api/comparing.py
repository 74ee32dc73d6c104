"""Learners side by side: a race under one budget, and the cart-pole study."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from upswing import storage
from upswing.api.champion import Champion
from upswing.api.engines import engine_for, one_blas_thread
from upswing.api.files import AnyPath, write
from upswing.api.own_files import named
from upswing.api.plots import Plot
from upswing.api.training import stopwatch
from upswing.fuse import Array, complete
from upswing.training import Host, Run
from upswing.training.race import Heat, Race, Standing
from upswing.training.run import first_calls
from upswing.training.study import recoveries


@dataclass(frozen=True)
class Comparison:
    """The runs that a race finished."""

    _race: Race

    @property
    def table(self) -> list[Standing]:
        """Each learner's success rate and time to solve, with their intervals."""
        return self._race.table()

    @property
    def champions(self) -> dict[str, Champion]:
        """Each learner's best."""
        best = self._race.best().items()
        return {name: Champion(storage.document_for(h.crown, h.recipe)) for name, h in best}

    def curves(self, against: str = "seconds") -> tuple[Array, dict[str, Array]]:
        """Return "seconds" or "steps", and each learner's quartiles of progress at them."""
        return self._race.curves(against)

    def csv(self) -> str:
        """Return a row for each run."""
        return storage.csv_text(self._race.columns())

    def plot(self, path: AnyPath, against: str = "seconds") -> None:
        """Draw the curves as PNG, SVG or PDF."""
        task = self._race.recipes[0].task
        title = f"{task.title}: median and quartiles of {self._race.rules.seeds} seeds"
        share = next(iter(task.shares(dict.fromkeys(task.wording))))
        Plot.for_file(path, title, against, share).save(path, *self.curves(against))


def compare(
    task: str = "double",
    learners: Sequence[str] | str = (),
    *,
    on_run: Callable[[Heat], object] | None = None,
    **settings: object,
) -> Comparison:
    """Run each learner on `seeds` seeds, for at most `seconds` each. Ctrl-C keeps those done."""
    names = learners.replace(",", " ").split() if isinstance(learners, str) else learners
    race = Race(named(task), list(map(named, names)), settings)
    engine = engine_for(race.recipes[0].host)
    with suppress(KeyboardInterrupt), one_blas_thread():
        for recipe in race.recipes[: len(race.learners)]:
            complete(first_calls(recipe), engine)
        for recipe in race.recipes:
            run = Run(recipe, stopwatch())
            while not run.over:
                race.note(run, complete(run.advance(), engine))
            if on_run:
                on_run(race.heats[-1])
    return Comparison(race)


def study(output: AnyPath | None = None, seed: int | str = 0) -> dict[str, Array]:
    """Return the time, and four cart-pole controllers' angles (°) after a tilt of 5°.

    With `output`, also write them: as CSV, or as a PNG, SVG or PDF picture.
    """
    plot = None
    if output is not None and Path(output).suffix.lower() != ".csv":
        plot = Plot.for_file(output, "Recovery from a tilt of 5°", "time (s)", "pole angle (°)")
    columns = complete(recoveries({"seed": seed}), engine_for(Host()))
    if output is not None:
        angles = {name: column for name, column in columns.items() if name != "time"}
        write(
            output,
            plot.draw(columns["time"], angles) if plot else storage.csv_text(columns).encode(),
        )
    return columns
