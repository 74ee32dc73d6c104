"""Proximal policy optimisation, with an actor and a critic of the same shape.

Schulman et al., "Proximal Policy Optimization Algorithms" (2017), with the advantages of
"High-Dimensional Continuous Control Using Generalized Advantage Estimation" (2016).
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple

import msgspec
import numpy as np
from numpy.random import Generator

from upswing.errors import UpswingError
from upswing.fuse import BREATH, Array, Work
from upswing.fuse.graph import WIDEST_LAYER
from upswing.learners import gradients, noise
from upswing.learners import population as common
from upswing.learners.learner import Gauge, Generation, Learner, Lesson
from upswing.learners.running import Running
from upswing.policies import Layers
from upswing.policies.layers import MAX_LAYERS
from upswing.settings import about
from upswing.simulation import Agent
from upswing.simulation.experience import Experience, explore
from upswing.tasks import AnyTask

_LARGEST_BATCH = 1 << 18
_LONGEST_GRADIENT = 0.5
_LEAST_PROGRESS = 0.6  # with so many episodes it can meet hard starts at once, and needs to
_SLICE = 1024  # samples in a pass that only evaluates, so that they stay in the cache


class Batch(NamedTuple):
    """Samples, one a row."""

    inputs: Array
    tried: Array
    log_chances: Array
    advantages: Array
    returns: Array


@dataclass
class State:
    """`weights` is the actor's, then the critic's, then the logarithm of each action's noise."""

    actor: Layers
    weights: Array
    adam: gradients.Adam
    inputs: Running  # by which the networks' inputs are centred and scaled
    rewards: Running  # which sets the critic's unit
    carried: Array | None = None

    def parts(self, vector: Array) -> tuple[list[Array], list[Array], Array]:
        """Return views of a vector that is laid out like `weights`."""
        critic, size = msgspec.structs.replace(self.actor, actions=1), self.actor.size
        noises = vector[size + critic.size :]
        return self.actor.matrices(vector), critic.matrices(vector[size:]), noises

    def agent(self, task: AnyTask) -> Agent:
        """Return the actor, with its inputs' scales beside it and their centres in its biases."""
        weights, scales = self.weights[: self.actor.size].astype(float), self.inputs.scales
        first = self.actor.matrices(weights)[0]
        first[-1] -= (self.inputs.mean * scales) @ first[:-1]
        return Agent(task, self.actor, tuple(scales.tolist()), weights[:, None])


class Ppo(Learner[State], frozen=True):
    """Makes the actions that did better than the critic expected more likely, but not by much."""

    title: ClassVar = "PPO"
    summary: ClassVar = (
        "Reinforcement learning: a critic judges each step, and an actor follows it."
    )
    validate_every: ClassVar = 10
    patience: ClassVar = 200
    inherits: ClassVar = (Layers,)
    shaped_by: ClassVar = ("neurons", "layers")

    neurons: Annotated[int, about("Units in each hidden layer.", 4, WIDEST_LAYER)] = 64
    layers: Annotated[
        int, about("Hidden layers in the actor, and in the critic.", 1, MAX_LAYERS)
    ] = 2
    copies: Annotated[int, about("Episodes that run at once.", 1, 4096)] = 256
    batch_steps: common.BatchSteps = 64
    episode_seconds: common.EpisodeSeconds = 7.0
    minibatch: Annotated[int, about("Samples in each gradient step.", 8, _LARGEST_BATCH)] = 1024
    epochs: Annotated[int, about("Passes over each batch.", 1, 50)] = 3
    learning_rate: common.LearningRate = 0.002
    discount: common.Discount = 0.993
    gae_lambda: Annotated[
        float, about("How far an advantage trusts rewards over the critic.", 0, 1)
    ] = 0.95
    clip: Annotated[float, about("How much an action's chance may usefully change.", 0.01, 1)] = 0.2
    entropy: Annotated[float, about("The reward for keeping the noise up.", 0, 0.1)] = 0.01
    action_noise: Annotated[float, about("The noise on each action, at first.", 0.01, 2)] = 0.4

    def __post_init__(self) -> None:
        if self.copies * self.batch_steps > _LARGEST_BATCH:
            raise UpswingError(f"copies times batch_steps must be at most {_LARGEST_BATCH:,}.")

    def refusal(self, task: AnyTask) -> str | None:
        if task.hides_speeds:
            return "its networks have no memory, and the task needs one"
        try:
            self._actor(task)
        except ValueError as error:
            return str(error)
        return None

    def start(self, task: AnyTask, rng: Generator, parent: Agent | None = None) -> State:
        actor = parent.policy if parent else self._actor(task)
        assert isinstance(actor, Layers)
        own = parent.weights[:, 0] if parent else gradients.first_weights(actor, 0.01, rng)
        critic = gradients.first_weights(msgspec.structs.replace(actor, actions=1), 0.5, rng)
        noises = np.full(actor.outputs, np.log(self.action_noise * (0.3 if parent else 1)))
        weights = np.concatenate([own, critic, noises]).astype(np.float32)
        scales = parent.scales if parent else [each.scale for each in task.inputs()]
        inputs = Running.like(np.array(scales), 1e12 if parent else 1000)
        return State(
            actor,
            weights,
            gradients.Adam.like(weights, 0.9, 0.999),
            inputs,
            Running.like(np.ones(1), 1e-3),
        )

    def generation(self, state: State, rng: Generator, lesson: Lesson) -> Work[Generation]:
        task, tried = lesson.task, state.agent(lesson.task)
        starts = task.training_starts(rng, self.copies, max(lesson.progress, _LEAST_PROGRESS))
        starts = np.broadcast_to(starts, (len(starts), self.copies))
        added = self._noise(state, rng, task, self.batch_steps, self.copies)
        limit = task.episode_steps(self.episode_seconds)
        seen = yield from explore(
            tried, state.carried, starts, _kept(added), limit, lesson.progress
        )

        state.carried = seen.carried
        state.rewards.add(np.abs(seen.rewards).reshape(1, -1))
        batch, _ = self._judged(state, seen, added, task)
        rate = self.learning_rate * common.decay(lesson.progress, 0.8, 0.05)
        count, clipped = len(batch.inputs), []
        for _ in range(self.epochs):
            for rows in np.array_split(rng.permutation(count), max(count // self.minibatch, 1)):
                some = Batch(*(column.take(rows, 0) for column in batch))
                _, gradient, share = self.objective(state, some, task.choices)
                gradient *= min(_LONGEST_GRADIENT / (float(np.linalg.norm(gradient)) + 1e-6), 1)
                state.weights -= rate * state.adam.direction(gradient)
                clipped.append(share)
                yield BREATH
        state.inputs.add(seen.inputs.reshape(len(seen.inputs), -1) / state.inputs.scales[:, None])

        size = float(np.exp(state.parts(state.weights)[2]).mean())
        gauges = (
            Gauge("Exploration noise", "deviation", {"exploration noise": size}),
            Gauge("Updates clipped", "share", {"updates clipped": sum(clipped) / len(clipped)}),
        )
        return Generation(tried, seen.scores, state.agent(task), gauges=gauges)

    def objective(self, state: State, batch: Batch, choices: int) -> tuple[float, Array, float]:
        """Return the loss, its gradient, and the share of samples that the clip has silenced."""
        gradient, count = np.empty_like(state.weights), len(batch.inputs)
        (actor, critic, log_scale), slopes = state.parts(state.weights), state.parts(gradient)
        acting, judging = (gradients.forward(each, batch.inputs) for each in (actor, critic))
        log_chances, by_mean, by_scale = noise.likelihood(
            batch.tried, acting[-1], log_scale, choices
        )

        ratio = np.exp(np.minimum(log_chances - batch.log_chances, 20))
        gain = ratio * batch.advantages
        limited = np.clip(ratio, 1 - self.clip, 1 + self.clip) * batch.advantages
        silenced = limited < gain
        pull = (gain * ~silenced / -count)[:, None]
        errors = judging[-1] - batch.returns[:, None]

        gradients.backward(actor, acting, pull * by_mean, slopes[0])
        gradients.backward(critic, judging, errors / count, slopes[1])
        slopes[2][:] = (pull * by_scale).sum(0) - self.entropy
        loss = -np.minimum(gain, limited).mean() + 0.5 * (errors * errors).mean()
        return float(loss - self.entropy * log_scale.sum()), gradient, float(silenced.mean())

    def explain(self, state: State, task: AnyTask, discount: float) -> Work[dict[str, Array]]:
        """Play one noisy episode, and return what each step earned and was thought to be worth."""
        rng, steps = np.random.default_rng(0), min(task.episode_steps(self.episode_seconds), 1200)
        added = self._noise(state, rng, task, steps, 1)
        snapshot = State(
            state.actor, state.weights.copy(), state.adam, state.inputs.copy(), state.rewards.copy()
        )
        seen = yield from explore(
            state.agent(task), None, np.array([task.home()]).T, _kept(added), steps, 0
        )
        _, values = self._judged(snapshot, seen, added, task)
        unit, end = self._unit(snapshot), int(seen.ended[:, 0].argmax()) + 1
        rewards, (value, following) = seen.rewards[:end], values[:, :end] * unit
        flags = seen.failed[:end], seen.ended[:end]
        columns = {
            "reward": rewards,
            "return": value + advantages(rewards, value, following, *flags, discount, 1),
            "value": value,
            "advantage": advantages(
                rewards, value, following, *flags, self.discount, self.gae_lambda
            ),
        }
        return {"time": np.arange(end) * task.dt} | {k: v[:, 0] for k, v in columns.items()}

    def _actor(self, task: AnyTask) -> Layers:
        return Layers(len(task.inputs()), (self.neurons,) * self.layers, len(task.commands()))

    def _noise(self, state: State, rng: Generator, task: AnyTask, steps: int, copies: int) -> Array:
        scales = np.exp(state.parts(state.weights)[2])[:, None]
        drawn = noise.draw(rng, (steps, len(scales), copies), task.choices)
        return np.asarray(scales * drawn, np.float32)

    def _unit(self, state: State) -> float:
        """The size of a value, roughly: so the critic's targets are near 1 on any task."""
        return max(float(state.rewards.mean[0]), 1e-6) * min(0.3 / (1.0001 - self.discount), 300)

    def _judged(
        self, state: State, seen: Experience, added: Array, task: AnyTask
    ) -> tuple[Batch, Array]:
        """Return the samples with their advantages; and the values before and after each step."""
        _, critic, log_scale = state.parts(state.weights)
        centre = (state.inputs.mean * state.inputs.scales).astype(np.float32)

        def rows(fields: Array) -> Array:
            return np.ascontiguousarray(fields.reshape(len(fields), -1).T, np.float32)

        def worth(inputs: Array) -> Array:
            slices = np.array_split(inputs, -(-len(inputs) // _SLICE))
            return np.concatenate([gradients.forward(critic, each)[-1][:, 0] for each in slices])

        inputs = rows(seen.inputs) - centre
        values = worth(inputs).reshape(seen.rewards.shape)
        # What follows a step is the next step's state, unless an episode or the batch ends.
        following, cut = np.roll(values, -1, 0), seen.ended.copy()
        cut[-1] = True
        following[cut] = worth(rows(seen.following[:, cut]) - centre)
        rewards = (seen.rewards / self._unit(state)).astype(np.float32)
        better = advantages(
            rewards, values, following, seen.failed, seen.ended, self.discount, self.gae_lambda
        )
        tried = rows(seen.actions)
        log_chances = noise.likelihood(
            tried, tried - rows(added.swapaxes(0, 1)), log_scale, task.choices
        )[0]
        standard = (better - better.mean()) / (better.std() + 1e-8)
        batch = Batch(inputs, tried, log_chances, standard.ravel(), (better + values).ravel())
        return batch, np.array([values, following])


def advantages(
    rewards: Array,
    values: Array,
    following: Array,
    failed: Array,
    ended: Array,
    discount: float,
    trust: float,
) -> Array:
    """Return how much better each step went than its value, all as (steps, episodes).

    Nothing follows a failure. At a time limit the episode would have gone on, so its value counts.
    """
    better: Array = rewards + discount * following * ~failed - values
    carry = (discount * trust * ~ended).astype(better.dtype)
    for step in reversed(range(len(better) - 1)):
        better[step] += carry[step] * better[step + 1]
    return better


def _kept(added: Array) -> Array:
    """Lay noise out as `explore` takes it, keeping all of the actor's own output."""
    return np.stack([np.ones_like(added), added], 2).reshape(len(added), -1, added.shape[2])
