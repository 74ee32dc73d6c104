"""A run that is stopped, however roughly, goes on as if it had not been."""

import csv
import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import upswing
from tests.brief import BRIEF, brief
from upswing.learners import LEARNERS
from upswing.storage import checkpoint

UPSWING = Path(sys.executable).with_name("upswing")
FIXTURES = Path(__file__).parents[1] / "storage/fixtures"


class PowerCutError(Exception):
    pass


def story(outcome):
    document = outcome.champion.document
    past = [record._replace(seconds=0) for record in outcome.history]
    return document.weights, document.scales, document.origin.generation, past


def history(folder):
    with (folder / "history.csv").open() as file:
        return [row | {"seconds": 0} for row in csv.DictReader(file)]


def test_every_learner_that_trains_is_covered():
    assert set(BRIEF) == {name for name, kind in LEARNERS.items() if kind.trains}


@pytest.mark.parametrize("learner", BRIEF)
def test_a_resumed_run_is_the_unbroken_run(learner, tmp_path, monkeypatch):
    whole = brief(learner, generations=24, out=tmp_path / "whole")
    monkeypatch.setattr("upswing.api.folder._LEAST_GAP", 0)
    monkeypatch.setattr("upswing.api.folder._PATIENCE", 0)

    def cut(record):
        if record.generation in (3, 10, 17):
            raise KeyboardInterrupt if record.generation == 10 else PowerCutError

    with pytest.raises(PowerCutError):
        brief(learner, generations=24, out=tmp_path / "cut", on_generation=cut)
    assert upswing.resume(tmp_path / "cut", on_generation=cut).interrupted
    with pytest.raises(PowerCutError):
        upswing.resume(tmp_path / "cut", on_generation=cut, workers=1)
    assert story(upswing.resume(tmp_path / "cut")) == story(whole)
    assert history(tmp_path / "cut") == history(tmp_path / "whole")
    assert upswing.load(tmp_path / "cut") == whole.champion


def test_a_limit_that_is_raised_leaves_no_trace_on_the_champion(tmp_path):
    upswing.train("double", seed=0, generations=89, out=tmp_path)
    assert upswing.load(tmp_path).document.origin.generation == 89
    assert upswing.resume(tmp_path).summary.generations == 89
    resumed = upswing.resume(tmp_path, generations=20_000)
    assert resumed.champion.document.weights == upswing.load("double-rough").document.weights


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGKILL")
def test_kill_9_and_resume(tmp_path):
    flags = ["--seed", "2", "--until", "finished", "--polish", "250"]
    for command, wait in [(["train", "single", *flags, "--out"], 0), (["resume"], 2)]:
        with subprocess.Popen([UPSWING, *command, tmp_path], stderr=subprocess.DEVNULL) as process:
            while not (tmp_path / "checkpoint.upswing").exists():
                time.sleep(0.005)
            time.sleep(wait)
            process.kill()
    printed = subprocess.check_output([UPSWING, "resume", tmp_path, "--json"])
    whole = upswing.train("single", seed=2, until="finished", polish=250)
    assert json.loads(printed)["generations"] == whole.summary.generations
    assert upswing.load(tmp_path) == whole.champion
    assert upswing.train(config=tmp_path / "config.toml").champion == whole.champion


def test_a_folder_in_use_is_refused(tmp_path):
    def meddle(record):
        with pytest.raises(upswing.UpswingError, match="Another process"):
            upswing.resume(tmp_path)

    assert brief("es", generations=1, out=tmp_path, on_generation=meddle).history


def test_a_full_disk_is_explained_and_leaves_the_last_checkpoint(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def fill(record):
        monkeypatch.setattr(os, "fsync", full)

    with pytest.raises(upswing.UpswingError, match=r"checkpoint\.upswing: No space left"):
        brief("es", generations=5, out=tmp_path, on_generation=fill)
    monkeypatch.undo()
    assert story(upswing.resume(tmp_path)) == story(brief("es", generations=5))
    assert not list(tmp_path.glob("*.tmp"))


@pytest.mark.parametrize("learner", BRIEF)
def test_stored_runs_still_open_and_go_on(learner):
    outcome = upswing.resume(FIXTURES / f"{learner}-v1.upswing", generations=8)
    assert [record.generation for record in outcome.history] == list(range(1, 9))


@given(st.data())
def test_a_damaged_checkpoint_is_refused(data):
    whole = (FIXTURES / "neat-v1.upswing").read_bytes()
    at = data.draw(st.integers(0, len(whole) - 1))
    damaged = whole[:at] + data.draw(
        st.sampled_from([b"", bytes([whole[at] ^ 2]) + whole[at + 1 :]])
    )
    with pytest.raises(upswing.UpswingError, match=r"damaged|not an Upswing run|newer"):
        checkpoint.decode(damaged, "It", float)
