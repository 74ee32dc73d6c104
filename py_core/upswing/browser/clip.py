"""What the site's build works out beforehand, so that the page moves while Python loads."""

import msgspec

from upswing.browser import describe
from upswing.fuse import NumpyEngine, complete
from upswing.simulation.stage import Stage
from upswing.storage import gallery

_SECONDS = 6


def record() -> bytes:
    """Return, as JSON, the built-in champion's swing-up and the settings' declarations."""
    agent = gallery.load("double").agent()
    frames = complete(Stage(agent).play(round(_SECONDS / agent.task.dt)), NumpyEngine())
    clip = {"scene": describe.scene(agent), "frames": frames.round(3).ravel().tolist()}
    return msgspec.json.encode({**clip, "catalogue": describe.catalogue()})
