"""A running mean and spread."""

from dataclasses import dataclass, replace

import numpy as np

from upswing.fuse import Array


@dataclass
class Running:
    """Of several values, over all the samples so far."""

    count: float
    mean: Array
    variance: Array

    @classmethod
    def like(cls, scales: Array, count: float) -> "Running":
        """Begin as if so many samples had been centred, and had needed these scales."""
        return cls(count, np.zeros_like(scales, float), 1 / np.square(scales, dtype=float))

    @property
    def scales(self) -> Array:
        """What brings each spread to 1."""
        return np.asarray(np.minimum(1 / np.sqrt(self.variance), 1e4))

    def add(self, samples: Array) -> None:
        """Take in (values, samples), by the pairwise rule of Chan, Golub and LeVeque (1979)."""
        self.count += samples.shape[1]
        share, shift = samples.shape[1] / self.count, samples.mean(1, float) - self.mean
        self.mean = self.mean + share * shift
        self.variance = (1 - share) * (self.variance + share * shift**2) + share * samples.var(
            1, float
        )

    def copy(self) -> "Running":
        """Return one that later samples leave alone."""
        return replace(self)
