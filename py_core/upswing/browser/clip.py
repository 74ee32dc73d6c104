"""What the site's build works out beforehand, so that pages have something to show at once."""

from typing import Any

import msgspec

from upswing.browser import chaos, compare, describe, play
from upswing.fuse import NumpyEngine, complete
from upswing.storage import gallery

_SECONDS = 6


def record() -> bytes:
    """Return, as JSON, the built-in champions at work and the settings' declarations."""
    pages = {"chaos": chaos.fields(), "play": play.fields(), "compare": compare.catalogue()}
    return msgspec.json.encode(
        {
            "clip": _at_work("double", with_nodes=True),
            "gallery": [
                {"name": name, **entry._asdict(), **_at_work(name, with_nodes=False)}
                for name, entry in gallery.ENTRIES.items()
            ],
            "catalogue": describe.catalogue() | pages,
        }
    )


def _at_work(name: str, with_nodes: bool) -> dict[str, Any]:
    agent = gallery.load(name).agent()
    recording = complete(describe.recording(agent, _SECONDS, with_nodes), NumpyEngine())
    return recording | {"learner": describe.heir(agent)}
