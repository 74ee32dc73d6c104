"""Live progress, on standard error: one changing line in a terminal, a line a second in a log."""

from typing import Self

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from upswing.training import Recipe, Record


class Progress:
    """A context in which `show` is called after each generation."""

    def __init__(self, recipe: Recipe) -> None:
        self._task = recipe.task
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        self._spinner = Spinner("dots", "Starting")
        self._live = Live(
            self._spinner, console=self._console, refresh_per_second=8, transient=True
        )
        self._interval = 0.1 if self._console.is_terminal else 1.0
        self._due = 0.0
        self._figures = ""

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._live.stop()

    def show(self, record: Record) -> None:
        """Report a generation."""
        if record.validation:
            first = self._task.figures(record.validation)[:2]
            self._figures = "  ".join(f"{each.label.lower()} {each.value:>6}" for each in first)
        if record.event == "restart":
            self._console.print(f"Generation {record.generation}: stalled, so starting afresh.")
        elif record.event in ("solved", "milestone"):
            self._console.print(f"Generation {record.generation}: {record.event}. {self._figures}")
        if record.seconds >= self._due:
            self._due = record.seconds + self._interval
            readings = [each for gauge in record.gauges for each in gauge.columns().items()]
            line = (
                f"{record.seconds:5.1f} s  generation {record.generation:>5}  {self._figures}"
                f"  {record.steps / record.seconds:,.0f} steps/s"
                + "".join(f"  {name} {value:.3g}" for name, value in readings[:2])
            )
            if self._console.is_terminal:
                self._spinner.update(text=Text(line))
            else:
                self._console.print(line)
