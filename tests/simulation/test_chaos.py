import itertools

import numpy as np
import pytest

from tests.oracle import MujocoChain
from upswing.fuse import NumpyEngine, complete
from upswing.settings import build
from upswing.simulation.chaos import Chaos, Watch
from upswing.simulation.swarm import Swarm


def after(chaos, seconds, engine):
    start = chaos.start(np.arange(chaos.count))
    return engine.run(chaos.call(start, round(seconds * chaos.rate))).state


def watched(chaos, seconds, engine):
    watch = Watch(chaos)
    while watch.seconds < seconds:
        complete(watch.advance(), engine)
    return watch


@pytest.mark.parametrize("links", [1, 2, 5])
def test_the_tip_is_where_mujoco_puts_it(engine, links):
    chaos = Chaos(count=100, links=links, spread=0.1)
    oracle = MujocoChain(chaos.each(chaos.lengths), chaos.each(chaos.masses))
    angles = np.radians(chaos.each(chaos.angles)) + np.radians(9.9)
    oracle.state = np.r_[0, 0, np.c_[angles, 0 * angles].ravel()]
    oracle.run(1)
    tip = np.sin(oracle.state[2::2]).sum(), np.cos(oracle.state[2::2]).sum()
    np.testing.assert_allclose(after(chaos, 1, engine)[:2, 0, 99], tip, atol=1e-4)


@pytest.mark.parametrize("integrator", ["rk4", "xpbd"])
def test_the_motion_is_the_same_on_any_engine_and_in_any_crowd(engine, integrator):
    few, many = (Chaos(count=count, integrator=integrator) for count in (3, 50))
    np.testing.assert_array_equal(after(few, 2, NumpyEngine())[2:], after(many, 2, engine)[..., :3])


def test_three_agree_and_then_part(engine):
    assert watched(Chaos(), 4, engine).separation < 1e-4
    assert max(watched(Chaos(), seconds, engine).separation for seconds in (14, 16)) > 0.5


def test_rk4_keeps_the_energy_of_every_pendulum_and_xpbd_loses_it(engine):
    chaos = Chaos(count=1000)
    change = chaos.energy(after(chaos, 60, engine)) - chaos.energy(chaos.start(np.arange(1000)))
    assert chaos.height_energy == pytest.approx(2 * 9.81 * 4)
    assert np.abs(change).max() < 1e-4 * chaos.height_energy
    assert watched(Chaos(integrator="xpbd"), 10, engine).energy()[1] < -0.05


def test_lyapunov_exponents(engine):
    # Small damped swings shrink at half the drag; one link is regular; two are chaotic.
    damped = Chaos(links=1, angles=(179.0,), drag=0.6)
    assert watched(damped, 30, engine).lyapunov == pytest.approx(-0.3, abs=0.05)
    assert abs(watched(Chaos(links=1), 100, engine).lyapunov) < 0.08
    assert 1 < watched(Chaos(), 100, engine).lyapunov < 2


@pytest.mark.parametrize("integrator", ["rk4", "xpbd"])
@pytest.mark.parametrize("links", [1, 2, 5])
def test_no_corner_of_the_sliders_blows_up(engine, integrator, links):
    corners = itertools.product(["0.1", "5,0.1", "0.1,5"], ["0.1,10", "10,0.1"], [0, 50], [0, 5])
    for lengths, masses, gravity, drag in corners:
        values = {"lengths": lengths, "masses": masses, "gravity": gravity, "drag": drag}
        values |= {"links": links, "integrator": integrator, "substeps": 1, "angles": "5,-20,30"}
        chaos = build(Chaos, values)
        start = chaos.start(np.arange(4))
        end = engine.run(chaos.call(start, min(chaos.rate, 200_000))).state
        drift = (chaos.energy(end) - chaos.energy(start))[0] / (chaos.height_energy or 1)
        assert np.isfinite(end).all(), values
        if integrator == "rk4":
            assert (-1 if drag else -0.001) < drift < 0.001, values


def test_a_swarm_gets_up_once_the_champion_has_it(champion, engine):
    swarm = Swarm(champion.document.agent(), 500)
    free = engine.run(swarm.call(swarm.start(), 180, controlled=False)).state
    handed = engine.run(swarm.call(free, 900, controlled=True)).state
    np.testing.assert_array_equal(free[0], swarm.start()[0])
    assert free[swarm.shown - 1].mean() < 0.03
    assert handed[swarm.shown - 1].mean() > 0.97
