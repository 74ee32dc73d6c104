import pytest

import upswing

CLEAN = 'task = "single"\nlearner = "ga"\nmax_speed = 5\nlengths = [0.5]\ngenerations = 2\n'


def trained(folder, data, **settings):
    (folder / "run.toml").write_bytes(data)
    return upswing.train(config=folder / "run.toml", population=8, **settings).champion


def test_a_file_from_windows_or_an_editor_reads_the_same(tmp_path):
    resaved = "# ünï\r\n" + CLEAN.replace("\n", "  \r\n\r\n").replace(
        "max_speed = 5", "Max-Speed=5.0"
    )
    expected = upswing.train("single", "ga", max_speed=5, lengths=0.5, generations=2, population=8)
    assert trained(tmp_path, resaved.encode("utf-8-sig")) == expected.champion
    assert trained(tmp_path, CLEAN.encode(), max_speed=6).document.task.max_speed == 6


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.replace("max_speed", "max_sped").encode(), "Did you mean max_speed"),
        (CLEAN.replace("single", "singel").encode(), "Did you mean single"),
        (CLEAN.replace("= 5", "= true").encode(), "max_speed must be"),
        (b"[plant]\ngravity = 3", r"section, \[plant\]"),
        (CLEAN.encode("utf-16"), "Save it as UTF-8"),
        (b"#" * 5_000_000, "too large"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_explained(tmp_path, data, message):
    with pytest.raises(upswing.UpswingError, match=message):
        trained(tmp_path, data)


def test_a_fork_writes_the_files_that_make_it_again(tmp_path):
    name = 'my "best" \\ one'
    fork = upswing.train(
        "single", parent="single", gravity=5, generations=2, out=tmp_path / "a", name=name
    )
    (tmp_path / "a").rename(tmp_path / "moved")
    assert upswing.train(config=tmp_path / "moved/config.toml").champion == fork.champion
    assert fork.champion.document.origin.name == name


def test_a_preset_or_a_learner_overrules_a_file_and_a_parent(tmp_path):
    quick = {"generations": 1, "population": 8}
    assert (
        upswing.train(parent="single", preset="robust", **quick).champion.document.task.delay == 1
    )
    upswing.train("single", out=tmp_path, **quick)
    assert (
        upswing.train(config=tmp_path / "config.toml", preset="robust").champion.document.task.delay
        == 1
    )
    assert (
        upswing.train(None, "ga", config=tmp_path / "config.toml").champion.document.origin.learner
        == "ga"
    )


def test_a_persons_own_files_are_left_alone(tmp_path):
    (tmp_path / "config.toml").write_text(CLEAN)
    outcome = upswing.train(config=tmp_path / "config.toml", out=tmp_path)
    assert (tmp_path / "config.toml").read_text() == CLEAN
    assert upswing.train(config=tmp_path / "run-config.toml").champion == outcome.champion
    upswing.resume(tmp_path / "checkpoint.upswing", generations=30)
    assert upswing.load(tmp_path) == outcome.champion


def test_what_is_too_large_is_refused_before_any_work():
    with pytest.raises(upswing.UpswingError, match="weights"):
        upswing.train("double", "esp", subpopulations=8, units=64)
    with pytest.raises(upswing.UpswingError, match="population may have"):
        upswing.train("double", "ga", network="recurrent", units=64, population=10_000)
