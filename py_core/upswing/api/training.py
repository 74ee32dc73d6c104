"""Drives the run loop on this computer."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from upswing.api import config as configs
from upswing.api import own_files
from upswing.api.champion import Champion, load
from upswing.api.engines import engine_for, one_blas_thread
from upswing.api.files import CHAMPION, CHECKPOINT, AnyPath, read_bytes
from upswing.api.folder import RunFolder
from upswing.errors import UpswingError
from upswing.fuse import complete
from upswing.settings import check_names
from upswing.storage import checkpoint, document_for
from upswing.tasks import Results
from upswing.training import Recipe, Record, Run, Summary, recipe_from
from upswing.training.own_code import LOADED, pointing_at, try_score

OnGeneration = Callable[[Record], object]
RESUME_MAY_CHANGE = ("generations", "seconds", "until", "workers", "engine")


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

    def report(self) -> str:
        """Return one self-contained HTML page: curves, network, results and animation."""
        from upswing.api.report import page

        return page(self.champion, self.summary, self.history)

    def _repr_html_(self) -> str:
        from upswing.api.report import fragment

        return fragment(self.champion, self.summary, self.history, strict=False)


def stopwatch() -> Callable[[], float]:
    """Return a clock that starts now."""
    began = time.perf_counter()
    return lambda: time.perf_counter() - began


def train(
    task: AnyPath | None = None,
    learner: AnyPath | None = None,
    *,
    out: AnyPath | None = None,
    parent: Champion | AnyPath | None = None,
    on_generation: OnGeneration | None = None,
    **settings: object,
) -> Outcome:
    """Evolve a champion from random weights, or from `parent`. See docs/settings.md.

    With `out`, the run is saved in that folder as it goes. Ctrl-C, or a KeyboardInterrupt from
    `on_generation`, ends the run and returns the best so far.
    """
    clock = stopwatch()
    return carry_out(fresh(prepare(task, learner, parent, settings), clock), out, on_generation)


def resume(
    source: AnyPath,
    *,
    out: AnyPath | None = None,
    on_generation: OnGeneration | None = None,
    **changes: object,
) -> Outcome:
    """Go on with the run in a folder, saving there; or in a file, saving only to `out`."""
    saved, home = reopen(source, changes)
    return carry_out(saved, out or home, on_generation, own=out is None)


def prepare(
    task: AnyPath | None,
    learner: AnyPath | None,
    parent: Champion | AnyPath | None,
    settings: dict[str, Any],
) -> Recipe:
    """Check a request, whose settings may name a `config` file and a file that it is `using`."""
    path = settings.get("config")
    values = configs.overruled(configs.read(path) if path else {}, settings, learner)
    written = {key: values.pop(key, None) for key in ("config", "task", "learner", "from", "using")}
    chosen = task or written["task"], learner or written["learner"]
    task_name, learner_name = (own_files.named(each) if each else None for each in chosen)
    if written["using"]:
        code = own_files.use(written["using"])
        if code.has_score:
            values["own_score"] = code.digest
        elif code.name not in (task_name, learner_name):
            raise UpswingError(f"{code.name} has no function called score.")
    parent = written["from"] if parent is None else parent
    source = parent if parent is None or isinstance(parent, Champion) else load(parent)
    agent = source.document.agent() if source else None
    usual = agent.task.name if agent else "double"
    return try_score(recipe_from(task_name or usual, learner_name, values, agent))


def fresh(recipe: Recipe, clock: Callable[[], float]) -> checkpoint.Saved:
    """Begin a run."""
    with pointing_at(*LOADED):
        return checkpoint.Saved(Run(recipe, clock), checkpoint.History())


def reopen(source: AnyPath, changes: dict[str, Any]) -> tuple[checkpoint.Saved, Path | None]:
    """Read a saved run, and say which folder is its own, if it has one."""
    check_names("change to a run", changes, RESUME_MAY_CHANGE)
    given = Path(source).expanduser()
    path = given / CHECKPOINT if given.is_dir() else given
    if given.is_dir() and not path.exists():
        advice = " Its champion can be taken further with train --from."
        raise UpswingError(f"{source} has no {CHECKPOINT}.{advice * (given / CHAMPION).exists()}")
    data = read_bytes(path, checkpoint.MAX_BYTES)
    return checkpoint.decode(
        data, str(path), stopwatch(), changes
    ), given if given.is_dir() else None


def carry_out(
    saved: checkpoint.Saved,
    out: AnyPath | None,
    on_generation: OnGeneration | None,
    own: bool = False,
) -> Outcome:
    """Run to the end, or until Ctrl-C."""
    run, engine, history = saved.run, engine_for(saved.run.recipe.host), saved.history.records()
    interrupted, whole = False, True
    with ExitStack() as stack:
        folder = None if out is None else stack.enter_context(closing(RunFolder(out, *saved, own)))
        if folder:
            folder.begin()
        try:
            with (
                pointing_at(*LOADED),
                one_blas_thread(),
                _first_interrupt_deferred() as asked_to_stop,
            ):
                while not run.over:
                    whole = False
                    history.append(complete(run.advance(), engine))
                    if folder:
                        folder.add(history[-1])
                    whole = True
                    if on_generation:
                        on_generation(history[-1])
                    if asked_to_stop:
                        raise KeyboardInterrupt
        except KeyboardInterrupt:
            if run.crown is None:
                raise
            interrupted = True
            with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait for this
                if whole:
                    complete(run.conclude(), engine)
                if whole and folder:
                    folder.save()
    return outcome_of(run, history, interrupted)


def outcome_of(run: Run, history: list[Record], interrupted: bool = False) -> Outcome:
    """Sum a run up."""
    if run.crown is None:
        raise UpswingError("That run has not finished its first generation. Resume it.")
    champion = Champion(document_for(run.crown, run.recipe))
    return Outcome(champion, run.summary(), run.crown.results, interrupted, history)


@contextmanager
def _first_interrupt_deferred() -> Iterator[list[bool]]:
    """Let a generation end before Ctrl-C acts, so that the run can be saved whole."""
    asked: list[bool] = []
    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not usual or threading.current_thread() is not threading.main_thread():
        yield asked
        return

    def note(*_: object) -> None:
        asked.append(True)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, note)
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
