"""Each of the video's scores, on a made-up episode, against its definition in words."""

import numpy as np
import pytest

import upswing
from upswing.tasks import Double, Move
from upswing.tasks.scores import SCORES, Moment

# Up for 2 s, down for 1 s, up for 1 s. The output changes by 0.5 and the cart moves 0.1 m a step.
HEIGHTS = [1, 1, 0, 1]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("time-up", 3),
        ("streak", 1 + 2**8 + 1),
        ("smooth", 3 / (1 + 2)),
        ("smooth-still", 3 / (1 + 2) / (1 + 0.4)),
        ("published", 0.8 * (1 / 1.25 + 1 / 1.5 + 1 / 2)),
        ("balance-swing", 3 + 0.5**4),
    ],
)
def test_a_score_is_as_defined(name, expected):
    count, earn = SCORES[name]
    books = np.zeros(count)
    for height in HEIGHTS:
        books = earn(books, Moment(1.0, height, [0.0], -0.5, -0.1, 2.5, -0.5, height), ())
    assert books[0] == pytest.approx(expected)


def test_a_short_link_that_hangs_costs_as_much_as_a_long_one():
    def earned(lengths):
        task = Double(lengths=lengths)
        state = task.rules().state_from(np.array([0, 0, np.pi, 0, 0, 0]))
        move = Move(state, [0.0], [0.0], state)
        return task.rules().earn([0.0], move, np.array(task.plant()), task.shaping(0))[0]

    folded = 0.35 + 0.07 * 0.5 + 1 / (1 + 18 * 0.5)
    assert earned((0.25, 1)) == earned((1, 0.25)) == pytest.approx(folded)


def test_the_defaults_learn_to_hold_a_short_first_link():
    outcome = upswing.train("double", lengths=(0.25, 1), generations=60, seed=1)
    assert outcome.validation["recovery"] > 0.5


def test_speed_control_reaches_the_speed_asked_for_as_fast_as_it_may():
    for limit, expected in [(960, 4), (30, 0.5)]:
        task = Double(control="speed", max_acceleration=limit, integrator="xpbd")
        rules = task.rules()
        state = rules.advance(
            rules.state_from(np.array(task.home())), [0.5], np.array(task.plant())
        )
        assert state[1] == pytest.approx(expected)


def test_weak_gravity_under_xpbd_is_searched_in_float64():
    assert Double(integrator="xpbd").precision == np.float32
    assert Double(integrator="xpbd", gravity=0.01).precision == np.float64
    assert Double(integrator="xpbd", control_rate=480).precision == np.float64


def test_pushes_and_end_stops_change_training():
    def first(**settings):
        options = {
            "generations": 1,
            "population": 8,
            "starts": "hanging",
            "episodes": 1,
            "noise": 1,
        }
        return upswing.train("double", **options | settings).history[0]

    assert first(end_stops="stop").steps == 8 * 420 > first().steps
    assert first(pushes=20, end_stops="stop").best_score != first(end_stops="stop").best_score
