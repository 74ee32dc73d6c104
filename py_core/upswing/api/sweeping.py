"""A grid of settings and seeds, on local processes or a Dask cluster, as one table."""

import hashlib
import itertools
import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from upswing import storage
from upswing.api import own_files
from upswing.api.config import portable
from upswing.api.engines import cores
from upswing.api.extras import needing
from upswing.api.files import AnyPath, explained, read_text, write
from upswing.api.training import carry_out, fresh, prepare, stopwatch
from upswing.errors import UpswingError
from upswing.settings import as_text, build
from upswing.training import Host, Recipe
from upswing.training.own_code import LOADED, take_in
from upswing.training.race import Rules
from upswing.training.recipe import recipe_from
from upswing.version import HOST, VERSION

RESULTS = "results.csv"
MOST_TRIALS = 100_000
Row = dict[str, Any]


class _Trial(NamedTuple):
    """All that a worker needs, as plain data: it may share no files with the sweep."""

    task: str
    learner: str
    values: dict[str, Any]
    sources: dict[str, str]  # the user's own code, by name

    @property
    def key(self) -> str:
        return hashlib.sha256(json.dumps([VERSION, *self]).encode()).hexdigest()[:16]


def sweep(
    task: AnyPath,
    vary: Mapping[str, Sequence[object]],
    out: AnyPath,
    *,
    seeds: int | str = 5,
    workers: int | str = 0,
    scheduler: str | None = None,
    on_trial: Callable[[int, int], object] | None = None,
    **settings: Any,
) -> list[Row]:
    """Train every mix of the values in `vary` on each seed, and write `out`/results.csv.

    A trial that `out` already holds is not run again. `on_trial` hears how many of all are done.
    """
    count, folder = build(Rules, {"seeds": seeds}).seeds, Path(out).expanduser()
    processes = build(Host, {"workers": workers}).workers or cores()
    if not 0 < (total := count * math.prod(map(len, vary.values()))) <= MOST_TRIALS:
        raise UpswingError(f"A sweep may have 1 to {MOST_TRIALS:,} trials, not {total:,}.")
    if "seed" in vary:
        raise UpswingError("Seeds count up from seed. Say how many with seeds.")
    trials, heads = [], []
    for mix in itertools.product(*vary.values()):
        recipe = prepare(task, None, None, settings | dict(zip(vary, mix, strict=True)))
        values, sources = portable(recipe), _sources(recipe)
        varied = {
            name: as_text(values.get(name, value)) for name, value in zip(vary, mix, strict=True)
        }
        for seed in range(recipe.plan.seed, recipe.plan.seed + count):
            trials.append(
                _Trial(recipe.task.name, recipe.learner_name, values | {"seed": seed}, sources)
            )
            heads.append(
                {"task": recipe.task.name, "learner": recipe.learner_name, **varied, "seed": seed}
            )

    _set_aside(folder / RESULTS, {trial.key for trial in trials})
    results = {trial.key: row for trial in trials if (row := _finished(folder, trial.key))}
    waiting = {trial.key: trial for trial in trials if trial.key not in results}
    try:
        with _executor(scheduler, min(processes, len(waiting))) as executor:
            futures = {executor.submit(_run, tuple(trial)): key for key, trial in waiting.items()}
            for future in as_completed(futures):
                key = futures.pop(future)
                results[key], champion = future.result()
                write(folder / "trials" / f"{key}.champion.json", champion)
                write(folder / "trials" / f"{key}.json", json.dumps(results[key]).encode())
                if on_trial:
                    on_trial(len(results), len(results) + len(futures))
    finally:
        pairs = zip(heads, (trial.key for trial in trials), strict=True)
        rows = [
            head | results[key] | {"champion": f"trials/{key}.champion.json"}
            for head, key in pairs
            if key in results
        ]
        if rows:
            columns = {name: np.array([row.get(name) for row in rows], object) for name in rows[0]}
            write(folder / RESULTS, storage.csv_text(columns).encode())
    return rows


def _set_aside(table: Path, keys: set[str]) -> None:
    """Keep an earlier table under another name, unless this sweep has all of its rows."""
    with explained("keep", table):
        earlier = re.findall(rb"trials/(\w+)", table.read_bytes()) if table.exists() else None
        if earlier is not None and not (earlier and keys.issuperset(map(bytes.decode, earlier))):
            names = (table.with_suffix(f".{count}.csv") for count in itertools.count(1))
            table.rename(next(name for name in names if not name.exists()))


def _sources(recipe: Recipe) -> dict[str, str]:
    needed = {recipe.task.name, recipe.learner_name, recipe.values().get("own_score")}
    used = (code.name for code in LOADED.values() if needed & {code.name, code.digest})
    return {name: read_text(own_files.path_of(name)) for name in used}


def _finished(folder: Path, key: str) -> Row | None:
    with suppress(OSError, ValueError):  # a missing or a damaged result is worked out again
        return dict(json.loads((folder / "trials" / f"{key}.json").read_bytes()))
    return None


def _run(trial: tuple[Any, ...]) -> tuple[Row, bytes]:
    task, learner, values, sources = trial
    for name, source in sources.items():
        take_in(name, source)
    values = values | {"workers": 1}
    parent = storage.links.from_link(values.pop("from")).agent() if "from" in values else None
    recipe = recipe_from(task, learner, values, parent)
    outcome = carry_out(fresh(recipe, stopwatch()), None, None)
    if outcome.interrupted:
        raise KeyboardInterrupt
    row = outcome.summary._asdict() | outcome.champion.evaluate(workers=1)
    return row | {"upswing": VERSION, "host": HOST}, storage.encode(outcome.champion.document)


@contextmanager
def _executor(scheduler: str | None, processes: int) -> Iterator[Executor]:
    if scheduler is None:
        from loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(processes or 1)
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)
        return
    with needing("dask", "A scheduler"):
        from distributed import Client
    try:
        client: Any = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise UpswingError(f"No Dask scheduler answers at {scheduler}.") from None
    with client:
        yield client.get_executor(pure=False)
