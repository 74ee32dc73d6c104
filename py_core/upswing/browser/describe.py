"""Plain descriptions of Python's objects, for the page to draw. See web/src/engine/replies.ts."""

from typing import Any

import numpy as np

from upswing.learners import LEARNERS, Generation
from upswing.learners.population import rank_sums
from upswing.settings import Settings, as_text, describe
from upswing.simulation import Agent
from upswing.simulation.stage import layout
from upswing.tasks import TASKS, Results, Task
from upswing.training import Host, Plan

PAGE_DEFAULTS = {"until": "finished"}  # a visitor plays with the champion while it is polished
_CHILDREN_SHOWN = 48


def catalogue() -> dict[str, Any]:
    """List the tasks, the learners and all their settings."""
    return {
        "tasks": {
            name: {"title": task.title, "fields": fields(task), "defaults": task.learner_defaults}
            for name, task in TASKS.items()
        },
        "learners": {
            name: {"title": learner.title, "summary": learner.summary, "fields": fields(learner)}
            for name, learner in LEARNERS.items()
        },
        "fields": fields(Plan, Host),
    }


def fields(*kinds: type[Settings]) -> list[dict[str, Any]]:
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


def scene(agent: Agent) -> dict[str, Any]:
    """Say what the frames of this agent's stage hold, and how its network is wired."""
    task, wiring = agent.task, agent.policy.wiring(agent.weights[:, 0])
    return {
        "task": task.name,
        "layout": layout(agent),
        "dt": task.dt,
        "rail": task.rail,
        "lengths": task.lengths,
        "masses": task.masses,
        "inputs": [each.name for each in task.inputs()],
        "hidden": wiring.hidden,
        "outputs": task.command_names(),
        "edges": [(source, target, round(weight, 2)) for source, target, weight in wiring.edges],
    }


def figures(task: Task, results: Results) -> list[dict[str, str]]:
    """Word measured results."""
    return [figure._asdict() for figure in task.figures(results)]


def breeding(generation: Generation) -> dict[str, Any] | None:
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
