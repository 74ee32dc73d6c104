"""Evolve neural controllers for chaotic pendulums. Start with `train` and `load`."""

from typing import TYPE_CHECKING

from upswing.errors import UpswingError
from upswing.version import VERSION as __version__  # noqa: N811

if TYPE_CHECKING:
    from upswing.api import (
        Champion,
        Comparison,
        Outcome,
        compare,
        load,
        resume,
        study,
        sweep,
        train,
        use,
    )

__all__ = [
    "Champion",
    "Comparison",
    "Outcome",
    "UpswingError",
    "__version__",
    "compare",
    "load",
    "resume",
    "study",
    "sweep",
    "train",
    "use",
]


def __getattr__(name: str) -> object:
    # On demand, so that the browser and `upswing --help` import only what they use.
    if name not in __all__:
        raise AttributeError(f"module 'upswing' has no attribute {name!r}")
    from upswing import api

    return getattr(api, name)
