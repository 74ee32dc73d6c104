"""The built-in champions. Each file's `origin` holds the settings that train it again."""

from pathlib import Path

from upswing.settings import choose
from upswing.storage.champion import Document, decode


def _files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("*.json"))}


def names() -> list[str]:
    """List the champions."""
    return list(_files())


def load(name: str) -> Document:
    """Read one."""
    return decode(choose("gallery champion", name, _files()).read_bytes(), name)
