"""Requests about files that the page holds: stored runs, and whatever is dropped on it."""

from upswing import storage
from upswing.browser.driver import Parcel
from upswing.errors import UpswingError
from upswing.storage import checkpoint
from upswing.training.own_code import take_in
from upswing.training.recipe import checked_name


class Files:
    """Each public method is a request."""

    def is_run(self, file: bytes) -> bool:
        return file.startswith(checkpoint.MAGIC)

    def link(self, site: str, what: str, file: bytes) -> str:
        """Return the link of the champion in a file of any kind."""
        return storage.links.to_link(storage.open_file(file, what), site)

    def check_name(self, name: str) -> str:
        return checked_name(name)

    def named(self, name: str, file: bytes) -> Parcel:
        """Return a run's file, with its name in it."""
        return Parcel(
            checkpoint.encode(*checkpoint.decode(file, "That run", float, {"name": name}))
        )

    def score(self, source: str) -> str:
        """Take in a score that the visitor typed, and return its hash."""
        code = take_in("Your score", source)
        if not code.has_score:
            raise UpswingError("There must be a function called score.")
        return code.digest
