"""Methods that ask for rollouts and learn from the results. `learner` is the interface."""

from typing import Any

from upswing.learners.classical import Lqr, Pid
from upswing.learners.climbing import Anneal, HillClimb, RandomSearch
from upswing.learners.cma import Cma
from upswing.learners.es import EvolutionStrategy
from upswing.learners.esp import Esp
from upswing.learners.ga import GeneticAlgorithm
from upswing.learners.grow import Grow
from upswing.learners.learner import Gauge, Generation, Learner, Lesson, Lineage
from upswing.learners.neat import Neat
from upswing.learners.ppo import Ppo
from upswing.learners.q_learning import QLearning

LEARNERS: dict[str, type[Learner[Any]]] = {
    "es": EvolutionStrategy,
    "ga": GeneticAlgorithm,
    "grow": Grow,
    "neat": Neat,
    "esp": Esp,
    "cma": Cma,
    "random": RandomSearch,
    "hill-climb": HillClimb,
    "anneal": Anneal,
    "q-learning": QLearning,
    "ppo": Ppo,
    "pid": Pid,
    "lqr": Lqr,
}
"""The registry: a new learner is one file and one entry here."""

__all__ = [
    "LEARNERS",
    "EvolutionStrategy",
    "Gauge",
    "Generation",
    "GeneticAlgorithm",
    "Learner",
    "Lesson",
    "Lineage",
]
