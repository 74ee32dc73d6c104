"""A run that a page can pause, step and abandon."""

import time

from upswing.browser.driver import Batch, Driver, Hosted
from upswing.browser.timeline import Timeline
from upswing.fuse import Work
from upswing.training import Recipe, Run

_PAUSED = Batch(rest=20)


class Training:
    """Time spent paused, or after the end, is not on the run's clock."""

    def __init__(self, recipe: Recipe) -> None:
        self._elapsed = 0.0
        self._since: float | None = time.perf_counter()
        self._pause_at: int | None = None
        self.abandoned = False
        self.run, self.timeline = Run(recipe, self._clock), Timeline(recipe.task)

    @property
    def paused(self) -> bool:
        """Whether the clock is stopped."""
        return self._since is None

    def pause(self) -> None:
        """Stop at once, even within a generation."""
        self._elapsed, self._since = self._clock(), None

    def resume(self, generations: int | None = None) -> None:
        """Go on, to the end or for so many generations."""
        self._pause_at = None if generations is None else self.run.generations + generations
        if self.paused and not self.run.over:
            self._since = time.perf_counter()

    def carry_out(self, driver: Driver) -> Hosted[None]:
        """Run until the run is over or abandoned."""
        while not self.run.over and not self.abandoned:
            batches = driver.host(self._generation(), self.run.recipe.host)
            answers = None
            try:
                while True:
                    while self.paused and not self.abandoned:
                        yield _PAUSED
                    if self.abandoned:
                        return
                    answers = yield next(batches) if answers is None else batches.send(answers)
            except StopIteration:
                if self.run.generations == self._pause_at:
                    self.pause()
        self.pause()

    def _generation(self) -> Work[None]:
        plant = self.run.present_task
        record = yield from self.run.advance()
        assert self.run.latest
        self.timeline.add(record, self.run.latest, plant)

    def _clock(self) -> float:
        return self._elapsed + (0 if self._since is None else time.perf_counter() - self._since)
