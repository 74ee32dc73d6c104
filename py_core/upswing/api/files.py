"""Reads and writes files so that a failure is explained and leaves what was there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from upswing.errors import UpswingError

AnyPath: TypeAlias = str | os.PathLike[str]


CHAMPION, HISTORY, CHECKPOINT = "champion.json", "history.csv", "checkpoint.upswing"
CONFIG = "config.toml"
_LONGEST_TEXT = 4_000_000


@contextmanager
def explained(action: str, path: AnyPath) -> Iterator[None]:
    """Turn the system's refusal into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise UpswingError(f"Cannot {action} {os.fspath(path)[:200]}: {error.strerror}.") from None


def read_bytes(path: AnyPath, limit: int) -> bytes:
    """Return a file, or of one past the limit just enough to show that."""
    with explained("read", path), Path(path).expanduser().open("rb") as file:
        return file.read(limit + 1)


def read_text(path: AnyPath) -> str:
    """Return a file that a person wrote."""
    if len(data := read_bytes(path, _LONGEST_TEXT)) > _LONGEST_TEXT:
        raise UpswingError(f"{path} is too large: the limit is 4 MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UpswingError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def write(path: AnyPath, data: bytes, durable: bool = False) -> None:
    """Replace a file in one step; if `durable`, only once the new one is on the disk."""
    target = Path(path).expanduser()
    with explained("write", path):
        if target.exists() and not target.is_file():  # a pipe or a device must not be replaced
            target.write_bytes(data)
            return
        target = Path(os.path.realpath(target))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
