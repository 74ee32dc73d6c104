"""The Compare page's side in Python."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from upswing import storage
from upswing.browser import describe
from upswing.browser.describe import Reply
from upswing.browser.driver import Driver, Hosted
from upswing.browser.training import Training
from upswing.fuse import Array
from upswing.tasks import TASKS
from upswing.training.race import HEADINGS, Race, Rules, entrants
from upswing.training.run import first_calls
from upswing.training.study import recoveries


class Compare:
    """Each public method is a request. `start` comes first."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._race: Race | None = None
        self._training: Training | None = None
        self._paused = False

    def start(self, values: Mapping[str, str]) -> None:
        """Replace any race with a new one, which `carry_out` runs."""
        given = dict(values)
        learners = given.pop("learners", "").replace(",", " ").split()
        self._race = Race(given.pop("task", "double"), learners, given)
        self._paused = False
        if self._training:
            self._training.abandoned = True

    def carry_out(self) -> Hosted[None]:
        """Return when the race is over or has been replaced."""
        race = self._present()
        for recipe in race.recipes[: len(race.learners)]:
            yield from self._driver.host(first_calls(recipe), recipe.host)
        for recipe in race.recipes:
            if race is not self._race:
                return
            self._training = Training(recipe, race.note)
            self.pause(self._paused)
            yield from self._training.carry_out(self._driver)

    def pause(self, paused: bool) -> None:
        """Stop the race and its clock, or go on."""
        self._paused = paused
        if self._training:
            (self._training.pause if paused else self._training.resume)()

    def report(self, against: str) -> Reply:
        """Describe the runs that have finished."""
        race = self._present()
        grid, curves = race.curves(against)
        waiting = race.recipes[len(race.heats) :]
        return {
            "task": race.recipes[0].task.name,
            "done": len(race.heats),
            "runs": len(race.recipes),
            "now": [waiting[0].learner_name, waiting[0].plan.seed] if waiting else None,
            "table": [HEADINGS, *(standing.words() for standing in race.table())],
            "grid": grid.tolist(),
            "curves": {name: quartiles.tolist() for name, quartiles in curves.items()},
        }

    def champions(self, site: str) -> Hosted[list[Reply]]:
        """Record each learner's best champion at work."""
        cards = []
        for name, heat in self._present().best().items():
            link = storage.links.to_link(storage.document_for(heat.crown, heat.recipe), site)
            figures = describe.figures(heat.recipe.task, heat.crown.results)
            recording = yield from self._driver.host(describe.recording(heat.crown.agent))
            cards.append(recording | {"name": name, "link": link, "figures": figures})
        return cards

    def csv(self) -> str:
        return storage.csv_text(self._present().columns())

    def study(self, seed: int) -> Hosted[Reply]:
        """Draw up the cart-pole study's figure."""
        columns: dict[str, Array] = yield from self._driver.host(recoveries({"seed": seed}))
        lists = {name: np.round(column, 3).tolist() for name, column in columns.items()}
        return {"columns": lists, "csv": storage.csv_text(columns)}

    def _present(self) -> Race:
        assert self._race, "No race has been started."
        return self._race


def catalogue() -> dict[str, Any]:
    """Describe the page's settings, and who may race on each task."""
    return {"fields": describe.fields(Rules), "entrants": {task: entrants(task) for task in TASKS}}
