"""Plain descriptions of Python's objects, for the page to draw. See web/src/engine/replies.ts."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from upswing.fuse import Work
from upswing.learners import LEARNERS, Generation
from upswing.learners.population import rank_sums
from upswing.policies import Boxes
from upswing.settings import Settings, as_text, describe
from upswing.simulation import Agent
from upswing.simulation.stage import Stage, layout
from upswing.tasks import TASKS, Results, Task
from upswing.tasks.swinger_rules import STREET_FRAME
from upswing.training import Host, Plan
from upswing.training.presets import every_preset
from upswing.training.recipe import defaults_for, heirs, refusal

Reply: TypeAlias = dict[str, Any]

PAGE_DEFAULTS = {"until": "finished"}  # a visitor plays with the champion while it is polished
_CHILDREN_SHOWN = 48


def catalogue() -> Reply:
    """List the tasks, the learners, the presets and all their settings."""
    return {
        "tasks": {name: _task(name) for name in TASKS},
        "learners": {
            name: {"title": learner.title, "summary": learner.summary, "fields": fields(learner)}
            for name, learner in LEARNERS.items()
        },
        "presets": [
            preset._asdict()
            | {"name": name, "values": {each: _texts(preset.values_for(each)) for each in LEARNERS}}
            for name, preset in every_preset()
        ],
        "fields": fields(Plan, Host),
        "street": STREET_FRAME,
    }


def _task(name: str) -> Reply:
    """`learners` has those that can work on the task, with the defaults that it gives them."""
    task = TASKS[name]()
    able = [task.default_learner, *(each for each in LEARNERS if not refusal(name, each))]
    return {
        "title": task.title,
        "goal": task.goal,
        "fields": fields(type(task)),
        "learners": {learner: _texts(defaults_for(name, learner)) for learner in able},
        "shares": list(task.shares(dict.fromkeys(task.wording))),
        "results": [label for label, *_ in task.wording.values()],
    }


def _texts(values: Mapping[str, object]) -> dict[str, str]:
    return {name: as_text(value) for name, value in values.items()}


def fields(*kinds: type[Settings]) -> list[Reply]:
    """Describe settings for a form."""
    return [
        field._asdict()
        | {
            "default": as_text(PAGE_DEFAULTS.get(field.name, field.default)),
            "accepts": field.accepts,
        }
        for kind in kinds
        for field in describe(kind)
    ]


def scene(agent: Agent) -> Reply:
    """Say what the frames of this agent's stage hold, and how its network is wired."""
    task, policy = agent.task, agent.roomiest().policy
    return {
        **task.sketch()._asdict(),
        **wiring(agent),
        "task": task.name,
        "layout": layout(agent),
        "dt": task.dt,
        "states": task.state_names(),
        "inputs": [each.name for each in task.inputs()],
        "hidden": policy.hidden,
        "labels": policy.labels(),
        "outputs": task.commands(),
    }


def wiring(agent: Agent) -> Reply:
    """Describe what changes with the weights: the connections, or a table's entries."""
    roomy = agent.roomiest()
    policy, weights = roomy.policy, roomy.weights[:, 0]
    edges = [
        (source, target, round(weight, 2)) for source, target, weight in policy.wiring(weights)
    ]
    if not isinstance(policy, Boxes):
        return {"edges": edges, "table": None}
    values = weights.reshape(-1, policy.choices).round(3).tolist()
    return {"edges": edges, "table": {"cuts": policy.cuts, "values": values}}


def recording(agent: Agent, seconds: float = 10, with_nodes: bool = False) -> Work[Reply]:
    """Record an agent from its home, keeping of each frame what is drawn."""
    about: Reply = scene(agent) | ({} if with_nodes else {"edges": [], "table": None})
    frames = yield from Stage(agent).play(round(seconds / agent.task.dt))
    kept = frames[:, 0, : about["layout"]["physical" if with_nodes else "nodes"]]
    return {"scene": about, "frames": kept.round(3).tolist()}


def heir(champion: Agent) -> str | None:
    """Name the learner that "Evolve further" should use, if any can."""
    return next(iter(heirs(champion)), None)


def figures(task: Task, results: Results) -> list[dict[str, str]]:
    """Word measured results."""
    return [figure._asdict() for figure in task.figures(results)]


def breeding(generation: Generation) -> Reply | None:
    """Say who was selected, and how the first children were crossed and mutated."""
    lineage = generation.lineage
    if lineage is None:
        return None
    weights = generation.population.weights
    return {
        "scores": rank_sums(generation.scores).tolist(),
        "selected": lineage.selected.tolist(),
        "elites": lineage.elites,
        "children": [
            {
                "parents": parents.tolist(),
                "genes": np.round([*weights[:, parents].T, lineage.children[:, i]], 2).tolist(),
                "fromSecond": lineage.from_second[:, i].tolist(),
                "mutated": lineage.mutated[:, i].tolist(),
            }
            for i, parents in enumerate(lineage.parents.T[:_CHILDREN_SHOWN])
        ],
    }
