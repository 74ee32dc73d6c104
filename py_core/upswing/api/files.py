"""Writes files so that a failure is explained and leaves what was there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from upswing.errors import UpswingError

AnyPath: TypeAlias = str | os.PathLike[str]


@contextmanager
def explained(action: str, path: AnyPath) -> Iterator[None]:
    """Turn the system's refusal into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise UpswingError(f"Cannot {action} {os.fspath(path)[:200]}: {error.strerror}.") from None


def write(path: AnyPath, data: bytes) -> None:
    """Replace a file in one step."""
    target = Path(path).expanduser()
    with explained("write", path):
        if target.exists() and not target.is_file():  # a pipe or a device must not be replaced
            target.write_bytes(data)
            return
        target = Path(os.path.realpath(target))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
