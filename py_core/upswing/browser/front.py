"""The one object that the worker holds. Requests and replies are JSON; frames are raw floats."""

import json
from collections.abc import Callable, Generator, Sequence
from typing import Any

import msgspec
import numpy as np

from upswing.browser.champions import Gallery
from upswing.browser.chaos import ChaosPage
from upswing.browser.compare import Compare
from upswing.browser.driver import Driver, Hosted, Parcel
from upswing.browser.evolve import Evolve
from upswing.browser.files import Files
from upswing.browser.play import Play
from upswing.errors import UpswingError
from upswing.fuse import product
from upswing.fuse.jobs import Job


class Request:
    """Call `resume` with the last batch's answers until it gives something other than a batch."""

    def __init__(self, steps: Hosted[Any]) -> None:
        self._steps = steps
        self._jobs: Sequence[Job] = ()

    def resume(self, answers: Sequence[bytes] | None = None) -> dict[str, Any]:
        """Return a dict of one key: "batch", or at the end the reply or a "refusal"."""
        try:
            self._jobs, *rest = next(self._steps) if answers is None else self._steps.send(answers)
        except StopIteration as stop:
            if isinstance(stop.value, np.ndarray):
                return {"floats": stop.value.astype(float).tobytes()}
            if isinstance(stop.value, Parcel):
                return {"parcel": stop.value.contents}
            return {"json": msgspec.json.encode(stop.value).decode()}
        except UpswingError as error:
            return {"refusal": str(error)}
        return {"batch": [[job.answer_size for job in self._jobs], *rest]}

    def memory(self, job: int) -> bytes:
        """Return a job of the last batch, which the worker reads in place."""
        return self._jobs[job].memory


class Front:
    """Routes a request such as "evolve.start" to the page's side in Python."""

    def __init__(self, cores: int, simd: bool) -> None:
        self.driver = Driver(cores, simd)
        self.pages = {
            "evolve": Evolve(self.driver),
            "chaos": ChaosPage(self.driver),
            "play": Play(self.driver),
            "compare": Compare(self.driver),
            "files": Files(),
            "gallery": Gallery(self.driver),
        }

    def lend_product(self, bind: Callable[[bytes], Callable[..., object]]) -> None:
        """Take up the matrix product. `bind` runs a module on Python's own memory."""
        product.install(bind(product.module()))

    def request(self, name: str, arguments: str, file: memoryview | None = None) -> Request:
        """Begin a request. `arguments` is a JSON list, and a file is one more argument."""

        def steps() -> Hosted[Any]:
            page, method = name.split(".")
            reply = getattr(self.pages[page], method)(
                *json.loads(arguments), *([] if file is None else [bytes(file)])
            )
            return (yield from reply) if isinstance(reply, Generator) else reply

        return Request(steps())
