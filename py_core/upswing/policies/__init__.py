"""Weights and observations in, actions out. `policy` is the interface, and the rest are kinds."""

from typing import TypeAlias

from upswing.policies.boxes import Boxes
from upswing.policies.grown import Grown
from upswing.policies.layers import Layers
from upswing.policies.linear import Cascade, Linear
from upswing.policies.mirror import Mirror
from upswing.policies.neurons import Neurons
from upswing.policies.policy import Decision, Edge, Policy
from upswing.policies.team import Team

AnyPolicy: TypeAlias = Mirror | Neurons | Team | Grown | Linear | Cascade | Boxes | Layers
"""Every kind that a champion may hold."""

__all__ = [
    "AnyPolicy",
    "Boxes",
    "Cascade",
    "Decision",
    "Edge",
    "Grown",
    "Layers",
    "Linear",
    "Mirror",
    "Neurons",
    "Policy",
    "Team",
]
