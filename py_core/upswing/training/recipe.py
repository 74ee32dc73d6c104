"""What a user asks for, gathered from one flat set of named values."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from upswing.errors import UpswingError
from upswing.learners import LEARNERS, Learner
from upswing.settings import Field, Settings, about, as_text, build, check_names, choose, describe
from upswing.simulation import Agent
from upswing.tasks import TASKS, AnyTask

Seed = Annotated[int, about("The same seed gives the same run.", 0, 2**32 - 1)]


class Plan(Settings, frozen=True):
    """Which run this is, and when it ends."""

    seed: Seed = 0
    until: Annotated[
        Literal["solved", "finished"],
        about("Stop once solved, or go on to a quicker, calmer and surer champion."),
    ] = "solved"
    polish: Annotated[int, about("Generations from solved to finished.", 1, 1_000_000)] = 2000
    generations: Annotated[int, about("Stop after this many generations.", 1, 1_000_000)] = 20_000
    seconds: Annotated[float, about("Stop after this long. 0 is no limit.", 0, 1e6, "s")] = 0.0


class Host(Settings, frozen=True):
    """How rollouts are computed. Neither setting changes the result."""

    engine: Annotated[
        Literal["fused", "numpy"], about("WebAssembly SIMD kernels, or the same code in NumPy.")
    ] = "fused"
    workers: Annotated[int, about("Cores for the fused engine. 0 is all of them.", 0, 256)] = 0


class Recipe(NamedTuple):
    """A whole request."""

    task: AnyTask
    learner_name: str
    learner: Learner[Any]
    plan: Plan
    host: Host
    parent: Agent | None = None  # a champion to evolve further, already on this task

    def settings(self) -> dict[str, Any]:
        """Return the learner's and the plan's settings, which with the task reproduce the run."""
        return msgspec.structs.asdict(self.learner) | msgspec.structs.asdict(self.plan)


def recipe_from(
    task: str, learner: str | None, values: Mapping[str, object], parent: Agent | None = None
) -> Recipe:
    """Check a request. Values may be text, as typed in a flag, a form or a URL.

    A parent's plant and network are the defaults, and its run goes on until finished.
    """
    learner = learner or next(iter(LEARNERS))
    task_kind, learner_kind = choose("task", task, TASKS), choose("learner", learner, LEARNERS)
    known = [
        field.name for kind in (task_kind, learner_kind, Plan, Host) for field in describe(kind)
    ]
    for other, kind in LEARNERS.items():
        for name in set(values).intersection(kind.__struct_fields__).difference(known):
            raise UpswingError(f"{name} is a setting of the learner {other}, not of {learner}.")
    check_names(f"{learner} setting", values, known)
    defaults = dict(task_kind.learner_defaults.get(learner, {}))
    if parent:
        if parent.task.name != task:
            raise UpswingError(f"That champion is of the task {parent.task.name}, not {task}.")
        units = parent.policy.units
        if str(values.get("units", units)).strip() != str(units):
            raise UpswingError(f"units must stay {units}, as in the champion that is evolved.")
        defaults |= msgspec.structs.asdict(parent.task) | {"units": units, "until": "finished"}
    values = {**defaults, **values}
    plant = build(task_kind, values)
    if doubt := plant.doubt():
        raise UpswingError(doubt)
    rest = build(learner_kind, values), build(Plan, values), build(Host, values)
    return Recipe(plant, learner, *rest, parent and replace(parent, task=plant))


def catalogue() -> dict[str, tuple[Field, str]]:
    """List every setting once, with its default in words: "96 for es; 192 for ga" if they vary."""
    groups: list[Mapping[str, type[Settings]]] = [{"": Plan}, {"": Host}, LEARNERS, TASKS]
    listed = {}
    for kinds in groups:
        owners: dict[str, dict[str, Field]] = {}
        for owner, kind in kinds.items():
            for field in describe(kind):
                owners.setdefault(field.name, {})[owner] = field
        for name, fields in owners.items():
            first = next(iter(fields.values()))
            same = [field.default for field in fields.values()] == [first.default] * len(kinds)
            each = "; ".join(f"{as_text(f.default)} for {owner}" for owner, f in fields.items())
            special = {
                f"; {as_text(defaults[name])} for {task}"
                for task, kind in TASKS.items()
                for defaults in kind.learner_defaults.values()
                if name in defaults
            }
            words = (as_text(first.default) if same else each) + "".join(sorted(special))
            listed[name] = first._replace(items=None) if first.items else first, words
    return listed
