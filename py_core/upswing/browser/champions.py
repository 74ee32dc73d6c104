"""Champions as the pages name them, and the Gallery page's side in Python."""

from upswing import simulation, storage
from upswing.browser import describe
from upswing.browser.driver import Driver, Hosted

_LONGEST_NAME = 40


def named(champion: str) -> storage.Document:
    """Open a gallery name, a link, or the part of a link after its route."""
    if storage.links.looks_like_link(champion):
        return storage.links.from_link(champion)
    if len(champion) > _LONGEST_NAME:
        return storage.links.from_link(storage.links.ROUTE + champion)
    return storage.gallery.load(champion)


def measured(document: storage.Document, driver: Driver) -> Hosted[list[dict[str, str]]]:
    """Measure a champion on the test starts."""
    results = yield from driver.host(simulation.evaluate(document.agent()))
    return describe.figures(document.task, results)


class Gallery:
    """Each public method is a request."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def measure(self, name: str) -> Hosted[list[dict[str, str]]]:
        return measured(named(name), self._driver)
