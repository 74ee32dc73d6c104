"""Optional packages."""

from collections.abc import Iterator
from contextlib import contextmanager

from upswing.errors import UpswingError


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'In Upswing\'s folder, run: pip install ".[{extra}]"'
        raise UpswingError(f"{purpose} needs {error.name}. {advice}") from None
