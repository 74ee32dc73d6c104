import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import upswing
from upswing.cli.train import resume
from upswing.version import HOST, VERSION

UPSWING = Path(sys.executable).with_name("upswing")


@pytest.fixture
def run(tmp_path):
    def command(*arguments, status=0):
        done = subprocess.run(
            [UPSWING, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return command


def test_from_training_to_an_exported_controller(run, tmp_path):
    summary = json.loads(run("train", "double", "--seed", "4", "--out", "run", "--json"))
    assert summary["solved"]
    assert 0 < summary["seconds_to_solved"] <= summary["seconds"]
    assert summary["seconds_to_milestone"] is None
    assert summary["steps"] > summary["evaluations"] > summary["generations"] > 1

    link = run("link", "run/champion.json", "--site", "https://example.org/upswing/").strip()
    assert link.startswith("https://example.org/upswing/#/champion/")
    assert len(link) < 2000
    results = json.loads(run("evaluate", link, "--json"))
    assert results.items() >= upswing.load(tmp_path / "run").evaluate().items()
    for printed in (summary, results):
        assert (printed["task"], printed["seed"], printed["upswing"]) == ("double", 4, VERSION)
        assert (printed["host"], printed["settings"]["gravity"]) == (HOST, 9.81)
    assert results["recovery"] >= 0.92

    run("simulate", link, "-o", "motion.csv")
    motion = np.genfromtxt(tmp_path / "motion.csv", delimiter=",", names=True)
    assert motion.dtype.names == tuple("time x v angle1 rate1 angle2 rate2 acceleration".split())
    assert (motion["time"][-1], motion["angle1"][0]) == (20, np.pi)
    assert abs(motion["angle1"][-1]) < 0.3

    run("export", link, "--format", "python", "-o", "controller.py")
    assert "class Controller" in (tmp_path / "controller.py").read_text()


def test_an_unsolved_run_succeeds_and_each_run_gets_its_own_folder(run, tmp_path):
    for _ in range(2):
        assert "Not solved" in run("train", "single", "--learner", "ga", "--generations", "1")
    folders = sorted(path.parent.name for path in tmp_path.glob("runs/*/champion.json"))
    assert folders == ["single-ga-0", "single-ga-0.2"]


def test_resume_names_the_limits_that_hold_a_run_back(tmp_path):
    upswing.train("single", seconds=1e-6, out=tmp_path)
    for flags, advice in [
        ("--generations 5", "give --seconds 0."),
        ("--generations 1", "give --generations above 1 and --seconds 0."),
    ]:
        assert advice in CliRunner().invoke(resume, [str(tmp_path), *flags.split()]).stderr


def test_compare_study_report_and_render_write_their_files(run, tmp_path):
    printed = run(
        *"compare cartpole --learners random,pid --seeds 6 --out race --picture c.png".split()
    )
    assert "6 of 6 (61% to 100%)" in printed
    assert len((tmp_path / "race/runs.csv").read_text().splitlines()) == 13
    run("render", "race/pid.json", "--seconds", "1", "-o", "pid.gif")
    with Image.open(tmp_path / "pid.gif") as film:
        assert film.n_frames > 15
    run("study")
    for name in ("c.png", "study.png"):
        with Image.open(tmp_path / name) as picture:
            assert np.array(picture).std() > 10

    run("train", "cartpole", "--learner", "neat", "--name", "<script>1</script>", "--out", "run")
    run("report", "run")
    page = (tmp_path / "run/report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;1" in page
    assert "<script" not in page
    assert page.count("src=") == page.count('src="data:image/') == 5
    assert "Mean steps" in page


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_ctrl_c_keeps_the_best_so_far(tmp_path):
    command = [UPSWING, "train", "double", "--until", "finished", "--out", tmp_path, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test run in the background would otherwise pass on its deafness to Ctrl-C.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, **pipes) as process:
        next(line for line in process.stderr if "solved" in line)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors) == (0, False)
    assert json.loads(output)["interrupted"]
    assert upswing.load(tmp_path).evaluate()["recovery"] >= 0.92


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("trian", "trian"),
        ("train", "TASK"),
        ("train quadruple", "Unknown task"),
        ("train double --gravty 3", "--gravity"),
        ("train double --population many", "population must be"),
        ("train double --out notes.txt", "notes.txt"),
        ("evaluate .", "has no champion.json"),
        ("evaluate absent.json", "absent.json"),
        ("evaluate notes.txt", "notes.txt is damaged, or is not a champion"),
        ("evaluate https://example.org/#/champion/eNpt", "cut short"),
        ("link double --site example", "http"),
        ("export double --format cobol", "Unknown format"),
        ("export own.json -o own.json", "part of a run"),
        ("export double --format onnx", "Name a file"),
        ("resume notes.txt", "not an Upswing run"),
        ("train --config notes.txt", "not valid TOML"),
        ("compare double --learners es,pid", "pid cannot work on double"),
        ("sweep single --vary noize=1,2", "Did you mean noise"),
        ("simulate double --start 0,0", "6 numbers"),
        ("simulate double --start 9,0,0,0,0,0", "x must be within"),
        ("simulate double --start a", "start"),
        ("simulate double --seconds 1e9", "seconds must be"),
        ("simulate double -o notes.txt/motion.csv", "Cannot write"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, tmp_path, champion, arguments, cause):
    (tmp_path / "notes.txt").write_text("mine")
    champion.save(tmp_path / "own.json")
    (message,) = run(*arguments.split(), status=2).splitlines()
    assert cause in message
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.txt", "own.json"]
