"""The definitions of starts, held and solved."""

import math
from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from upswing.fuse import Call, Step
from upswing.physics import chain
from upswing.tasks import TASKS, Double, Trial

TASK = Double()
MIRRORED = [kind() for name, kind in TASKS.items() if name != "swinger"]


def test_the_main_task_is_the_one_described():
    assert Double((1, 1), (2, 1), 9.81, 0, 2.5, 30, 8, 60) == TASK
    assert TASK.rules().substeps == 1


@pytest.mark.parametrize(
    ("purpose", "hanging", "random"), [("validation", 32, 256), ("test", 1000, 1000)]
)
def test_starts_are_as_defined(purpose, hanging, random):
    trial = TASK.trial(np.random.default_rng(0), purpose)
    assert (trial.starts.shape, trial.steps) == ((6, hanging + random), 1200)
    assert trial.starts[:, 0].tolist() == [0, 0, math.pi, 0, math.pi, 0]
    offsets = np.abs(trial.starts[:, :hanging].T - TASK.home()).max(0)
    np.testing.assert_allclose(offsets, [0, 0, 0.02, 0, 0.02, 0], rtol=0.15)
    assert offsets.max() <= 0.02
    limits = np.array([1, 0, math.pi, 3, math.pi, 3])
    np.testing.assert_allclose(trial.starts[:, hanging:].max(1), limits, rtol=0.1)
    np.testing.assert_allclose(trial.starts[:, hanging:].min(1), -limits, rtol=0.1)


def measure(*episodes):
    """Judge made-up episodes, each a function from the step to the cart's x and both angles."""
    rules, plant = TASK.rules(), np.array(TASK.plant())
    tally = np.zeros((rules.tallies, len(episodes)))
    for step in range(1, 1201):
        x, angle = np.transpose([episode(step) for episode in episodes])
        state = rules.state_from([x, 0 * x, angle, 0 * x, angle, 0 * x])
        tally, _ = rules.tally(tally, state, state, plant)
    starts = np.zeros((6, len(episodes)))
    starts[3, 1:] = 1  # all but the first are random starts
    return TASK.measure(Trial(starts, 1200), np.array(tally))


UP, NOT_UP = math.acos(0.9501), math.acos(0.9499)


@pytest.mark.parametrize(
    ("episode", "held"),
    [
        (lambda step: (2.49, UP), True),
        (lambda step: (0, NOT_UP), False),
        (lambda step: (0, UP if step >= 900 else 3), True),
        (lambda step: (0, UP if step > 900 else 3), False),
        (lambda step: (0, NOT_UP if step == 1200 else 0), False),
    ],
)
def test_held_is_up_for_the_last_five_seconds(episode, held):
    results = measure(episode, episode)
    assert results["from_hanging"] == results["recovery"] == held


def test_touching_an_end_stop_ends_the_episode_as_a_failure():
    rules, plant = TASK.rules(), np.array(TASK.plant())
    state = rules.state_from(np.array([-2.5, 0, 0, 0, 0, 0]))
    _, known = rules.tally(np.zeros(rules.tallies), state, state, plant)
    assert known
    assert measure(lambda step: (-2.5, 0), lambda step: (0, 0))["from_hanging"] == 0


def test_swing_up_time_is_when_it_stays_up():
    def wobbly(step):
        return 0.25, 3 if step < 60 or step == 149 else 0

    results = measure(wobbly, wobbly)
    assert (results["swing_up_seconds"], results["hold_offset"]) == (2.5, 0.25)


@pytest.mark.parametrize(
    ("hanging", "recovery", "solved"),
    [(1, 244 / 256, True), (1, 243 / 256, False), (31 / 32, 1, False)],
)
def test_solved(hanging, recovery, solved):
    assert TASK.solved({"from_hanging": hanging, "recovery": recovery}) == solved


@pytest.mark.parametrize(
    "task", [*MIRRORED, *(Double(sensors=each) for each in ("video", "angles", "end-stops"))]
)
def test_inputs_mirror_as_declared(task):
    rules = task.rules()
    physical = np.random.default_rng(0).normal(size=(len(task.state_names()), 9))
    seen, mirrored = (np.array(rules.observe(rules.state_from(s))) for s in (physical, -physical))
    signs = np.array([[-1 if each.odd else 1] for each in task.inputs()])
    np.testing.assert_allclose(mirrored, signs * seen, atol=1e-14)
    assert sorted(signs.ravel()) == list(signs.ravel())


@given(
    st.tuples(*[st.sampled_from([0.1, 0.3, 1, 5])] * 2),
    st.tuples(*[st.sampled_from([0.1, 1, 3, 10])] * 2),
    st.sampled_from([2, 10, 50]),
    st.sampled_from([30, 60, 500]),
)
def test_any_plant_keeps_its_energy_or_is_doubted(engine, lengths, masses, gravity, rate):
    task = Double(lengths, masses, gravity, control_rate=rate)
    assume(not task.doubt())
    rules = task.rules()
    start = np.array(rules.state_from(list(task.random_starts(np.random.default_rng(0), 16))))
    start[4::3] = 0
    call = Call(coasting(rules), 2 * rate, start[:, None], (np.reshape(task.plant(), (-1, 1, 1)),))
    links = chain.Chain(gravity, 0, lengths, masses)
    change = chain.energy(links, engine.run(call).state[2:, 0]) - chain.energy(links, start[2:])
    assert np.abs(change).max() < 2e-3 * chain.height_energy(gravity, lengths, masses)


@cache
def coasting(rules):
    return lambda state, plant: Step(rules.advance(state, [np.zeros_like(state[0])], plant))


@pytest.mark.parametrize(("x", "v", "ahead"), [(2.5, 0, 1), (-1.9, -4, -1), (0.8, 3, 0.5)])
def test_the_end_stop_inputs_are_powers_of_the_place_ahead(x, v, ahead):
    task = Double(sensors="end-stops")
    seen = task.rules().observe(task.rules().state_from(np.array([x, v, 0, 0, 0, 0], float)))
    scaled = {
        each.name: each.scale * value for each, value in zip(task.inputs(), seen, strict=True)
    }
    assert (scaled["x ahead⁵"], scaled["x ahead⁴"]) == pytest.approx((6 * ahead**5, 4 * ahead**4))
