"""A run's settings as a TOML file."""

import itertools
import os
import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from upswing.api import own_files
from upswing.api.files import CONFIG, AnyPath, read_bytes, read_text
from upswing.errors import UpswingError
from upswing.learners import LEARNERS
from upswing.storage import links
from upswing.storage.champion import parent_document
from upswing.training import Recipe
from upswing.training.presets import PRESETS
from upswing.version import HOST, VERSION

_MARK = "# Made by Upswing "


def place_in(folder: Path) -> Path:
    """Name a run's config file, so that it never replaces one that a person wrote."""
    paths = (folder / f"{'run-' * count}{CONFIG}" for count in itertools.count())
    mark = _MARK.encode()
    return next(p for p in paths if not os.path.isfile(p) or read_bytes(p, 99).startswith(mark))  # noqa: PTH113 (it never raises)


def text(recipe: Recipe) -> str:
    """Return the file that makes this run again."""
    values = portable(recipe)
    head = {
        "task": own_files.path_of(recipe.task.name),
        "learner": own_files.path_of(recipe.learner_name),
    }
    if digest := values.pop("own_score", None):
        head["using"] = own_files.path_of(digest)
    comment = f"{_MARK}{VERSION} on {HOST}. Run it again: upswing train --config FILE\n"
    return comment + tomli_w.dumps(head | values)


def portable(recipe: Recipe) -> dict[str, Any]:
    """Return a recipe's values, with any parent as a link."""
    if recipe.parent is None:
        return recipe.values()
    return recipe.values() | {"from": links.to_link(parent_document(recipe.parent))}


def overruled(written: dict[str, Any], given: dict[str, Any], learner: object) -> dict[str, Any]:
    """Return a file's values under those `given`, less what their preset or learner replaces."""
    dropped: set[str] = set()
    preset = PRESETS.get(str(given.get("preset")))
    if preset:
        dropped |= {"learner", *preset.values}
    chosen = learner or (preset and preset.learner)
    if chosen and written.get("learner") in LEARNERS.keys() - {chosen}:
        dropped |= {"patience", *LEARNERS[written["learner"]].__struct_fields__}
    return {name: value for name, value in written.items() if name not in dropped} | given


def read(path: AnyPath) -> dict[str, Any]:
    """Return a file's values. Keys may be spelled as flags are, and paths start from the file."""
    try:
        raw = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UpswingError(f"{path} is not valid TOML: {error}.") from None
    values = {key.strip().lower().replace("-", "_"): value for key, value in raw.items()}
    for key, value in values.items():
        if isinstance(value, dict):
            raise UpswingError(f"{path} has a section, [{key}]. Put every setting at the top.")
        if key in ("task", "learner", "using", "from", "preset"):
            beside = Path(path).expanduser().parent / str(value)
            values[key] = str(
                beside if len(str(value)) < 250 and beside.is_file() else value
            ).strip()
    return values
