"""A champion, and all that can be done with one."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, cast, overload

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from upswing import simulation, storage
from upswing.api.engines import engine_for
from upswing.api.extras import needing
from upswing.api.files import CHAMPION, AnyPath, explained, read_bytes, write
from upswing.errors import UpswingError
from upswing.fuse import Array, complete
from upswing.settings import Settings, about, build, choose, quoted
from upswing.simulation.robustness import Card, report_card
from upswing.storage.champion import MAX_BYTES
from upswing.tasks import Results
from upswing.training import Host


class _Replay(Settings, frozen=True):
    seconds: Annotated[float, about("How long to simulate.", 0, 3600, "s")]


class _Film(Settings, frozen=True):
    seconds: Annotated[float, about("How long to film.", 0.1, 60, "s")]


@dataclass(frozen=True, repr=False)
class Champion:
    """A trained controller with its task. `train` and `load` make them."""

    document: storage.Document

    def __repr__(self) -> str:
        origin = self.document.origin
        return f"<Champion of {self.document.task.name}, from generation {origin.generation}>"

    def evaluate(self, engine: str = "fused", workers: int = 0) -> Results:
        """Measure it on the task's test starts, which no run trains or validates on."""
        host = build(Host, {"engine": engine, "workers": workers})
        return complete(simulation.evaluate(self.document.agent()), engine_for(host))

    def report_card(self) -> Card:
        """Measure how a pendulum stands up to noise, lag, delay, a wrong model and pushes."""
        return complete(report_card(self.document.agent()), engine_for(Host()))

    def simulate(
        self, seconds: float = 20, start: ArrayLike | None = None, engine: str = "fused"
    ) -> dict[str, Array]:
        """Replay it from the physical state `start`, by default hanging, and return the columns.

        They are the time, the state at that time, and the command given there.
        """
        agent, task = self.document.agent(), self.document.task
        steps = round(build(_Replay, {"seconds": seconds}).seconds / task.dt) + 1
        work = simulation.replay(
            agent, task.checked(agent.home() if start is None else start), steps
        )
        table = complete(work, engine_for(build(Host, {"engine": engine})))
        names = ["time", *task.state_names(), *task.commands()]
        return dict(zip(names, [np.arange(steps) / (1 / task.dt), *table.T], strict=True))

    def link(self, site: str = storage.links.LOCAL_SITE) -> str:
        """Return a link that holds the whole champion and opens it on `site`."""
        return storage.links.to_link(self.document, site)

    @overload
    def export(self, format: Literal["python", "c"] = "python") -> str: ...
    @overload
    def export(self, format: str) -> str | bytes: ...
    def export(self, format: str = "python") -> str | bytes:  # noqa: A002
        """Return a standalone controller: "python" or "c" source, or an "onnx" model."""
        exports = {"python": storage.python_source, "c": storage.c_source, "onnx": _onnx}
        exporter: Any = choose("format", format.strip().lower(), exports)
        return cast("str | bytes", exporter(self.document.agent(), self.document.origin.name))

    def render(self, seconds: float = 10) -> bytes:
        """Return an animated GIF of it at work, at most a minute long."""
        from upswing.storage.painting import animate

        task, length = self.document.task, build(_Film, {"seconds": seconds}).seconds
        motion = self.simulate(length)
        return animate(task, np.array([motion[name] for name in task.state_names()]).T)

    def _repr_html_(self) -> str:
        from upswing.api.report import fragment

        return fragment(self)

    def save(self, path: AnyPath) -> None:
        """Write a champion file."""
        write(path, msgspec.json.format(storage.encode(self.document)) + b"\n")


def _onnx(agent: simulation.Agent, name: str) -> bytes:
    with needing("onnx", "An ONNX export"):
        from upswing.storage.onnx_model import model
    return model(agent, name)


def load(source: AnyPath) -> Champion:
    """Open a champion file, a run's folder or checkpoint, a link or a gallery name."""
    text = os.fspath(source)
    if storage.links.looks_like_link(text):
        return Champion(storage.links.from_link(text))
    path, names = Path(text).expanduser(), storage.gallery.ENTRIES
    with explained("read", path):
        path = path / CHAMPION if path.is_dir() else path
        found = path.exists()
    if found:
        data = read_bytes(path, MAX_BYTES)
        if data.startswith(storage.checkpoint.MAGIC):
            data = read_bytes(path, storage.checkpoint.MAX_BYTES)
        return Champion(storage.open_file(data, str(path)))
    if text in names:
        return Champion(storage.gallery.load(text))
    if Path(text).expanduser().is_dir():
        raise UpswingError(f"The folder {text} has no {CHAMPION}. Name a champion's own file.")
    raise UpswingError(
        f"{quoted(text)} is not a champion file, a link or a gallery name ({', '.join(names)})."
    )
