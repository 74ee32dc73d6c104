"""Finds the champion in whatever file a person brings."""

from upswing.errors import UpswingError
from upswing.storage import checkpoint, links
from upswing.storage.champion import Document, decode, document_for


def open_file(data: bytes, what: str) -> Document:
    """Read a champion file, a checkpoint, or a link that was saved as text."""
    if data.startswith(checkpoint.MAGIC):
        run = checkpoint.decode(data, what, lambda: 0.0).run
        if run.crown is None:
            raise UpswingError(f"{what} has no champion yet. Resume it.")
        return document_for(run.crown, run.recipe)
    text = data.decode("utf-8-sig", "replace")
    if (
        not text.lstrip().startswith("{") and links.ROUTE in text
    ):  # from `upswing link run > link.txt`
        return links.from_link(text)
    return decode(data, what)
