"""The champion document: versioned JSON that holds all that a replay needs. See docs/formats.md."""

import hashlib
import json
from typing import Annotated, Any

import msgspec
import numpy as np

from upswing.errors import UpswingError
from upswing.learners.networks import check_size, parities
from upswing.policies import AnyPolicy
from upswing.simulation import Agent
from upswing.tasks import AnyTask, Custom
from upswing.tasks.custom import MissingCodeError
from upswing.training import Crown, Recipe
from upswing.training.recipe import LONGEST_NAME, Seed
from upswing.version import HOST, VERSION

FORMAT, FORMAT_VERSION = "upswing-champion", 2
MAX_BYTES = 4_000_000

# What every pendulum of format 1 did, before these were settings.
_ADDED_IN_2 = {
    "control": "acceleration",
    "sensors": "full",
    "score": "shaped",
    "starts": "mixed",
    "end_stops": "fail",
    "pushes": 0,
    "own_score": "",
    **dict.fromkeys(("rod_density", "joint_friction", "sensor_noise", "rate_noise"), 0),
    **dict.fromkeys(("encoder_steps", "actuator_noise", "actuator_lag", "delay", "model_error"), 0),
}

_Number = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]


class Origin(msgspec.Struct, frozen=True, omit_defaults=True):
    """How the champion was made. It plays no part in a replay."""

    upswing: str
    learner: str
    seed: Seed
    generation: int
    settings: dict[str, float | int | str]
    parent: str | None = None  # if it was evolved from another champion, a hash of those weights
    host: str = ""
    name: Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)] = ""


class _Header(msgspec.Struct, frozen=True):
    format: str
    version: int


class Document(_Header, frozen=True, forbid_unknown_fields=True):
    """A champion as it is stored."""

    task: AnyTask
    policy: AnyPolicy
    origin: Origin
    scales: tuple[_Number, ...]
    weights: tuple[_Number, ...]

    def __post_init__(self) -> None:
        check_size(self.policy)
        inputs, size = len(self.task.inputs()), self.policy.size
        if inputs != len(self.scales) or not self.policy.suits(*parities(self.task)):
            raise ValueError(f"its network and scales must each have the task's {inputs} inputs")
        if self.policy.outputs != len(self.task.commands()):
            raise ValueError("its network has more or fewer outputs than the task has commands")
        if doubt := self.task.doubt():
            raise ValueError(doubt.removesuffix("."))
        if len(self.weights) != size:
            raise ValueError(f"it has {len(self.weights)} weights where its network needs {size}")

    def agent(self) -> Agent:
        """Return the champion, ready to run."""
        return Agent(self.task, self.policy, self.scales, np.array(self.weights)[:, None])


def document_for(crown: Crown, recipe: Recipe) -> Document:
    """Return the document of a run's champion."""
    agent = crown.agent
    settings = recipe.settings()
    parent = (
        hashlib.sha256(recipe.parent.weights.tobytes()).hexdigest()[:16] if recipe.parent else None
    )
    seed = settings.pop("seed")
    origin = Origin(
        VERSION, recipe.learner_name, seed, crown.generation, settings, parent, HOST, recipe.name
    )
    return _document(agent, origin)


def parent_document(parent: Agent) -> Document:
    """Return the document of a run's parent, of which it keeps only the network and the plant."""
    return _document(parent, Origin(VERSION, "", 0, 0, {}))


def _document(agent: Agent, origin: Origin) -> Document:
    weights = tuple(agent.weights[:, 0].tolist())
    return Document(FORMAT, FORMAT_VERSION, agent.task, agent.policy, origin, agent.scales, weights)


def encode(document: Document) -> bytes:
    """Return compact JSON."""
    return msgspec.json.encode(document, order="deterministic")


def decode(data: bytes, what: str) -> Document:
    """Read a document, or say what is wrong with `what`: "This link", or a file's name."""
    if len(data) > MAX_BYTES:
        raise UpswingError(f"{what} is too large for a champion: the limit is 4 MB.")
    try:
        raw: Any = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UpswingError(
            f"{what} is damaged, or is not a champion: bad JSON ({error})."
        ) from None
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise UpswingError(f"{what} is not an Upswing champion.")
    try:
        version = msgspec.convert(raw, _Header).version
        if version == 1 and isinstance(raw.get("task"), dict):
            raw |= {"version": 2, "task": _ADDED_IN_2 | raw["task"]}
        if version in (1, 2):
            if isinstance(raw.get("task"), dict) and raw["task"].get("kind") == "custom":
                msgspec.convert(raw["task"], Custom).problem()
            document = msgspec.convert(raw, Document)
            # A default must never stand in for a setting that the champion was trained with.
            for name in document.task.__struct_fields__:
                if name not in raw["task"]:
                    raise ValueError(f"its task has no {name}")
            return document
    except MissingCodeError as error:
        raise UpswingError(f"{what} {error}") from None
    except ValueError as error:
        cause = " ".join(str(error).split())[:160]
        raise UpswingError(f"{what} is damaged: {cause}.") from None
    if version < FORMAT_VERSION:
        raise UpswingError(f"{what} is damaged: there is no format version {version}.")
    raise UpswingError(f"{what} was made by a newer Upswing than this one ({VERSION}). Update it.")
