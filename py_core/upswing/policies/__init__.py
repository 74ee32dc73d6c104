"""Weights and observations in, actions out. `policy` is the interface, `mirror` the network."""

from typing import TypeAlias

from upswing.policies.mirror import Mirror
from upswing.policies.policy import Decision, Policy, Wiring

AnyPolicy: TypeAlias = Mirror
"""Every kind that a champion may hold."""

__all__ = ["AnyPolicy", "Decision", "Mirror", "Policy", "Wiring"]
