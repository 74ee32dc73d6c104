"""A population of networks that grow, as arrays laid out like `Grown`'s matrices.

A hidden node is given an innovation number when it first appears, and its descendants inherit it. A
connection's innovation is the pair of numbers at its ends. That is how genes are lined up between
networks whose nodes stand in different places.
"""

from dataclasses import dataclass, replace
from typing import Annotated

import msgspec
import numpy as np
from numpy.random import Generator

from upswing.fuse import Array
from upswing.learners.learner import Gauge
from upswing.learners.networks import parities
from upswing.policies.grown import MAX_NODES, Activation, Grown
from upswing.settings import about
from upswing.simulation import Agent
from upswing.tasks import AnyTask

MaxNodes = Annotated[int, about("The most hidden nodes that a network may grow.", 0, MAX_NODES)]
NewNode = Annotated[float, about("The chance that a child gains a node.", 0, 1)]
NewLink = Annotated[float, about("How many tries a child has at a new connection.", 0, 8)]
NodeKind = Annotated[Activation, about("What a hidden node does with its sum.")]

ABSENT, ENABLED, DISABLED = 0, 1, 2
_SIZES = (0, 2, 4, 6, 8, 12, 16, 24, MAX_NODES)  # each has a kernel


@dataclass
class Genomes:
    """`weights` and `genes` are (members, receivers, senders). Every node has a bias gene."""

    policy: Grown
    scales: tuple[float, ...]
    weights: Array
    genes: Array
    nodes: Array  # (members, room for nodes): innovation numbers, and then zeros
    innovations: int  # the highest number given so far

    def __len__(self) -> int:
        return len(self.genes)

    @property
    def counts(self) -> Array:
        """Each member's number of hidden nodes."""
        return np.asarray(np.count_nonzero(self.nodes, 1))

    def agent(self, task: AnyTask) -> Agent:
        """Return the networks, ready to run."""
        expressed = self.policy.weights(self.weights * (self.genes == ENABLED))
        return Agent(task, self.policy, self.scales, expressed)

    def gauge(self, member: int) -> Gauge:
        """Measure one member's size."""
        nodes = int(np.count_nonzero(self.nodes[member]))
        links = int(np.count_nonzero(self.genes[member] == ENABLED)) - nodes - 1
        return Gauge("The leader's size", "count", {"connections": links, "nodes": nodes})

    def take(self, members: Array) -> "Genomes":
        """Return copies of these members."""
        return replace(
            self,
            weights=self.weights[members],
            genes=self.genes[members],
            nodes=self.nodes[members],
        )

    def genes_at(
        self, members: Array, nodes: Array, rows: Array, columns: Array
    ) -> tuple[Array, Array]:
        """Return these members' weights and genes for the same innovations as another network's.

        That one has `nodes`, for all members or for each, and genes at these `rows` and `columns`.
        """
        _, receivers, senders = self.genes.shape
        fixed, outside = senders - receivers, -receivers * senders
        same = (nodes[..., None] == self.nodes[members][:, None]) & (nodes[..., None] > 0)
        moved = np.zeros((len(members), 1 + nodes.shape[-1]), np.int32)
        if same.size:
            moved[:, 1:] = np.where(same.any(2), 1 + same.argmax(2), outside)
        unmoved = np.broadcast_to(np.arange(fixed, dtype=np.int32), (len(members), fixed))
        places = (moved * senders)[:, rows] + np.hstack([unmoved, fixed + moved])[:, columns]
        found = places >= 0
        places = places * found + members.reshape(-1, *[1] * rows.ndim) * -outside
        return self.weights.take(places), self.genes.take(places) * found

    def lined_up(self, members: Array, nodes: Array) -> tuple[Array, Array]:
        """Return these members' whole matrices, rearranged to where `nodes` has its own."""
        _, receivers, senders = self.genes.shape
        return self.genes_at(
            members, nodes, np.arange(receivers)[:, None], np.arange(senders)[None]
        )

    def consensus(self, members: Array) -> "Genomes":
        """Return the first of these, with each weight the mean of those who have that gene."""
        first = self.take(members[:1])
        weights, genes = self.lined_up(members, first.nodes)
        on = genes == ENABLED
        first.weights = (weights * on).sum(0, float, keepdims=True) / np.maximum(on.sum(0), 1)
        return first

    def perturb(self, rng: Generator, first: int, chance: float, size: float) -> None:
        """Add Gaussian noise to some weights of the members from `first` on."""
        places = np.flatnonzero(self.genes[first:] == ENABLED) + first * self.genes[0].size
        places = places[rng.random(len(places), np.float32) < chance]
        self.weights.reshape(-1)[places] += size * rng.standard_normal(len(places))

    def connect(self, rng: Generator, first: int, tries: float, size: float) -> None:
        """Try to add connections, with weights within ±`size`, between nodes drawn at random."""
        inputs, counts = self.policy.inputs, self.counts
        each = (tries + rng.random(len(self) - first)).astype(np.int32)
        members = np.arange(first, len(self)).repeat(each)
        row, column, weight = rng.random((3, len(members)))
        rows = (row * (1 + counts[members])).astype(np.int32)
        columns = (column * (inputs + 1 + counts[members])).astype(np.int32)
        columns += columns >= inputs  # past the bias
        free = self.policy.heard[rows, columns] & (self.genes[members, rows, columns] != ENABLED)
        places = members[free], rows[free], columns[free]
        self.weights[places], self.genes[places] = (2 * weight[free] - 1) * size, ENABLED

    def split(self, rng: Generator, first: int, chance: float, most: int, beside: bool) -> None:
        """Put a new node into a connection of some members, or `beside` it with no say as yet.

        Members that split the same connection in one generation share the node's number.
        """
        lucky = first + np.flatnonzero(rng.random(len(self) - first) < chance)
        lucky = lucky[self.counts[lucky] < most]
        self._make_room(int(self.counts[lucky].max(initial=-1)) + 1)
        policy, bias = self.policy, self.policy.inputs
        splittable = policy.forward.copy()
        splittable[:, policy.odd if policy.activation == "mirror" else bias : bias + 1] = False
        numbers: dict[tuple[int, int], int] = {}
        for member, (pick, where) in zip(lucky.tolist(), rng.random((len(lucky), 2)), strict=True):
            options = np.argwhere(splittable & (self.genes[member] == ENABLED))
            if not len(options):
                continue
            row, column = options[int(pick * len(options))].tolist()
            names = [-1, *self.nodes[member].tolist()]
            ends = names[row], names[column - bias - 1] if column > bias else -2 - column
            number = numbers.setdefault(ends, self.innovations + len(numbers) + 1)
            # Anywhere after its sender and before its receiver.
            low, high = max(column - bias, 1), row or 1 + int(np.count_nonzero(names[1:]))
            new = low + int(where * (high + 1 - low))
            self._insert(member, new, number)
            row += row >= new
            weights, genes = self.weights[member], self.genes[member]
            genes[new, [column, bias]] = genes[row, bias + 1 + new] = ENABLED
            weights[new, column] = 1
            if not beside:
                weights[row, bias + 1 + new], genes[row, column] = weights[row, column], DISABLED
        self.innovations += len(numbers)

    def _insert(self, member: int, row: int, number: int) -> None:
        column = self.policy.inputs + 1 + row
        for matrix in (self.weights[member], self.genes[member]):
            matrix[row + 1 :], matrix[row] = matrix[row:-1], 0
            matrix[:, column + 1 :], matrix[:, column] = matrix[:, column:-1], 0
        nodes = self.nodes[member]
        nodes[row:], nodes[row - 1] = nodes[row - 1 : -1], number

    def _make_room(self, nodes: int) -> None:
        if nodes > self.policy.nodes:
            more = next(size for size in _SIZES if size >= nodes) - self.policy.nodes
            self.policy = msgspec.structs.replace(self.policy, nodes=self.policy.nodes + more)
            self.weights = np.pad(self.weights, [(0, 0), (0, more), (0, more)])
            self.genes = np.pad(self.genes, [(0, 0), (0, more), (0, more)])
            self.nodes = np.pad(self.nodes, [(0, 0), (0, more)])


def refusal(task: AnyTask, recurrent: bool) -> str | None:
    """Say why, if a grown network cannot do a task."""
    if len(task.commands()) > 1 or not parities(task)[0]:
        return "it needs a task with a single action, and with inputs that a mirror flips"
    return "the task needs recurrent connections" if task.hides_speeds and not recurrent else None


def empty(task: AnyTask, activation: Activation, recurrent: bool, members: int) -> Genomes:
    """Return networks with no hidden nodes and no connections."""
    policy = Grown(*parities(task), 0, activation, recurrent)
    scales = tuple(each.scale for each in task.inputs())
    return copies(Agent(task, policy, scales, np.zeros((policy.size, 1))), members)


def copies(parent: Agent, members: int) -> Genomes:
    """Return copies of a grown champion."""
    policy = parent.policy
    assert isinstance(policy, Grown)
    weights = policy.matrices(parent.weights).astype(np.float32)
    genes = (weights != 0).astype(np.int8)
    used = int(np.flatnonzero(genes[0].any(1)).max(initial=0))
    genes[0, : 1 + used, policy.inputs] = ENABLED
    numbers = np.arange(1, 1 + policy.nodes, dtype=np.int32)
    one = Genomes(policy, parent.scales, weights, genes, (numbers * (numbers <= used))[None], used)
    return one.take(np.zeros(members, np.int32))
