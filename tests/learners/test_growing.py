import numpy as np
import pytest

import upswing
from upswing.learners import genomes as genetics
from upswing.learners.genomes import ABSENT, DISABLED, ENABLED
from upswing.learners.grow import _change_a_few, _in_proportion
from upswing.learners.neat import cross
from upswing.learners.species import Census, distances
from upswing.tasks import Single

TASK = Single()
INPUTS = len(TASK.inputs())


def grown(members=30, rounds=8, recurrent=False):
    genomes, rng = genetics.empty(TASK, "relu", recurrent, members), np.random.default_rng(0)
    for _ in range(rounds):
        genomes = genomes.take(rng.integers(members, size=members))
        genomes.connect(rng, 0, 3, 1)
        genomes.split(rng, 0, 0.6, 32, beside=False)
        genomes.perturb(rng, 0, 1, 0.3)
    return genomes


def by_innovation(genomes, member):
    """{(sender, receiver): (weight, state)}, which says nothing of where a node stands."""
    receivers = ["out", *genomes.nodes[member].tolist()]
    senders = [*(f"in{i}" for i in range(INPUTS)), "bias", *receivers]
    weights, genes = genomes.weights[member], genomes.genes[member]
    return {
        (senders[c], receivers[r]): (float(weights[r, c]), genes[r, c])
        for r, c in np.argwhere(genes)
    }


def by_recursion(genes, inputs, node="out"):
    if node == "bias" or str(node).startswith("in"):
        return 1 if node == "bias" else inputs[int(node[2:])]
    live = [(a, w) for (a, b), (w, state) in genes.items() if b == node and state == ENABLED]
    heard = sum(weight * by_recursion(genes, inputs, sender) for sender, weight in live)
    return np.tanh(heard) if node == "out" else max(heard, 0)


def test_every_topology_computes_what_its_graph_says():
    genomes, inputs = grown(), np.random.default_rng(1).normal(size=INPUTS)
    assert len(set(genomes.counts.tolist())) > 2
    for agent in (genomes.agent(TASK), genomes.agent(TASK).roomiest()):
        (actions,) = agent.policy.act(agent.weights, inputs).actions
        expected = [by_recursion(by_innovation(genomes, i), inputs) for i in range(len(genomes))]
        np.testing.assert_allclose(actions, expected, atol=2e-4)


def test_a_split_disables_a_connection_and_the_same_split_has_one_number():
    genomes = genetics.empty(TASK, "relu", False, 5)
    genomes.genes[:, 0, 2], genomes.weights[:, 0, 2] = ENABLED, 0.75
    genomes.split(np.random.default_rng(0), 0, 1, 32, beside=False)
    assert genomes.innovations == 1
    assert by_innovation(genomes, 4) == {
        ("in2", "out"): (0.75, DISABLED),
        ("in2", 1): (1, ENABLED),
        (1, "out"): (0.75, ENABLED),
        ("bias", 1): (0, ENABLED),
        ("bias", "out"): (0, ENABLED),
    }


@pytest.mark.parametrize("recurrent", [False, True])
def test_crossover_and_distance_line_genes_up_by_innovation(recurrent):
    genomes = grown(recurrent=recurrent)
    fitter, other = np.arange(30), np.roll(np.arange(30), 1)
    children, crossed = cross(genomes, fitter, other, np.random.default_rng(0)), []
    gaps, first = distances(genomes, fitter, genomes, 0), by_innovation(genomes, 0)
    for i in range(30):
        child, a, b = (
            by_innovation(children, i),
            by_innovation(genomes, i),
            by_innovation(genomes, other[i]),
        )
        assert child.keys() == a.keys()
        assert all(child[key][0] in (a[key][0], b.get(key, a[key])[0]) for key in child)
        crossed += [child[key][0] == b[key][0] for key in a.keys() & b.keys() if a[key] != b[key]]
        apart = np.mean([abs(a[key][0] - first[key][0]) for key in a.keys() & first.keys()])
        unmatched = len(a.keys() ^ first.keys()) / max(len(a), len(first))
        assert gaps[i] == pytest.approx(unmatched + 3 * apart, abs=1e-5)
    assert np.mean(crossed) == pytest.approx(0.5, abs=0.1)
    assert genomes.genes[:, ~genomes.policy.forward].any() == recurrent


def test_species_share_fitness_and_the_best_two_outlive_stagnation():
    census, standing = Census(None), np.arange(12)
    species = {1: np.array([11, 8]), 2: np.array([10, 9, 7]), 3: np.arange(6, -1, -1)}
    counts = [census.allot(species, standing * 1.0, standing, 3).tolist() for _ in range(40)]
    assert all(sum(each) == 12 and each[0] > each[1] > 0 for each in counts)
    crowd = {1: np.array([99]), 2: np.array([98]), 3: np.arange(97, -1, -1)}
    counts = [Census.allot(census, crowd, np.arange(100.0), np.arange(100), 3)[2] for _ in range(5)]
    assert counts[0] > 0 == counts[-1]


def test_a_hopeless_run_keeps_its_population_and_several_species():
    hopeless = {
        "score": "time-up",
        "starts": "hanging",
        "max_acceleration": 1,
        "episode_seconds": 1,
    }
    outcome = upswing.train(
        "double", "neat", population=40, stagnation=1, generations=30, **hopeless
    )
    sizes = [record.gauges[0].values for record in outcome.history]
    assert {sum(each.values()) for each in sizes} == {40}
    assert max(map(len, sizes)) > 2


def test_the_videos_mutations_and_selection_keep_their_odds():
    genomes, rng = genetics.empty(TASK, "relu", False, 20_000), np.random.default_rng(0)
    genomes.genes[:, 0, :INPUTS], genomes.weights[:] = ENABLED, 10
    _change_a_few(genomes, rng, 0)
    changes = (genomes.weights - 10)[:, 0, :INPUTS]
    changes = changes[changes != 0]
    assert len(changes) / 20_000 == pytest.approx(0.5, abs=0.03)
    assert (changes < -5).mean() == pytest.approx(0.2, abs=0.02)
    assert (np.abs(changes) <= 0.0101).mean() == pytest.approx(0.6, abs=0.02)
    assert (genomes.weights[genomes.genes == ABSENT] == 10).all()
    picks = _in_proportion(np.array([0, 1, 3, -np.inf]), rng.random(10_000))
    assert np.bincount(picks, minlength=4) / 10_000 == pytest.approx([0, 0.25, 0.75, 0], abs=0.02)
