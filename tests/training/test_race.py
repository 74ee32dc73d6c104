import numpy as np
import pytest
from scipy import stats

import upswing
from upswing.training.intervals import median_interval, share_interval
from upswing.training.race import entrants


@pytest.mark.parametrize(("successes", "tries"), [(0, 5), (3, 10), (20, 20)])
def test_the_success_interval_is_wilsons(successes, tries):
    expected = stats.binomtest(successes, tries).proportion_ci(method="wilson")
    assert share_interval(successes, tries) == pytest.approx(tuple(expected), abs=1e-6)


@pytest.mark.parametrize("count", [6, 9, 20, 101])
def test_the_time_interval_is_scipys(count):
    times = np.random.default_rng(count).exponential(size=count)
    expected = stats.quantile_test(times).confidence_interval()
    assert median_interval(times) == pytest.approx((np.median(times), *expected))


def test_unsolved_runs_count_as_endless():
    assert median_interval([1, 2, np.inf]) == (2, None, None)
    assert median_interval([1, *[np.inf] * 5]) == (None, 1, None)


def test_a_race_gives_each_learner_the_runs_that_train_would():
    race = upswing.compare("two-pole", "cma,random", seeds=3, seed=4, generations=120, noise=0.45)
    alone = [
        upswing.train("two-pole", seed=s, generations=120, noise=0.45).summary for s in (4, 5, 6)
    ]
    cma, guessing = race.table
    assert cma.solved == sum(each.solved for each in alone) > guessing.solved
    assert cma.median_episodes == np.median([each.evaluations for each in alone])
    _, curves = race.curves("steps")
    low, median, high = curves["cma"][:, ~np.isnan(curves["cma"][0])]
    assert (np.diff(median) >= 0).all()
    assert (low <= median).all()
    assert (median <= high).all()
    assert race.champions["cma"].evaluate()["survival"] == 1


def test_pairs_that_cannot_work_are_not_offered():
    assert {"lqr", "pid", "random", "q-learning"}.isdisjoint(entrants("double"))
    assert {"ppo", "es"} <= set(entrants("swinger"))
    with pytest.raises(upswing.UpswingError, match="needs a swing-up"):
        upswing.compare("double", ["lqr"])


def test_the_study_starts_all_four_at_five_degrees():
    columns = upswing.study()
    assert list(columns) == ["time", "pid", "random", "hill-climb", "q-learning"]
    assert [column[0] for column in columns.values()] == pytest.approx([0, 5, 5, 5, 5])
    assert np.abs(columns["pid"][columns["time"] >= 2]).max() < 0.1
