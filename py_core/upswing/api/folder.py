"""A run's folder, kept up to date as the run goes, so that stopping it loses nothing."""

import csv
import io
import time
from collections.abc import Iterable
from pathlib import Path

import filelock

from upswing.api import config
from upswing.api.champion import Champion
from upswing.api.files import (
    CHAMPION,
    CHECKPOINT,
    HISTORY,
    AnyPath,
    explained,
    write,
)
from upswing.errors import UpswingError
from upswing.storage import checkpoint, document_for
from upswing.training import Crown, Record, Run

_LEAST_GAP = 1.0  # seconds between saves
_PATIENCE = 100  # times as long as the last save took, so that saving costs under 1%


class RunFolder:
    """Never writes over another run's files, nor while another process does."""

    def __init__(self, folder: AnyPath, run: Run, history: checkpoint.History, own: bool) -> None:
        """Claim the folder now, before any work is done. The run's `own` need not be new."""
        self._path = path = Path(folder).expanduser()
        self._run, self._history = run, history
        self._stored: Crown | None = None
        self._figures, self._due = list(run.recipe.task.wording), 0.0
        self._unwritten = history.records()
        self._begun = False  # whether history.csv has been begun afresh
        self._config = config.place_in(path)
        self._lock = filelock.FileLock(path / ".lock", blocking=False)
        with explained("write to", path):
            path.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except filelock.Timeout:
                raise UpswingError(f"Another process is training in {path}.") from None
        if not own and any((path / name).exists() for name in (CHAMPION, HISTORY, CHECKPOINT)):
            self._lock.release()
            advice = f"Choose another folder, or go on with it: upswing resume {path}"
            raise UpswingError(f"{path} already holds a run. {advice}")

    def begin(self) -> None:
        """Write what the run needs to be resumed, and to be made again."""
        self.save()
        if not (self._run.over and self._config.exists()):
            write(self._config, config.text(self._run.recipe).encode())

    def add(self, record: Record) -> None:
        """Take in a generation, and save if that is due."""
        self._history.append(record)
        self._unwritten.append(record)
        first = self._stored is None
        if (
            first
            or self._run.over
            or record.event in ("solved", "milestone")
            or time.monotonic() > self._due
        ):
            self.save()

    def save(self) -> None:
        """Write everything. The run must be between generations."""
        began = time.monotonic()
        write(self._path / CHECKPOINT, checkpoint.encode(self._run, self._history), durable=True)
        self._write_results()
        self._due = time.monotonic() + max(_LEAST_GAP, _PATIENCE * (time.monotonic() - began))

    def close(self) -> None:
        """Write the last champion and history, or give up the claim if there is none."""
        try:
            self._write_results()
            if self._run.crown is None:
                for path in (self._path / CHECKPOINT, self._config):
                    path.unlink(missing_ok=True)
        finally:
            self._lock.release()

    def _write_results(self) -> None:
        crown = self._run.crown
        if crown and crown is not self._stored:
            Champion(document_for(crown, self._run.recipe)).save(self._path / CHAMPION)
            self._stored = crown
        if self._unwritten and self._begun:
            with (
                explained("write", self._path / HISTORY),
                (self._path / HISTORY).open("ab") as file,
            ):
                file.write(self._rows(self._unwritten))
        elif self._unwritten:
            readings = [name for gauge in self._unwritten[0].gauges for name in gauge.columns()]
            heading = ",".join([*Record._fields[:-3], *self._figures, "event", *readings]) + "\r\n"
            write(self._path / HISTORY, heading.encode() + self._rows(self._unwritten))
            self._begun = True
        self._unwritten = []

    def _rows(self, records: Iterable[Record]) -> bytes:
        text = io.StringIO()
        csv.writer(text).writerows(
            [
                *record[:-3],
                *map((record.validation or {}).get, self._figures),
                record.event,
                *(value for gauge in record.gauges for value in gauge.columns().values()),
            ]
            for record in records
        )
        return text.getvalue().encode()
