import numpy as np

from upswing.policies import Mirror

POLICY = Mirror(odd=3, even=2, units=4)
MIRROR = np.array([-1, -1, -1, 1, 1])[:, None]


def test_a_mirrored_situation_gets_the_mirrored_action():
    rng = np.random.default_rng(0)
    weights, inputs = rng.normal(0, 0.3, POLICY.size), rng.normal(size=(5, 100))
    weights[-1] = 0
    (action,), (mirrored,) = (POLICY.act(weights, x).actions for x in (inputs, MIRROR * inputs))
    np.testing.assert_array_equal(mirrored, -action)
    assert 0 < np.abs(action).min() < np.abs(action).max() == 1


def test_only_the_direct_weight_acts_in_a_symmetric_situation():
    weights = np.full(POLICY.size, 0.1)
    assert POLICY.act(weights, np.array([0, 0, 0, 2.0, 5.0])).actions == [3.5 * 0.2]


def test_the_wiring_draws_every_weight_but_the_biases():
    edges = POLICY.wiring(np.arange(POLICY.size))
    assert {weight for *_, weight in edges} == set(range(POLICY.size)) - {5, 12, 19, 26}
    assert {(0, 5, 0), (4, 6, 11), (8, 9, 27), (3, 9, 28)} <= set(edges)
