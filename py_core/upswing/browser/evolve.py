"""The Evolve page's side in Python: a run, a champion, and the stage that shows them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from upswing import storage
from upswing.browser import describe
from upswing.browser.champions import measured, named
from upswing.browser.describe import Reply
from upswing.browser.driver import Driver, Hosted, Parcel
from upswing.browser.training import Training
from upswing.fuse import Array
from upswing.policies import Boxes
from upswing.settings import as_text
from upswing.simulation import Agent
from upswing.simulation.ghosts import HauntedStage
from upswing.simulation.robustness import report_card
from upswing.simulation.stage import Hand
from upswing.storage import checkpoint
from upswing.training import Recipe, Run, Validator, recipe_from
from upswing.training.curriculum import plant_gauges
from upswing.training.milestones import GOALS
from upswing.training.own_code import try_score
from upswing.training.presets import PRESETS
from upswing.training.recipe import heirs
from upswing.training.run import first_calls

_FURTHER = {"until": "finished", "generations": 1_000_000, "seconds": 0}


class Evolve:
    """Each public method is a request. Those that set a new stage reply with its scene."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._opened = storage.gallery.load("double")  # the champion while there is no run's
        self._haunt = HauntedStage(self._opened.agent())
        self._training: Training | None = None
        self._following = False  # whether the stage keeps up with the run
        self._wired: Array | None = None  # the weights that the page last drew

    def check(self, values: Mapping[str, str]) -> None:
        """Refuse settings that `start` would."""
        _recipe(values)

    def warm(self, values: Mapping[str, str]) -> Hosted[None]:
        """Compile the kernel that these settings train with, while the visitor reads the page."""
        recipe = _recipe(values)
        if self._driver.simd:
            yield from self._driver.host(first_calls(recipe))

    def start(self, values: Mapping[str, str], generations: int | None) -> None:
        """Replace any run with a new one, which `train` carries out."""
        training = Training(_recipe(values))
        training.resume(generations)
        self._abandon()
        self._training = training

    def restore(self, name: str | None, what: str, file: bytes) -> Reply:
        """Replace any run with a saved one, paused. If it had met a limit, that is lifted."""
        changes = {} if name is None else {"name": name}
        training = Training(lambda clock: checkpoint.decode(file, what, clock, changes))
        recipe = training.run.recipe
        if training.run.over:
            training = Training(
                lambda clock: checkpoint.decode(file, what, clock, changes | _FURTHER)
            )
        self._abandon()
        self._training = training
        usual = _recipe({"task": recipe.task.name, "learner": recipe.learner_name}).values()
        own = {
            key: as_text(value)
            for key, value in recipe.values().items()
            if key in usual and value != usual[key]
        }
        return {
            "task": recipe.task.name,
            "learner": recipe.learner_name,
            "seed": str(recipe.plan.seed),
        } | own

    def saved(self, now: bool) -> Hosted[Parcel]:
        """Hand over the run's newest checkpoint, if there is one, and what to list it as."""
        training = self._run()
        file, run = (yield from training.saved(now)), training.run
        recipe = run.recipe
        usual = f"{recipe.task.name}, {recipe.learner_name}, seed {recipe.plan.seed}"
        card = {
            "name": recipe.name or usual,
            "task": recipe.task.name,
            "generations": run.generations,
        }
        card |= {"solved": run.summary().solved, "over": training.over}
        return Parcel(
            {"file": file, "card": card | {"learner": run.crown and describe.heir(run.crown.agent)}}
        )

    def explain(self, discount: float) -> Hosted[Reply]:
        """Show how the learner sees one episode."""
        run = self._run().run
        work = run.recipe.learner.explain(run.books.attempt.state, run.present_task, discount)
        columns = yield from self._driver.host(work)
        return {
            name: np.round(column.astype(float), 4).tolist() for name, column in columns.items()
        }

    def train(self) -> Hosted[None]:
        """Return when the run is over or has been replaced."""
        return self._run().carry_out(self._driver)

    def pause(self) -> None:
        self._run().pause()

    def resume(self, generations: int | None) -> None:
        self._run().resume(generations)

    def promote(self, by: float) -> None:
        """Move the curriculum by hand."""
        if curriculum := self._run().run.curriculum:
            curriculum.move(by)

    def report(self) -> Reply:
        """Say where the run stands, and bring the stage up to date with it."""
        training = self._run()
        run, crown, wiring = training.run, training.run.crown, None
        if crown and self._following:
            lead = _lead(run)
            self._haunt.stage.lead, self._haunt.retry = lead, not crown.solved
            self._haunt.crowd = _crowd(run)
            if lead.weights is not self._wired:
                wiring, self._wired = describe.wiring(lead), lead.weights
        summary = run.summary()
        return {
            **summary._asdict(),
            **training.timeline.charts(),
            "state": "finished" if training.over else "paused" if training.paused else "running",
            "task": run.recipe.task.name,
            "seed": run.recipe.plan.seed,
            "learner": run.recipe.learner_name,
            "trains": run.recipe.learner.trains,
            "milestone": GOALS.get(run.recipe.plan.milestone),
            "level": run.curriculum and run.curriculum.level,
            "world": run.curriculum and [each.values for each in plant_gauges(run.present_task)],
            "simulated": summary.steps * run.recipe.task.dt,
            "polished": run.polished,
            "crowned": crown and crown.generation,
            "figures": describe.figures(run.recipe.task, crown.results) if crown else [],
            "wiring": wiring,
        }

    def breeding(self) -> Reply | None:
        """Say how the last generation bred, if its learner breeds."""
        latest = self._run().run.latest
        return latest and describe.breeding(latest)

    def follow(self) -> Reply:
        """Show the champion from hanging, among its population if the run goes on."""
        run = self._present()
        if not (run and run.crown):
            return self._show(self._opened.agent())
        scene = self._show(_lead(run), _crowd(run))
        self._following = True
        return scene

    def replay(self, generation: int) -> Reply:
        """Show an earlier generation's top scorer, from hanging."""
        kept, agent = self._run().timeline.leader(generation)
        return self._show(agent) | {"generation": kept}

    def open(self, champion: str) -> Reply:
        """End any run, and show a champion."""
        self._opened = named(champion)
        self._abandon()
        return self.follow() | {
            "name": self._opened.origin.name,
            "heirs": heirs(self._opened.agent()),
        }

    def measure(self) -> Hosted[list[dict[str, str]]]:
        """Measure the champion here and now. Nothing that a link says of itself is believed."""
        return measured(self._champion(), self._driver)

    def report_card(self) -> Hosted[Reply]:
        """Measure how the champion stands up to a real rig's flaws."""
        card = yield from self._driver.host(report_card(self._champion().agent()))
        return card._asdict()

    def verify(self) -> Hosted[bool]:
        """Say whether the champion passes the test of solved that its own run would have set."""
        document = self._champion()
        work = Validator(document.task, document.origin.seed).judge(document.agent())
        return (yield from self._driver.host(work)).solved

    def share(self, site: str) -> Reply:
        """Return the champion as a link, a file and Python code."""
        document = self._champion()
        return {
            "task": document.task.name,
            "link": storage.links.to_link(document, site),
            "file": storage.encode(document).decode(),
            "python": storage.python_source(document.agent(), document.origin.name),
            "c": storage.c_source(document.agent(), document.origin.name),
        }

    def play(self, steps: int, held: Mapping[str, Any] | None) -> Hosted[Array]:
        """Advance the stage."""
        return self._driver.host(self._haunt.play(steps, Hand(**held) if held else None))

    def _show(self, lead: Agent, crowd: Agent | None = None) -> Reply:
        self._haunt, self._following = HauntedStage(lead, crowd), False
        return describe.scene(lead)

    def _champion(self) -> storage.Document:
        run = self._present()
        return storage.document_for(run.crown, run.recipe) if run and run.crown else self._opened

    def _present(self) -> Run | None:
        return self._training.run if self._training and not self._training.abandoned else None

    def _run(self) -> Training:
        """An abandoned run still answers, since the page may ask before it has heard."""
        assert self._training, "No run has been started."
        return self._training

    def _abandon(self) -> None:
        if self._training:
            self._training.abandoned = True
        self._following = False


def _lead(run: Run) -> Agent:
    """The champion; or the latest try, on an eased plant or while a table fills."""
    assert run.crown
    if run.latest is None:
        return run.crown.agent
    latest, plant = run.latest.candidate, run.present_task
    learning = plant is not run.recipe.task or isinstance(latest.policy, Boxes)
    return latest.on(plant) if learning and not run.over else run.crown.agent


def _crowd(run: Run) -> Agent | None:
    return run.latest.population if run.latest and not run.over else None


def _recipe(values: Mapping[str, str]) -> Recipe:
    settings, preset = dict(values), PRESETS.get(values.get("preset", ""))
    parent = named(settings.pop("from")).agent() if "from" in settings else None
    usual = parent.task.name if parent else preset.task if preset else "double"
    settings = {**({} if preset else describe.PAGE_DEFAULTS), **settings}
    task = settings.pop("task", usual)
    return try_score(recipe_from(task, settings.pop("learner", None), settings, parent))
