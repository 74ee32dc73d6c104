"""NEAT's species: who belongs together, and how many children each has."""

from dataclasses import dataclass, field

import numpy as np

from upswing.fuse import Array
from upswing.learners.genomes import ABSENT, Genomes

_WEIGHT_TERM = 3.0  # of the mean difference in matching weights, beside 1 for all genes unmatched
_PROTECTED = 2  # the best species, which stagnation cannot remove: so extinction cannot happen


@dataclass
class Census:
    """The living species, each with a representative from the last generation."""

    representatives: Genomes
    names: list[int] = field(default_factory=list)
    records: dict[int, tuple[float, int]] = field(default_factory=dict)  # best score, and its age
    threshold: float = 0.0
    founded: int = 0

    def sort(self, genomes: Genomes, standing: Array, wanted: int) -> dict[int, Array]:
        """Return each species' members, best first. One that fits none founds a new species.

        The threshold moves toward whatever gives `wanted` species.
        """
        order = np.argsort(-standing, kind="stable")
        if not self.threshold:
            self.threshold = float(distances(genomes, order, genomes, order[0]).mean()) * 1.2 or 1
        gaps = [distances(genomes, order, self.representatives, i) for i in range(len(self.names))]
        while len(gaps) < 2 * wanted:
            strays = np.flatnonzero(np.min(gaps, 0) > self.threshold) if gaps else [0]
            if not len(strays):
                break
            gaps.append(distances(genomes, order, genomes, order[strays[0]]))
            self.founded += 1
            self.names.append(self.founded)
        nearest = np.argmin(gaps, 0)
        everyone = {name: order[nearest == i] for i, name in enumerate(self.names)}
        species = {name: members for name, members in everyone.items() if len(members)}
        self.names = list(species)
        self.representatives = genomes.take(np.array([members[0] for members in species.values()]))
        self.threshold *= 1.05 if len(species) > wanted else 0.98 if len(species) < wanted else 1
        return species

    def allot(
        self, species: dict[int, Array], scores: Array, standing: Array, stagnation: int
    ) -> Array:
        """Share the next generation out by fitness, which members share with their species.

        Fitness is the fourth power of a member's place, so no score's scale matters.
        """
        fitness = np.square(np.square((standing + 1) / len(standing)))
        shares = np.array([fitness[members].sum() / len(members) for members in species.values()])
        leaders = np.argsort([-standing[members[0]] for members in species.values()])[:_PROTECTED]
        old, self.records = self.records, {}
        for i, (name, members) in enumerate(species.items()):
            (record, age), best = old.get(name, (-np.inf, 0)), float(scores[members].max())
            self.records[name] = (best, 0) if best > record else (record, age + 1)
            if self.records[name][1] >= stagnation and i not in leaders:
                shares[i] = 0
        edges = np.cumsum(shares)
        counts: Array = np.round(edges / edges[-1] * len(standing)).astype(np.int32)
        return np.diff(counts, prepend=0)


def distances(genomes: Genomes, members: Array, others: Genomes, other: int) -> Array:
    """Return each member's compatibility distance from one of `others`, which may be narrower."""
    own = np.flatnonzero(others.genes[other] != ABSENT)
    rows, columns = np.divmod(own, others.genes.shape[2])
    weights, genes = genomes.genes_at(members, others.nodes[other], rows, columns)
    matching = genes != ABSENT
    matched = matching.sum(1)
    sizes = np.count_nonzero(genomes.genes.reshape(len(genomes), -1), 1)[members]
    apart = (np.abs(weights - others.weights[other].take(own)) * matching).sum(1, float)
    unmatched = (sizes + len(own) - 2 * matched) / np.maximum(sizes, len(own))
    return np.asarray(unmatched + _WEIGHT_TERM * apart / np.maximum(matched, 1))
