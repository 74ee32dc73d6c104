"""neat-python on our plant, which is printed as scalar Python. It is spared the score."""

import tempfile
from pathlib import Path

import neat

import upswing
from upswing.fuse.source import Program

NEAT = """
[NEAT]
fitness_criterion = max
fitness_threshold = 1
pop_size = {members}
reset_on_extinction = False
no_fitness_termination = True
[DefaultGenome]
num_inputs = {inputs}
num_hidden = {units}
num_outputs = 1
feed_forward = True
initial_connection = {wiring}
activation_default = clamped
activation_options = clamped
aggregation_default = sum
aggregation_options = sum
enabled_default = True
single_structural_mutation = False
structural_mutation_surer = default
{rates}
[DefaultSpeciesSet]
compatibility_threshold = 3
[DefaultStagnation]
species_fitness_func = max
max_stagnation = 15
species_elitism = 2
[DefaultReproduction]
elitism = 0
survival_threshold = 0.2
min_species_size = 1
"""


def population(members, units, wiring):
    """Return a population for `double`'s inputs, with about our own mutation rates."""
    unused = """activation_mutate_rate aggregation_mutate_rate enabled_mutate_rate conn_delete_prob
        node_delete_prob enabled_rate_to_true_add enabled_rate_to_false_add"""
    rates = dict.fromkeys(unused.split(), 0) | {"conn_add_prob": 1, "node_add_prob": 0.03}
    rates |= {"compatibility_disjoint_coefficient": 1, "compatibility_weight_coefficient": 0.5}
    for gene in ("bias", "response", "weight"):
        values = {"init_mean": 0, "init_stdev": 0.1, "init_type": "gaussian", "max_value": 9}
        values |= {"min_value": -9, "mutate_power": 0.1, "mutate_rate": 0.2, "replace_rate": 0}
        rates |= {f"{gene}_{name}": value for name, value in values.items()}
    lines = "\n".join(f"{name} = {value}" for name, value in rates.items())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "config")
        path.write_text(
            NEAT.format(members=members, inputs=15, units=units, wiring=wiring, rates=lines)
        )
        kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet
        return neat.Population(neat.Config(*kinds, neat.DefaultStagnation, path))


def episode(steps):
    """Return a function that runs a genome for so many steps, and returns its last height."""
    agent = upswing.load("double").document.agent()
    rules = agent.task.rules()

    def advance(values, plant):
        state = rules.advance(values[:8], values[8:], plant)
        return [*state, *rules.observe(state)]

    names, scope = [f"s{i}" for i in range(9)], {}
    body = "\n ".join(Program.traced(advance, len(names), agent.params[2]).python(names)[0])
    exec(f"import math\ndef step({', '.join(names)}):\n {body}", scope)
    step = scope["step"]

    def run(genome, config):
        network = neat.nn.FeedForwardNetwork.create(genome, config)
        values = step(0, 0, 0, -1, 0, 0, -1, 0, 0)
        for _ in range(steps):
            values = step(*values[:8], *network.activate(values[8:]))
        return values[3] + values[6]

    return run
