"""Drives the run loop on this computer."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from upswing.api.champion import Champion
from upswing.api.engines import engine_for
from upswing.api.files import AnyPath
from upswing.api.folder import RunFolder
from upswing.fuse import complete
from upswing.storage import document_for
from upswing.tasks import Results
from upswing.training import Record, Run, Summary, recipe_from


@dataclass(frozen=True)
class Outcome:
    """What a run made. `validation` holds the champion's results on the run's own starts."""

    champion: Champion
    summary: Summary
    validation: Results
    interrupted: bool
    history: list[Record] = field(repr=False)

    @property
    def solved(self) -> bool:
        """Whether the champion passed the task's test of success."""
        return self.summary.solved


def train(
    task: str = "double",
    learner: str | None = None,
    *,
    out: AnyPath | None = None,
    parent: Champion | None = None,
    on_generation: Callable[[Record], object] | None = None,
    **settings: object,
) -> Outcome:
    """Evolve a champion from random weights, or from `parent`. See docs/settings.md.

    With `out`, the champion and the history are written to that folder as the run goes. Ctrl-C, or
    a KeyboardInterrupt from `on_generation`, ends the run and returns the best so far.
    """
    began = time.perf_counter()
    recipe = recipe_from(task, learner, settings, parent.document.agent() if parent else None)
    engine = engine_for(recipe.host)
    run = Run(recipe, lambda: time.perf_counter() - began)
    history: list[Record] = []
    interrupted, best, stored = False, None, None
    with ExitStack() as stack:
        folder = None if out is None else stack.enter_context(closing(RunFolder(Path(out))))
        try:
            while not run.over:
                history.append(record := complete(run.advance(), engine))
                crown, champion = run.crown, None
                if crown and crown is not stored:
                    champion, stored = Champion(document_for(crown, recipe)), crown
                    best = champion, crown.results
                if folder:
                    folder.add(record, champion)
                if on_generation:
                    on_generation(record)
        except KeyboardInterrupt:
            if best is None:
                raise
            interrupted = True
    assert best is not None
    return Outcome(best[0], run.summary(), best[1], interrupted, history)
