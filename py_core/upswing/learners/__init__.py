"""Methods that ask for rollouts and learn from the results. `learner` is the interface."""

from typing import Any

from upswing.learners.es import EvolutionStrategy
from upswing.learners.ga import GeneticAlgorithm
from upswing.learners.learner import Generation, Learner, Lineage

LEARNERS: dict[str, type[Learner[Any]]] = {"es": EvolutionStrategy, "ga": GeneticAlgorithm}
"""The registry: a new learner is one file and one entry here. The first is the default."""

__all__ = ["LEARNERS", "EvolutionStrategy", "Generation", "GeneticAlgorithm", "Learner", "Lineage"]
