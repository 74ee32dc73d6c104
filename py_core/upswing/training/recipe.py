"""What a user asks for, gathered from one flat set of named values."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from upswing.errors import UpswingError
from upswing.learners import LEARNERS, Learner
from upswing.policies import Grown, Team
from upswing.settings import (
    Field,
    Settings,
    about,
    as_text,
    build,
    check_names,
    choose,
    describe,
    names,
)
from upswing.simulation import Agent
from upswing.tasks import TASKS, AnyTask
from upswing.tasks.pendulum import Pendulum
from upswing.tasks.scores import SCORES
from upswing.training import milestones
from upswing.training.presets import preset_for

LONGEST_NAME = 80
Seed = Annotated[int, about("The same seed gives the same run.", 0, 2**32 - 1)]


class Plan(Settings, frozen=True):
    """Which run this is, how it is led, and when it ends."""

    seed: Seed = 0
    until: Annotated[
        Literal["solved", "milestone", "finished"],
        about("Stop once solved; at the milestone; or go on to a quicker, calmer, surer champion."),
    ] = "solved"
    milestone: Annotated[
        milestones.Name,
        about("A goal short of solved: 50 s up in a minute from hanging, or 80% recovery."),
    ] = "none"
    polish: Annotated[int, about("Generations from solved to finished.", 1, 1_000_000)] = 2000
    generations: Annotated[int, about("Stop after this many generations.", 1, 1_000_000)] = 20_000
    seconds: Annotated[float, about("Stop after this long. 0 is no limit.", 0, 1e6, "s")] = 0.0
    patience: Annotated[
        int, about("Generations without progress before a fresh start. 0 is never.", 0, 1_000_000)
    ] = 200
    curriculum: Annotated[
        Literal["off", "adaptive", "video"],
        about(
            "Begin with weak gravity and thick air, and promote by steps that adapt, or are fixed."
        ),
    ] = "off"
    first_level: Annotated[float, about("How far along the curriculum to begin.", 0, 1)] = 0.0
    target: Annotated[
        float, about("The score that the video's curriculum promotes at.", 0, 1e16)
    ] = 8.0

    def __post_init__(self) -> None:
        if self.until == "milestone" and self.milestone == "none":
            raise UpswingError("until is milestone, but there is none. Set milestone, or a preset.")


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
    name: str = ""  # the user's own, which is only ever text

    def values(self) -> dict[str, Any]:
        """Return all that `recipe_from` needs to make this again, but the host and the parent."""
        task = {name: getattr(self.task, name) for name in names(type(self.task))}
        own = {"name": self.name, "own_score": getattr(self.task, "own_score", "")}
        return task | self.settings() | {key: value for key, value in own.items() if value}

    def settings(self) -> dict[str, Any]:
        """Return the learner's and the plan's settings, which with the task reproduce the run."""
        return msgspec.structs.asdict(self.learner) | msgspec.structs.asdict(self.plan)


def defaults_for(task: str, learner: str, preset: str | None = None) -> dict[str, object]:
    """Return the settings that differ from their declared defaults for this pair."""
    special = choose("task", task, TASKS).learner_defaults
    defaults: dict[str, object] = {"patience": choose("learner", learner, LEARNERS).patience}
    defaults |= {**special.get("*", {}), **special.get(learner, {})}
    if preset is not None:
        defaults |= preset_for(preset, task).values_for(learner)
    return defaults


def recipe_from(
    task: str, learner: str | None, values: Mapping[str, object], parent: Agent | None = None
) -> Recipe:
    """Check a request. Values may be text, as typed in a flag, a form or a URL.

    They may hold a "preset", a "name", and the hash of an "own_score". A parent's plant is the
    default, and its run goes on until finished.
    """
    values, task_kind = dict(values), choose("task", task, TASKS)
    preset = None if (given := values.pop("preset", None)) is None else str(given).strip().lower()
    name, own_score = checked_name(values.pop("name", "")), str(values.pop("own_score", ""))
    if preset is not None:
        learner = learner or preset_for(preset, task).learner
    learner = learner or next(iter(heirs(parent) if parent else ()), task_kind.default_learner)
    learner_kind, defaults = (
        choose("learner", learner, LEARNERS),
        defaults_for(task, learner, preset),
    )
    _check_owners(values, task, learner)
    if parent:
        chosen = preset_for(preset, task).values if preset else {}
        inherited = _inherited(parent, task, learner, values)
        kept = learner_kind.shaped_by  # a preset may change the plant, but not the network
        defaults |= {key: x for key, x in inherited.items() if key not in chosen or key in kept}
    values = {**defaults, **values}
    plant, method, plan = build(task_kind, values), build(learner_kind, values), build(Plan, values)
    if own_score:
        if not isinstance(plant, Pendulum):
            raise UpswingError(f"A score of your own needs a pendulum on a cart, not {task}.")
        if own_score not in SCORES:
            raise UpswingError(
                "This run needs its own score's code again, unchanged. Give it with --using."
            )
        plant = msgspec.structs.replace(plant, own_score=own_score)
    if doubt := plant.doubt():
        raise UpswingError(doubt)
    if reason := method.refusal(plant):
        raise UpswingError(f"{learner} cannot work on {task}: {reason}.")
    if (plan.curriculum, plan.milestone) != ("off", "none") and not isinstance(plant, Pendulum):
        raise UpswingError(f"A curriculum or a milestone needs a pendulum on a cart, not {task}.")
    if parent and [each.name for each in plant.inputs()] != [i.name for i in parent.task.inputs()]:
        own = getattr(parent.task, "sensors", None)
        advice = f" Its sensors are {own}." if own != getattr(plant, "sensors", None) else ""
        raise UpswingError(
            f"These settings change the inputs of the champion that is evolved.{advice}"
        )
    return Recipe(
        plant, learner, method, plan, build(Host, values), parent and parent.on(plant), name
    )


def checked_name(name: object) -> str:
    """Return a run's name on one line, without characters that cannot be shown."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(name)).split())
    if len(text) > LONGEST_NAME:
        raise UpswingError(f"A name may have {LONGEST_NAME} characters, not {len(text)}.")
    return text


def refusal(task: str, learner: str) -> str | None:
    """Say why, if this pair cannot work."""
    try:
        recipe_from(task, learner, {})
    except UpswingError as error:
        return str(error)
    return None


def heirs(champion: Agent) -> list[str]:
    """Name the learners that can take a champion further, the most fitting first."""
    name, policy = champion.task.name, champion.policy
    able = [key for key, kind in LEARNERS.items() if isinstance(policy, kind.inherits)]
    able = [learner for learner in able if not refusal(name, learner)]
    usual = champion.task.default_learner
    special = isinstance(policy, Grown | Team)  # any learner could change the weights, but no more
    return sorted(able, key=lambda key: (special * len(LEARNERS[key].inherits), key != usual))


def _check_owners(given: Iterable[str], task: str, learner: str) -> None:
    kinds = TASKS[task], LEARNERS[learner], Plan, Host
    known = [name for kind in kinds for name in names(kind)]
    groups: list[tuple[str, str, Mapping[str, type[Settings]]]]
    groups = [("learner", learner, LEARNERS), ("task", task, TASKS)]
    for name in sorted(set(given).difference(known)):
        for what, chosen, group in groups:
            if owners := [owner for owner, kind in group.items() if name in names(kind)]:
                message = f"{name} is a setting of the {what} {' or '.join(owners)}"
                raise UpswingError(f"{message}, not of {chosen}.")
    check_names(f"{learner} setting", given, known)


def _inherited(
    parent: Agent, task: str, learner: str, values: Mapping[str, object]
) -> dict[str, object]:
    kind, policy = LEARNERS[learner], parent.policy
    if parent.task.name != task:
        raise UpswingError(f"That champion is of the task {parent.task.name}, not {task}.")
    if not isinstance(policy, kind.inherits):
        able = heirs(parent)
        advice = f"Use {' or '.join(able)}." if able else "No learner can."
        raise UpswingError(f"{learner} cannot take a {policy.name} champion further. {advice}")
    shape = {
        name: getattr(policy, name) for name in ("units", "activation") if hasattr(policy, name)
    }
    usual = msgspec.structs.asdict(build(kind, defaults_for(task, learner))) | shape
    for name in kind.shaped_by:
        if str(values.get(name, usual[name])).strip() != str(usual[name]):
            fixed = f"must stay {shape[name]}, as in" if name in shape else "is fixed by"
            raise UpswingError(f"{name} {fixed} the champion that is evolved.")
    return msgspec.structs.asdict(parent.task) | shape | {"until": "finished"}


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
            first, defaults = next(iter(fields.values())), {o: f.default for o, f in fields.items()}
            if name == "patience":
                defaults = {owner: kind.patience for owner, kind in LEARNERS.items() if kind.trains}
            alike: dict[str, list[str]] = {}
            for owner, default in defaults.items():
                alike.setdefault(as_text(default), []).append(owner)
            words = "; ".join(f"{text} for {', '.join(those)}" for text, those in alike.items())
            choices = tuple(dict.fromkeys(c for field in fields.values() for c in field.choices))
            merged = first._replace(items=first.items and None, choices=choices)
            listed[name] = merged, words.removesuffix(" for ")
    return listed
