"""Drives the run loop on this computer."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field

from upswing.api.champion import Champion, load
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
    parent: Champion | AnyPath | None = None,
    on_generation: Callable[[Record], object] | None = None,
    **settings: object,
) -> Outcome:
    """Evolve a champion from random weights, or from `parent`. See docs/settings.md.

    With `out`, the champion and the history are written to that folder as the run goes. Ctrl-C, or
    a KeyboardInterrupt from `on_generation`, ends the run and returns the best so far.
    """
    began = time.perf_counter()
    if parent is not None and not isinstance(parent, Champion):
        parent = load(parent)
    recipe = recipe_from(task, learner, settings, parent.document.agent() if parent else None)
    engine = engine_for(recipe.host)
    run = Run(recipe, lambda: time.perf_counter() - began)
    history: list[Record] = []
    interrupted = False
    with ExitStack() as stack:
        folder = None if out is None else stack.enter_context(closing(RunFolder(out, run)))
        try:
            while not run.over:
                history.append(complete(run.advance(), engine))
                if folder:
                    folder.add(history[-1])
                if on_generation:
                    on_generation(history[-1])
        except KeyboardInterrupt:
            if run.crown is None:
                raise
            interrupted = True
            with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait for this
                complete(run.conclude(), engine)
    assert run.crown
    champion = Champion(document_for(run.crown, recipe))
    return Outcome(champion, run.summary(), run.crown.results, interrupted, history)
