"""A run that a page can pause, step, save and abandon."""

import time
from collections.abc import Callable

from upswing.browser.driver import Batch, Driver, Hosted
from upswing.browser.timeline import Timeline
from upswing.fuse import Work
from upswing.storage import checkpoint
from upswing.storage.checkpoint import Saved
from upswing.training import Recipe, Record, Run

_PAUSED = Batch(rest=20)
_SAVE_EVERY = 2.0  # seconds of training
_LONGEST_WAIT = 1.5  # seconds, for a generation to end


class Training:
    """It begins paused. Time spent paused, or after the end, is not on the run's clock."""

    def __init__(
        self,
        source: Recipe | Callable[[Callable[[], float]], Saved],
        note: Callable[[Run, Record], None] | None = None,
    ) -> None:
        """Begin a recipe, or what `source` reads, given a clock. With `note`, keep no past."""
        self._note, self._elapsed = note, 0.0
        self._since: float | None = time.perf_counter()
        self._pause_at: int | None = None
        self._whole, self._saved_at = True, -_SAVE_EVERY  # whole: it is between generations
        self._saved: bytes | None = None
        self._wanted = self.abandoned = False  # wanted: a checkpoint, even if it is paused
        if isinstance(source, Recipe):
            self.run, self._history = Run(source, self._clock), checkpoint.History()
        else:
            self.run, self._history = source(self._clock)
        self.timeline = Timeline(self.run.recipe.task)
        for record in self._history.records():
            self.timeline.add(record)
        self.pause()

    @property
    def paused(self) -> bool:
        """Whether the clock is stopped."""
        return self._since is None

    @property
    def over(self) -> bool:
        """Whether the run has ended, which is not until its last generation has been validated."""
        return self._whole and self.run.over

    def pause(self) -> None:
        """Stop at once, even within a generation."""
        self._elapsed, self._since = self._clock(), None

    def resume(self, generations: int | None = None) -> None:
        """Go on, to the end or for so many generations."""
        self._pause_at = None if generations is None else self.run.generations + generations
        if self.paused and not self.over:
            self._since = time.perf_counter()

    def carry_out(self, driver: Driver) -> Hosted[None]:
        """Run until the run is over or abandoned."""
        while not self.run.over and not self.abandoned:
            batches = driver.host(self._generation(), self.run.recipe.host)
            answers = None
            try:
                while True:
                    while self.paused and not (self.abandoned or self._wanted):
                        yield _PAUSED
                    if self.abandoned:
                        return
                    answers = yield next(batches) if answers is None else batches.send(answers)
            except StopIteration:
                if self.run.generations == self._pause_at:
                    self.pause()
        self.pause()

    def saved(self, now: bool) -> Hosted[bytes | None]:
        """Hand over the latest checkpoint, once. For one of `now`, end the generation first."""
        if now and self._whole:
            self._save()
        elif now:
            self._wanted, due = True, time.perf_counter() + _LONGEST_WAIT
            while self._wanted and time.perf_counter() < due:
                yield _PAUSED
            self._wanted = False
        file, self._saved = self._saved, None
        return file

    def _generation(self) -> Work[None]:
        plant, self._whole = self.run.present_task, False
        record = yield from self.run.advance()
        self._whole = True
        if self._note:
            return self._note(self.run, record)
        self._history.append(record)
        latest = self.run.latest
        self.timeline.add(record, latest and (lambda: latest.leader.on(plant)))
        notable = self.run.over or record.event in ("solved", "milestone")
        notable |= self._wanted or self.run.generations == self._pause_at
        if notable or self._clock() > self._saved_at + _SAVE_EVERY:
            self._save()
        return None

    def _save(self) -> None:
        self._wanted = False
        self._saved, self._saved_at = checkpoint.encode(self.run, self._history), self._clock()

    def _clock(self) -> float:
        return self._elapsed + (0 if self._since is None else time.perf_counter() - self._since)
