"""A user's own Python files."""

from pathlib import Path

from upswing.api.files import AnyPath, read_text
from upswing.training.own_code import Code, take_in

_PATHS: dict[str, str] = {}  # by name, and by hash


def use(path: AnyPath) -> Code:
    """Run a file that defines a task, a learner or a score, for runs and champions to use."""
    code = take_in(Path(path).name, read_text(path))
    _PATHS[code.name] = _PATHS[code.digest] = str(Path(path).expanduser().resolve())
    return code


def named(choice: AnyPath) -> str:
    """Return a task's or a learner's name, taking it in first if it is a Python file."""
    text = str(choice)
    known = text in _PATHS and not Path(text).exists()
    return use(text).name if text.lower().endswith(".py") and not known else text


def path_of(name: str) -> str:
    """Undo `named`, or find a file by its hash."""
    return _PATHS.get(name, name)
