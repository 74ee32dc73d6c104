import csv
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import upswing
from upswing.api.engines import engine_for

QUICK = {"population": 8, "episode_seconds": 1, "generations": 3}


def test_the_readmes_example_works(tmp_path, monkeypatch, capsys):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    assert len([line for line in code.splitlines() if line]) <= 5
    monkeypatch.chdir(tmp_path)
    scope = {}
    exec(code, scope)
    results, link = capsys.readouterr().out.splitlines()
    assert "'from_hanging': 1.0" in results
    assert upswing.load(link) == upswing.load("champion.json") == scope["champion"]


def test_a_run_writes_its_folder_and_never_over_another(tmp_path):
    outcome = upswing.train("single", out=tmp_path, **QUICK)
    with (tmp_path / "history.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [row["generation"] for row in rows] == ["1", "2", "3"]
    assert int(rows[-1]["steps"]) == outcome.summary.steps
    assert (rows[0]["recovery"], rows[1]["recovery"]) == ("0.0", "")
    with pytest.raises(upswing.UpswingError, match="already holds a run"):
        upswing.train("single", out=tmp_path, seed=1, **QUICK)
    assert upswing.load(tmp_path) == outcome.champion


def test_a_champion_carries_its_plant():
    champion = upswing.train("double", gravity=3, lengths=(0.5, 2), **QUICK).champion
    opened = upswing.load(champion.link())
    assert (opened.document.task.gravity, opened.document.task.lengths) == (3, (0.5, 2))
    np.testing.assert_equal(opened.simulate(2), champion.simulate(2))


@pytest.mark.parametrize("learner", ["es", "ga"])
def test_a_champion_evolved_further_is_never_worse_and_keeps_its_plant(learner):
    parent = upswing.load("double-short-tip")
    outcome = upswing.train("double", learner, parent=parent, generations=2, noise=2)
    assert outcome.solved
    assert outcome.validation["recovery"] > 0.96
    assert (outcome.history[0].event, outcome.history[0].validation) == (
        "solved",
        outcome.validation,
    )
    assert outcome.champion.document.task == parent.document.task
    assert outcome.champion.document.origin.parent
    with pytest.raises(upswing.UpswingError, match="units must stay 12"):
        upswing.train("double", learner, parent=parent, units=3)
    with pytest.raises(upswing.UpswingError, match="task double, not single"):
        upswing.train("single", learner, parent=parent)


def test_polishing_a_rough_champion_improves_it():
    rough = upswing.load("double-rough")
    before, after = (
        rough.evaluate(),
        upswing.train(parent="double-rough", polish=200).champion.evaluate(),
    )
    assert after["swing_up_seconds"] < before["swing_up_seconds"] - 0.5
    assert after["recovery"] > before["recovery"]


SWEEP = """
import multiprocessing, upswing
def recovery(name):
    return upswing.load(name).evaluate(workers=2)["recovery"]
expected = recovery("single")
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.map(recovery, ["single", "double"])[0] == expected
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks by default")
def test_a_forked_process_gets_an_engine_of_its_own():
    assert subprocess.run([sys.executable, "-c", SWEEP], timeout=120, check=False).returncode == 0


def test_a_run_stopped_before_its_first_champion_leaves_its_folder_free(tmp_path, monkeypatch):
    def interrupt(run):
        raise KeyboardInterrupt

    monkeypatch.setattr("upswing.training.Run.advance", interrupt)
    with pytest.raises(KeyboardInterrupt):
        upswing.train(out=tmp_path)
    monkeypatch.undo()
    assert upswing.train("single", out=tmp_path, **QUICK).summary.generations == 3


def test_numpy_takes_over_with_a_notice_when_wasmtime_is_missing(monkeypatch):
    expected = upswing.train("single", **QUICK).champion
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    monkeypatch.delitem(sys.modules, "upswing.fuse.native")
    engine_for.cache_clear()
    with pytest.warns(RuntimeWarning, match="NumPy engine"):
        assert upswing.train("single", **QUICK).champion == expected
    engine_for.cache_clear()


def test_runs_and_champions_display_themselves():
    outcome = upswing.train("cartpole", "pid")
    assert "image/gif" in outcome.champion._repr_html_()
    assert "<h2>Training</h2>" in outcome._repr_html_()


def test_the_built_in_champion_holds_for_ten_minutes(champion):
    motion = champion.simulate(610)
    hold = {name: column[motion["time"] >= 10] for name, column in motion.items()}
    assert (np.cos(hold["angle1"]) + np.cos(hold["angle2"])).min() > 1.9
    assert np.sqrt(np.mean(hold["acceleration"] ** 2)) < 0.1
    assert np.abs(hold["x"]).max() < 0.1
