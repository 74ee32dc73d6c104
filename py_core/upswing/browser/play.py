"""The Play page's side in Python: a plant to change at will, and a record of its motion."""

from collections import deque
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from upswing import storage
from upswing.browser import describe
from upswing.browser.champions import named
from upswing.browser.describe import Reply
from upswing.browser.driver import Driver, Hosted
from upswing.errors import UpswingError
from upswing.fuse import Array
from upswing.learners.classical import Pid
from upswing.policies import Cascade
from upswing.settings import Settings, about, build, sift
from upswing.simulation.pushes import Pushes
from upswing.simulation.stage import Hand, Stage, Steering, layout

_WORLD = (
    "gravity drag masses lengths max_torque cart_mass pole_mass pole_length winch_power".split()
)
_RECORDED_STEPS = 18_000  # five minutes at 60 Hz


class Game(Settings, frozen=True):
    """The settings that are not the plant's."""

    mode: Annotated[
        Literal["drive", "race", "champion"], about("Who has the cart: you, both, or the champion.")
    ] = "drive"
    controller: Annotated[Literal["on", "off"], about("Off, the cart brakes and waits.")] = "on"
    pushes: Annotated[float, about("Random pushes, every few seconds. 0 is none.", 0, 50, "N")] = (
        0.0
    )
    time_scale: Annotated[float, about("Slow motion gives you time to react.", 0.05, 1, "×")] = 1.0


class Play:
    """Each public method is a request. `configure` comes first."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._game = Game()

    def configure(self, values: Mapping[str, str], restart: bool) -> Reply:
        """Take the address's settings. A new champion or mode must come with a restart."""
        given, problems = dict(values), []
        testing = given.get("mode", "").strip().lower() == "champion"
        champion = given.pop("champion", "double" if testing else "single")
        try:
            agent = named(champion).agent()
        except UpswingError as error:
            champion, agent = "single", named("single").agent()
            problems.append(f"champion: {error}")
        world = {name: getattr(agent.task, name) for name in _WORLD if hasattr(agent.task, name)}
        gains = Pid.gains_of(agent) if isinstance(agent.policy, Cascade) else {}
        offered = [*Game.__struct_fields__, *world, *gains]
        good, refused = sift(given, Game, Pid, type(agent.task), only=offered)
        self._game = game = build(Game, good)
        world, gains = ({name: good.get(name, own[name]) for name in own} for own in (world, gains))
        task = msgspec.structs.replace(agent.task, **world)
        agent = Pid(**gains).controller(task) if gains else agent.on(task)

        if restart:
            self._stage = Stage(agent, 2 if game.mode == "race" else 1)
            self._pushes = Pushes(len(task.sketch().lengths), np.random.default_rng())
            self._record: deque[Array] = deque(maxlen=_RECORDED_STEPS)
            self._steps = 0
            self._columns = slice(layout(agent)["physical"], None)
        self._stage.lead = agent
        return {
            "settings": {**msgspec.structs.asdict(game), **world, **gains, "champion": champion},
            "world": list(world),
            "gains": list(gains),
            "problems": problems + refused,
            "learner": describe.heir(agent),
            "doubt": task.doubt(),
            "scene": describe.scene(agent),
        }

    def play(
        self, steps: int, held: Mapping[str, Any] | None, wish: Mapping[str, Any] | None
    ) -> Hosted[Array]:
        """Advance the stage."""
        game, stage, record, columns = self._game, self._stage, self._record, self._columns
        automatic = game.mode == "champion" and game.controller == "on"
        steering = None if automatic else Steering(**(wish or {}))
        pushes = self._pushes.next(steps, stage.lead.task.dt, game.pushes) if game.pushes else None
        work = stage.play(steps, Hand(**held) if held else None, steering, pushes)
        first, self._steps = self._steps, self._steps + steps
        frames = yield from self._driver.host(work)
        times = np.arange(first, first + steps) / (1 / stage.lead.task.dt)
        record.extend(np.column_stack([times, frames[:, 0, columns]]))
        return frames

    def trajectory(self) -> str:
        """Return the lead's recent motion as CSV: `simulate`'s columns, and the random pushes."""
        task = self._stage.lead.task
        pushes = [f"push{i + 1}_{axis}" for i in range(len(task.sketch().lengths)) for axis in "xy"]
        names = ["time", *task.state_names(), *task.commands(), *pushes]
        table = np.array(self._record).reshape(-1, len(names))
        return storage.csv_text(dict(zip(names, table.T, strict=True)))


def fields() -> list[Reply]:
    """Describe the page's own settings."""
    return describe.fields(Game)
