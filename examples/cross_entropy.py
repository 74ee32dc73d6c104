"""The cross-entropy method: draw around a mean, and move it to the mean of the best.

upswing train single --learner examples/cross_entropy.py
"""

import numpy as np

from upswing.extend import Search


class CrossEntropy(Search):
    def start(self, weights, rng):
        return {"mean": weights, "spread": np.full_like(weights, 0.2)}

    def ask(self, state, rng):
        return state["mean"] + state["spread"] * rng.standard_normal((128, len(state["mean"])))

    def tell(self, state, members, places):
        best = members[places >= 96]
        state["mean"], state["spread"] = best.mean(0), np.maximum(best.std(0), 0.05)
        return state["mean"]
