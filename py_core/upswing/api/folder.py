"""A run's folder, kept up to date as the run goes, so that stopping it loses nothing."""

import csv
from pathlib import Path

from upswing.api.champion import Champion
from upswing.api.files import AnyPath, explained
from upswing.errors import UpswingError
from upswing.storage import document_for
from upswing.training import Crown, Record, Run

CHAMPION, HISTORY = "champion.json", "history.csv"


class RunFolder:
    """Writes `champion.json` and `history.csv`, and never over another run's."""

    def __init__(self, folder: AnyPath, run: Run) -> None:
        """Claim the folder now, so that a bad one is refused before any work is done."""
        self._path = path = Path(folder).expanduser()
        self._run = run
        self._stored: Crown | None = None
        self._figures: list[str] = []
        with explained("write to", path):
            if (path / CHAMPION).exists() or (path / HISTORY).exists():
                raise UpswingError(f"{path} already holds a run. Choose another folder.")
            path.mkdir(parents=True, exist_ok=True)
            self._file = (path / HISTORY).open("x", newline="", encoding="utf-8")
        self._history = csv.writer(self._file)

    def add(self, record: Record) -> None:
        """Append a generation, and store its champion if it crowned one."""
        *numbers, validation, event, gauges = record
        figures = dict(validation or {})
        readings = {name: value for gauge in gauges for name, value in gauge.columns().items()}
        self._store()
        with explained("write", self._path / HISTORY):
            if not self._figures:  # the first generation is always validated
                self._figures = list(figures)
                self._history.writerow([*Record._fields[:-3], *figures, "event", *readings])
            self._history.writerow(
                [*numbers, *map(figures.get, self._figures), event, *readings.values()]
            )
            if validation:
                self._file.flush()

    def close(self) -> None:
        """Store the last champion and finish the history, or give up the claim if there is none."""
        self._store()
        with explained("write", self._path / HISTORY):
            self._file.close()
            if self._stored is None:
                (self._path / HISTORY).unlink()

    def _store(self) -> None:
        crown = self._run.crown
        if crown and crown is not self._stored:
            Champion(document_for(crown, self._run.recipe)).save(self._path / CHAMPION)
            self._stored = crown
