"""A run's settings as a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from upswing.api import own_files
from upswing.api.files import AnyPath, read_text
from upswing.errors import UpswingError
from upswing.training import Recipe
from upswing.version import HOST, VERSION


def text(recipe: Recipe, parent: str | None) -> str:
    """Return the file that makes this run again."""
    values = recipe.values()
    head = {
        "task": own_files.path_of(recipe.task.name),
        "learner": own_files.path_of(recipe.learner_name),
    }
    if digest := values.pop("own_score", None):
        head["using"] = own_files.path_of(digest)
    comment = f"# Made by Upswing {VERSION} on {HOST}. Run it again: upswing train --config FILE\n"
    return comment + tomli_w.dumps(head | ({"from": parent} if parent else {}) | values)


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
        if key in ("task", "learner", "using", "from"):
            beside = Path(path).expanduser().parent / str(value)
            values[key] = str(beside if len(str(value)) < 250 and beside.is_file() else value)
    return values
