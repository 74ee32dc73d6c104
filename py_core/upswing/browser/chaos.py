"""The Chaos page's side in Python: reads its settings, sets its crowd going, and measures it."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
import numpy as np

from upswing.browser import describe
from upswing.browser.champions import named
from upswing.browser.describe import Reply
from upswing.browser.driver import Driver, Hosted, Parcel
from upswing.errors import UpswingError
from upswing.fuse import Array, Call
from upswing.fuse.jobs import block_width, in_blocks, settle
from upswing.fuse.kernel import kernel_for
from upswing.settings import Settings, about, build, sift
from upswing.simulation.chaos import ARMS_UP_TO, Chaos, Watch
from upswing.simulation.swarm import Swarm

_SWARM_COUNT = 2000
_PLOTTED_SECONDS = 60
_LANES_A_WORKER = 2000  # fewer are not worth another worker's messages


class Display(Settings, frozen=True):
    """The settings that leave a pendulum's motion as it is."""

    mode: Annotated[
        Literal["chaos", "swarm"], about("Near-identical free pendulums, or a swarm on carts.")
    ] = "chaos"
    control: Annotated[Literal["off", "on"], about("Whether the champion has the swarm.")] = "off"
    time_scale: Annotated[float, about("Simulated seconds in a real one.", 0.02, 4, "×")] = 1.0
    trail: Annotated[float, about("How long a trail takes to fade away.", 0.05, 20, "s")] = 1.5
    palette: Annotated[
        Literal["spectrum", "plasma", "viridis", "ember", "ice"],
        about("Colours, from the first pendulum to the last."),
    ] = "spectrum"
    repeat: Annotated[int, about("Start again after this long. 0 is never.", 0, 120, "s")] = 0


class ChaosPage:
    """Each public method is a request."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._chaos, self._display = Chaos(), Display()
        self._swarm: Swarm | None = None
        self._watch: Watch | None = None
        self._separations: list[float] = []
        self._state = np.empty(0)  # only without SIMD; otherwise the page's workers hold it

    def configure(self, values: Mapping[str, str]) -> Reply:
        """Take the address's settings. One that is refused gets a message, and its default."""
        given = dict(values)
        champion = given.pop("champion", "double")
        good, problems = sift(given, Chaos, Display)
        self._display = build(Display, good)
        swarming = self._display.mode == "swarm"
        self._chaos = chaos = build(Chaos, {"count": _SWARM_COUNT} | good if swarming else good)
        lists = {name: chaos.each(getattr(chaos, name)) for name in ("angles", "lengths", "masses")}
        problems += [
            f"{name} has {len(good[name])} values, but links is {chaos.links}."
            for name in lists
            if len(good.get(name, ())) > chaos.links
        ]
        self._swarm = None
        if swarming:
            try:
                self._swarm = Swarm(named(champion).agent(), chaos.count)
            except UpswingError as error:
                self._swarm = Swarm(named("double").agent(), chaos.count)
                problems.append(f"champion: {error}")
        crowd, task = self._swarm or chaos, self._swarm and self._swarm.task
        return {
            "settings": msgspec.structs.asdict(chaos)
            | msgspec.structs.asdict(self._display)
            | lists,
            "problems": problems,
            "motion": repr((champion, chaos.count) if swarming else chaos),  # a change restarts it
            "rate": crowd.rate,
            "shown": crowd.shown,
            "armsUpTo": ARMS_UP_TO,
            "reach": sum(task.lengths if task else lists["lengths"]),
            "rail": task and task.rail,
        }

    def start(self) -> Parcel:
        """Start again. Return the first frame, and jobs for the page's own workers to keep."""
        chaos, swarm = self._chaos, self._swarm
        state = swarm.start() if swarm else chaos.start(np.arange(chaos.count))
        self._watch = None if swarm else Watch(chaos)
        self._separations = [self._watch.separation] if self._watch else []
        self._state = np.empty(0) if self._driver.simd else state
        reply: Reply = {"first": self._frame(state).astype(np.float32).tobytes(), "jobs": []}
        if self._driver.simd:
            call = self._call(state, 1)
            jobs = settle(call, min(self._driver.cores, chaos.count // _LANES_A_WORKER))
            reply["jobs"] = [job._asdict() for job in jobs]
            reply |= {"binary": kernel_for(call).binary, "fields": len(state)}
            reply |= {"width": block_width(call)}
        return Parcel(reply)

    def switch(self) -> Parcel:
        """Return the jobs' last table, which for a swarm says whether the champion has it."""
        call = self._call(self._state, 1)
        return Parcel(in_blocks(call.params[-1], block_width(call), call.dtype).tobytes())

    def advance(self, steps: int) -> Hosted[Array]:
        """Do the workers' part in NumPy, and return the frame."""
        before = self._state
        result = yield from self._driver.run(self._call(before, steps))
        if self._state is before:  # and not started again meanwhile
            self._state = result.state
        return self._frame(result.state)

    def measure(self, seconds: float) -> Hosted[Reply | None]:
        """Bring the measurements up to the time on screen, or toward it if that is far."""
        watch, separations = self._watch, self._separations
        if watch is None:
            return None
        for _ in range(min(int((seconds - watch.seconds) * 4), 16)):
            yield from self._driver.host(watch.advance())
            if watch.seconds <= _PLOTTED_SECONDS:
                separations.append(watch.separation)
        energy, drift = watch.energy()
        times = [i / 4 for i in range(len(separations))]
        return {
            "seconds": watch.seconds,
            "separation": [times, [max(each, 1e-16) for each in separations]],
            "lyapunov": watch.lyapunov,
            "energy": energy,
            "drift": drift,
        }

    def _call(self, state: Array, steps: int) -> Call:
        if self._swarm:
            return self._swarm.call(state, steps, self._display.control == "on")
        return self._chaos.call(state, steps)

    def _frame(self, state: Array) -> Array:
        """Return what is drawn, as (pendulums, fields)."""
        return state[: (self._swarm or self._chaos).shown, 0].T


def fields() -> list[Reply]:
    """Describe the page's settings."""
    return describe.fields(Chaos, Display)
