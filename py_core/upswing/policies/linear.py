"""Controllers with no hidden units: a weighted sum, and PID."""

from typing import ClassVar

from upswing.fuse import Array, Fields, clamp, dots
from upswing.policies.policy import Count, Decision, Edge, Policy


class Linear(Policy, frozen=True, tag="linear"):
    """A weighted sum of the inputs. On a task with two actions, only its sign counts."""

    balances_only: ClassVar = True

    senses: Count

    @property
    def inputs(self) -> int:
        return self.senses

    @property
    def size(self) -> int:
        return self.senses

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        return Decision([clamp(dots([weights], inputs)[0], -1.0, 1.0)], [])

    def wiring(self, weights: Array) -> list[Edge]:
        return [(source, self.senses, weight) for source, weight in enumerate(weights.tolist())]


class Cascade(Policy, frozen=True, tag="pid"):
    """A PD loop on the cart chooses a lean, and a PID loop on the pole holds that lean.

    The inputs are [x, v, θ, θ'], unscaled. The weights are the pole's P, I and D, the cart's P and
    D, and then two that belong to the plant: its control step, and the action for one newton.
    """

    balances_only: ClassVar = True

    @property
    def inputs(self) -> int:
        return 4

    @property
    def hidden(self) -> int:
        return 2

    @property
    def memory(self) -> int:
        return 1

    @property
    def size(self) -> int:
        return 7

    def act(self, weights: Fields, inputs: Fields, memory: Fields = ()) -> Decision:
        (p, i, d, cart_p, cart_d, dt, per_newton), (x, v, angle, rate) = weights, inputs
        error = angle + cart_p * x + cart_d * v
        # It never asks for more than the motor has, so a long shove cannot wind it up.
        integral = clamp(memory[0] + i * dt * per_newton * error, -1.0, 1.0)
        action = per_newton * (p * error + d * rate) + integral
        return Decision([clamp(action, -1.0, 1.0)], [error, integral], [integral])

    def wiring(self, weights: Array) -> list[Edge]:
        p, i, d, cart_p, cart_d, dt, per_newton = weights.tolist()
        error = [(0, 4, cart_p), (1, 4, cart_d), (2, 4, 1.0)]
        action = [(4, 6, p * per_newton), (3, 6, d * per_newton), (5, 6, 1.0)]
        return [*error, (4, 5, i * dt * per_newton), (5, 5, 1.0), *action]

    def labels(self) -> dict[int, str]:
        return {0: "error", 1: "integral"}
