"""What the site's build works out beforehand, so that pages have something to show at once."""

from typing import Any

import msgspec

from upswing.browser import chaos, describe, play
from upswing.fuse import NumpyEngine, complete
from upswing.simulation.stage import Stage
from upswing.storage import gallery

_SECONDS = 6


def record() -> bytes:
    """Return, as JSON, the built-in champions' swing-ups and the settings' declarations."""
    cards = [{"name": name, **entry._asdict()} for name, entry in gallery.ENTRIES.items()]
    return msgspec.json.encode(
        {
            "clip": _swing_up("double", "physical"),
            "gallery": [card | _swing_up(card["name"], "nodes") for card in cards],
            "catalogue": describe.catalogue() | {"chaos": chaos.fields(), "play": play.fields()},
        }
    )


def _swing_up(name: str, before: str) -> dict[str, Any]:
    """Record a champion, keeping of each frame the parts that come `before` the one named."""
    agent = gallery.load(name).agent()
    scene = describe.scene(agent)
    size = scene["layout"][before]
    frames = complete(Stage(agent).play(round(_SECONDS / agent.task.dt)), NumpyEngine())
    if before == "nodes":
        scene |= {"edges": [], "table": None}
    recorded = frames[:, 0, :size].round(3).tolist()
    return {"scene": scene, "frames": recorded, "learner": describe.heir(agent)}
