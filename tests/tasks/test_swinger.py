from functools import cache

import numpy as np
import pytest

import upswing
from upswing.fuse import Call, Step, complete
from upswing.physics import figure, street
from upswing.simulation import replay
from upswing.simulation.stage import Stage, Steering
from upswing.tasks import Swinger
from upswing.tasks.swinger_rules import STREET_FRAME, Body

TASK = Swinger()
RULES, PLANT = TASK.rules(), np.array(TASK.plant())
IDLE = np.array([0, 0, -1.0] * 2)


def home():
    return RULES.state_from(np.array(TASK.home()))


@cache
def watched():
    """Records the energy gained beyond the winch's work, the work, and the body's shape."""

    def step(state, plant, actions):
        after, work = RULES.advance_working(state, actions, plant)
        old, new = Body.of(state), Body.of(after)
        was, now = (sum(figure.energy(plant[4], b.places, b.speeds)) for b in (old, new))
        pairs = [*figure.BONES, (0, 3, 1.15), (1, 3, 1.15)]
        sizes = [
            np.sqrt(sum((x - y) ** 2 for x, y in zip(new.places[a], new.places[b], strict=True)))
            / rest
            for a, b, rest in pairs
        ]
        return Step(after, [now - was - work, work, *sizes], RULES.failed(after, plant))

    return step


@pytest.fixture(scope="module")
def records(engine):
    """Of wild, steady and trained policies, as (steps, values, episodes)."""
    rng = np.random.default_rng(0)
    starts = TASK.training_starts(rng, 200, 0)
    actions = rng.uniform(-1, 1, (600, 6, 200))
    actions[:, :, 50:] = actions[::15, :, 50:].repeat(15, 0)
    actions[:, 2::3, 120:] = 1
    trained = upswing.load("swinger").document.agent()
    for lane in range(3):
        actions[:, :, lane] = complete(replay(trained, starts[:, lane], 600), engine)[:, -6:]
    call = Call(
        watched(),
        600,
        starts[:, None],
        (PLANT[:, None, None],),
        actions[:, :, None],
        begin=RULES.state_from,
    )
    return engine.run(call).outputs[:, :, 0]


def test_no_policy_gains_energy_beyond_the_winchs_work(records):
    assert records[:, 0].cumsum(0).max() < 1  # J, of some 25,000
    assert 1000 < records[:, 1].max() <= 12_000 * 0.1 + 1e-6


def test_the_body_keeps_its_shape(records):
    sizes = records[:, 2:].transpose(0, 2, 1)[records[:, 2] > 0]
    assert np.percentile(np.abs(sizes[:, :4] - 1), 99) < 0.25
    assert sizes[:, 4:].min() > 0.8


def test_without_webs_or_air_it_falls_as_a_stone_does():
    state, plant = home(), np.array(Swinger(drag_area=0).plant())
    for _ in range(20):
        state = RULES.advance(state, IDLE, plant)
    x, y, _ = RULES.physical(state)[7:10]
    assert (x, y) == pytest.approx((20, 32 - 9.81 / 2 * 2**2), abs=0.2)
    for _ in range(7):
        state = RULES.advance(state, IDLE, plant)
    assert RULES.failed(state, plant)


def test_a_web_lands_where_it_is_aimed_or_misses_and_waits():
    hit = Body.of(RULES.advance(home(), np.r_[IDLE[:3], np.tan(np.pi / 8), -0.3, 0.5], PLANT))
    level = np.hypot(11.775, 11.775)
    assert hit.ropes[1].anchor == pytest.approx([11.775, 32.556 - level * 0.6 / 0.91, 12], abs=0.01)
    released = Body.of(RULES.advance(hit.fields(), IDLE, PLANT))
    assert (released.ropes[1].throttle, released.waits[1]) == pytest.approx((0, 2.4))
    skyward = Body.of(RULES.advance(home(), np.r_[IDLE[:3], 0.4, 0.9, 0.5], PLANT))
    assert (skyward.ropes[1].throttle, skyward.waits[1]) == pytest.approx((0, 0.3))


def test_a_web_never_pushes():
    below = np.r_[IDLE[:3], 0.9, -0.5, 1e-9]  # it falls toward this anchor
    held, free = home(), home()
    for _ in range(8):
        held, free = RULES.advance(held, below, PLANT), RULES.advance(free, IDLE, PLANT)
    assert Body.of(held).ropes[1].throttle > 0
    assert figure.centre(Body.of(held).speeds)[1] <= figure.centre(Body.of(free).speeds)[1]


def test_a_wall_stops_it_and_rubs():
    def speed(friction):
        start = np.array(TASK.home())
        start[3:13:3], start[15:25:3], start[2:13:3] = start[3:13:3] + 11, 8, start[2:13:3] - 15
        plant = np.array(Swinger(wall_friction=friction).plant())
        state = RULES.advance(RULES.advance(RULES.state_from(start), IDLE, plant), IDLE, plant)
        return figure.centre(Body.of(state).speeds)

    assert speed(0)[0] == pytest.approx(10, abs=0.2)
    assert speed(0.6)[0] == pytest.approx(10 - 0.6 * 8, abs=1.5)
    assert speed(0.6)[2] < 2


def test_streets_differ_and_float32_sees_the_same_ones():
    streets, lots = np.meshgrid([0.0, 1, 2039, street.STREETS - 1], np.arange(-4.0, 400))
    roofs = street.roof(streets, lots, 1)
    assert (roofs[3::4] == 0).all()
    built = roofs[roofs > 0]
    assert (built.min(), built.mean(), built.max()) == pytest.approx((25, 55, 85), abs=1.5)
    assert np.abs(np.corrcoef(roofs[::4].T) - np.eye(4)).max() < 0.35
    np.testing.assert_allclose(street.roof(*np.float32([streets, lots]), 1), roofs, atol=1e-4)


def test_a_person_can_swing_by_taking_turns(engine):
    stage, farthest = Stage(upswing.load("swinger").document.agent()), 0
    for turn in range(12):
        for steps, side in [(14, (-1) ** turn), (4, 0)]:
            farthest = max(
                farthest, complete(stage.play(steps, None, Steering(side)), engine)[:, 0, 0].max()
            )
    assert farthest > 100


def test_a_frame_is_laid_out_as_the_page_is_told():
    picture, at = RULES.picture(home(), PLANT), STREET_FRAME["at"]
    assert picture[at["speed"]] == pytest.approx(10)
    assert picture[at["body"] : at["webs"]] == pytest.approx(TASK.home()[1:13])
    assert picture[at["webs"] : at["roofs"] : 4] == [0, 0]  # each web's throttle
    roofs = picture[at["roofs"] : -1]
    assert len(roofs) == 2 * STREET_FRAME["lots"]
    assert roofs[2:4] == [street.roof(TASK.home()[0], 1, right) for right in (0, 1)]
