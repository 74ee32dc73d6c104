import subprocess
import sys
from pathlib import Path

import pytest

import upswing
from upswing import UpswingError
from upswing.learners import LEARNERS
from upswing.tasks import TASKS
from upswing.tasks.custom import PROBLEMS
from upswing.tasks.scores import SCORES

EXAMPLES = Path(__file__).parents[2] / "examples"
BEAM = (EXAMPLES / "ball_and_beam.py").read_text(encoding="utf-8")
UPSWING = Path(sys.executable).with_name("upswing")


@pytest.fixture(autouse=True)
def forgotten():
    registries = TASKS, LEARNERS, PROBLEMS, SCORES
    before = [dict(each) for each in registries]
    yield
    for registry, contents in zip(registries, before, strict=True):
        registry.clear()
        registry.update(contents)


def test_a_task_of_ones_own_is_solved_and_needs_its_file_again(tmp_path):
    outcome = upswing.train(EXAMPLES / "ball_and_beam.py", out=tmp_path / "run", generations=500)
    assert outcome.solved
    assert abs(outcome.champion.simulate(6)["place"][-1]) < 0.05
    assert "def act" in outcome.champion.export()
    assert b"sincos" not in b"".join(path.read_bytes() for path in (tmp_path / "run").iterdir())

    command = [UPSWING, "evaluate", tmp_path / "run"]
    refused = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (refused.returncode, "needs 'ball_and_beam.py' again" in refused.stderr) == (2, True)
    resaved = tmp_path / "ball_and_beam.py"
    resaved.write_bytes(BEAM.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "Mean reward" in subprocess.check_output([*command, "--using", resaved], text=True)


def test_a_learner_of_ones_own_solves_and_resumes(tmp_path):
    upswing.train("single", EXAMPLES / "cross_entropy.py", generations=5, out=tmp_path)
    resumed = upswing.resume(tmp_path, generations=1000)
    assert resumed.solved
    assert resumed.champion == upswing.train(config=tmp_path / "config.toml").champion


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "sine, _ = sincos(tilt)",
            "sine = np.sin(tilt)",
            r"line \d+ \(sine = np.sin.*cannot trace np.sin",
        ),
        (
            "return np.abs(state[0]) > 1",
            "return state[0] > 1 or state[0] < -1",
            "line .*Python branch",
        ),
        (
            "place, speed, _ = state",
            "place, speed, _ = stat",
            r"\(place, speed, _ = stat\): NameError",
        ),
        ("def failed(self, state):", "def failed(self, state)", r"line \d+ .*expected ':'"),
        (", speed, tilt]", ", speed]", "must return a list of 3 values"),
        ("def reward(self, state, actions)", "def reward(self, state)", r"take \(state, actions\)"),
        (
            "        return 1 / (1 + 50",
            "        1 / (1 + 50",
            "reward in mine.py must return a number",
        ),
        ("return np.abs(state[0]) > 1", "return False", "must return a comparison"),
        ("2.0 * turn", "np.random.rand() * turn", "cannot be random"),
        ('("turn",)', '("turn")', "actions"),
        ("0.02, 6, 0.8", "0.02, 1e9, 0.8", "1 to 100,000 steps"),
        ("def reward", "def rewrad", "has no reward"),
    ],
)
def test_a_fault_is_pointed_at(tmp_path, old, new, message):
    assert old in BEAM
    (tmp_path / "mine.py").write_text(BEAM.replace(old, new), encoding="utf-8")
    with pytest.raises(UpswingError, match=message):
        upswing.train(tmp_path / "mine.py")


def test_a_champion_of_ones_own_score_links_without_it(tmp_path):
    (tmp_path / "low.py").write_text("def score(now):\n    return -now.height\n")
    outcome = upswing.train("single", using=tmp_path / "low.py", starts="hanging", generations=2)
    assert 0.9 < outcome.history[-1].best_score <= 1
    link = outcome.champion.link()
    del SCORES[outcome.champion.document.task.own_score]
    assert upswing.load(link).evaluate()["from_hanging"] == 0
    assert (
        upswing.train("single", parent=link, generations=1).champion.document.task.own_score == ""
    )
