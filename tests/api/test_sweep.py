import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import upswing

VARY = {"learner": ["es", "ga"], "lengths": ["0.5", 1]}
SETTINGS = {"seeds": 2, "seed": 7, "generations": 40}


def timeless(rows):
    return [
        {name: value for name, value in row.items() if not name.startswith("seconds")}
        for row in rows
    ]


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    return folder, upswing.sweep("single", VARY, folder, workers=2, **SETTINGS)


def test_each_row_is_the_run_that_train_gives_and_a_rerun_skips_it(local):
    folder, rows = local
    assert [(r["learner"], r["lengths"], r["seed"]) for r in rows[2:5]] == [
        ("es", "1", 7),
        ("es", "1", 8),
        ("ga", "0.5", 7),
    ]
    alone = upswing.train("single", "ga", lengths=0.5, seed=7, generations=40).champion
    assert upswing.load(folder / rows[4]["champion"]) == alone
    assert rows[4]["recovery"] == alone.evaluate()["recovery"]

    (folder / rows[0]["champion"].replace(".champion", "")).write_text('{"cut')
    heard = []
    again = upswing.sweep("single", VARY, folder, on_trial=lambda *n: heard.append(n), **SETTINGS)
    assert (heard, again[1:], timeless(again)) == ([(8, 8)], rows[1:], timeless(rows))
    assert len((folder / "results.csv").read_text().splitlines()) == 9

    table = (folder / "results.csv").read_text()
    upswing.sweep("single", VARY, folder, **SETTINGS | {"seeds": 1})
    assert (folder / "results.1.csv").read_text() == table


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_table(local, tmp_path):
    dask, card = Path(sys.executable).with_name("dask"), tmp_path / "scheduler.json"
    shared = [
        "--scheduler-file",
        card,
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    with ExitStack() as stack:

        def start(*arguments):
            process = subprocess.Popen(
                [dask, *arguments, *shared], cwd=tmp_path, stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        doomed, _ = (start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2))
        while not (card.exists() and card.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        rows = upswing.sweep(
            "single",
            VARY,
            tmp_path,
            scheduler=address,
            on_trial=lambda *_: doomed.kill(),
            **SETTINGS,
        )
        assert doomed.poll() is not None
    assert timeless(rows) == timeless(local[1])
