"""A whole generation of 1,000 different topologies, breeding included, beside neat-python's.

One core each. Every network runs one episode of 7 s, which is little to set against its breeding.
"""

import time

import neat_peer
import numpy as np

from upswing.fuse import complete
from upswing.fuse.native import WasmtimeEngine
from upswing.learners import Lesson
from upswing.learners.genomes import ENABLED
from upswing.training import recipe_from

MEMBERS, STEPS, MOST_NODES = 1000, 420, 16


def ours(learner):
    """Return its steps a second, and its networks' mean nodes and connections."""
    values = {"population": MEMBERS, "episodes": 1, "max_nodes": MOST_NODES, "end_stops": "stop"}
    recipe, rng = recipe_from("double", learner, values), np.random.default_rng(9001)
    state, engine, rates = recipe.learner.start(recipe.task, rng), WasmtimeEngine(1), []
    for _ in range(40):
        state.genomes.connect(rng, 0, 3, 0.3)
        state.genomes.split(rng, 0, 0.3, MOST_NODES, beside=False)
    for _ in range(9):
        began = time.perf_counter()
        done = complete(recipe.learner.generation(state, rng, Lesson(recipe.task, 0)), engine)
        rates.append(done.scores.steps / (time.perf_counter() - began))
    nodes = state.genomes.counts.mean()
    links = (state.genomes.genes == ENABLED).sum() / MEMBERS - nodes - 1
    return np.median(rates[1:]), nodes, links


def theirs(nodes, links):
    units = round(nodes)
    peers = neat_peer.population(MEMBERS, units, f"partial_direct {links / (16 * units + 15)}")
    run = neat_peer.episode(STEPS)

    def score(genomes, config):
        for _, genome in genomes:
            genome.fitness = run(genome, config)

    began = time.perf_counter()
    peers.run(score, 1)
    return MEMBERS * STEPS / (time.perf_counter() - began)


if __name__ == "__main__":
    for name in ("grow", "neat"):
        rate, *size = ours(name)
        peer = theirs(*size)
        print(
            f"{name}, with {size[0]:.1f} nodes and {size[1]:.0f} connections on average:", end=" "
        )
        print(
            f"{rate / 1e6:.2f} M steps/s; neat-python {peer / 1e6:.4f} M; ratio {rate / peer:.0f}"
        )
