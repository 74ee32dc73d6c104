"""Charts as picture files, by matplotlib."""

import io
from collections.abc import Mapping
from pathlib import Path

from upswing.api.extras import needing
from upswing.api.files import AnyPath, write
from upswing.fuse import Array
from upswing.settings import choose

_FORMATS = {".png": "png", ".svg": "svg", ".pdf": "pdf"}


class Plot:
    """One chart. Making it first refuses a bad name or a missing package before any work."""

    def __init__(self, kind: str, title: str, x_label: str, y_label: str) -> None:
        self._format = choose("picture type", kind.lower(), _FORMATS)
        with needing("plot", "A picture"):
            from matplotlib.figure import Figure
        self._figure = Figure((8, 4.5), dpi=150, layout="constrained")
        self._axes = self._figure.add_subplot(title=title, xlabel=x_label, ylabel=y_label)
        self._axes.grid(alpha=0.3)

    @classmethod
    def for_file(cls, path: AnyPath, title: str, x_label: str, y_label: str) -> "Plot":
        """Choose the format by the file's name."""
        return cls(Path(path).suffix, title, x_label, y_label)

    def draw(self, x: Array, series: Mapping[str, Array]) -> bytes:
        """Return the picture. A series is a line, or a band's [low, middle, high]."""
        for name, values in series.items():
            middle = values[1] if values.ndim == 2 else values
            (line,) = self._axes.plot(
                x, middle, "-" if len(x) > 1 else "o", label=name.replace("_", " ")
            )
            if values.ndim == 2:
                self._axes.fill_between(
                    x, values[0], values[2], color=line.get_color(), alpha=0.2, lw=0
                )
        self._axes.locator_params("x", integer=x.dtype.kind == "i")
        if self._axes.get_ylabel() == "share":
            self._axes.set_ylim(-0.02, 1.02)
        self._axes.legend()
        picture = io.BytesIO()
        self._figure.savefig(picture, format=self._format)
        return picture.getvalue()

    def save(self, path: AnyPath, x: Array, series: Mapping[str, Array]) -> None:
        """Draw it into a file."""
        write(path, self.draw(x, series))
