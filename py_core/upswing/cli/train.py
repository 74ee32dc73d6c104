"""The commands that start and resume runs. Their flags come from the declared settings."""

import itertools
import json
import shlex
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import upswing

if TYPE_CHECKING:
    from upswing.storage.checkpoint import Saved
    from upswing.training import Run


class WithSettings(click.Command):
    """Reads the declarations only when used, which keeps NumPy out of `upswing --help`."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        *own, help_flag = super().get_params(ctx)
        return [*own, *_flags(), help_flag]


@cache
def _flags() -> list[click.Option]:
    from upswing.training.recipe import catalogue

    return [
        click.Option(
            [f"--{name.replace('_', '-')}"],
            metavar="|".join(field.choices) or ("N,..." if field.items != 0 else "N"),
            help=f"{field.help} [{field.unit and f'in {field.unit}: '}{defaults}]",
        )
        for name, (field, defaults) in catalogue().items()
    ]


def _use(context: click.Context, option: click.Parameter, paths: tuple[str, ...]) -> None:
    for path in paths:
        upswing.use(path)


_USING = "A Python file with the task, learner or score of your own that this needs."
using = click.option(
    "--using", metavar="FILE.py", multiple=True, callback=_use, expose_value=False, help=_USING
)
_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object at the end.")


@click.command(cls=WithSettings)
@click.argument("task", required=False)
@click.option("--learner", metavar="NAME", help="By default, the quickest for the task.")
@click.option("--preset", metavar="NAME", help="A named set of settings, such as video.")
@click.option("--config", metavar="FILE.toml", help="Take settings from a file. Flags overrule it.")
@click.option("--from", "source", metavar="CHAMPION", help="Evolve this champion further.")
@click.option(
    "--using", metavar="FILE.py", help="Evolve against the function `score` in this file."
)
@click.option("--name", metavar="TEXT", help="A name for the run and its champion.")
@click.option("--out", type=Path, metavar="DIR", help="By default, a new folder under runs/.")
@_json
def train(
    task: str | None,
    learner: str | None,
    source: str | None,
    out: Path | None,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Evolve a champion for TASK: a name from `upswing list`, or a Python file of your own.

    Saves the run as it goes. Ctrl-C keeps the best so far, and `upswing resume` goes on from there.
    A task or a preset may change the defaults below. The run's config.toml has those it used.
    """
    from upswing.api.training import fresh, prepare, stopwatch

    if task is None and source is None and flags["config"] is None:
        raise click.UsageError("Missing argument 'TASK'. Try: upswing train double")
    clock = stopwatch()
    _carry_out(fresh(prepare(task, learner, source, given(flags)), clock), out, as_json)


@click.command()
@click.argument("run")
@click.option("--generations", metavar="N", help="A new limit, counted from the start of the run.")
@click.option("--seconds", metavar="S", help="A new limit, likewise. 0 is none.")
@click.option("--until", metavar="solved|milestone|finished", help="A new goal.")
@click.option("--workers", metavar="N", help="Cores to use. 0 is all of them.")
@click.option("--engine", metavar="fused|numpy", help="The result is the same.")
@click.option("--out", type=Path, metavar="DIR", help="Go on in a new folder.")
@using
@_json
def resume(run: str, out: Path | None, as_json: bool, **flags: str | None) -> None:
    """Go on with RUN: a run's folder, or a run downloaded from the site."""
    from upswing.api.training import reopen

    saved, home = reopen(run, given(flags))
    if saved.run.over:
        click.echo(f"This run is at its end.{_way_on(saved.run)}", err=True)
    _carry_out(saved, out or home, as_json, own=home is not None and out is None)


def _way_on(run: "Run") -> str:
    """Say what would take a run that is over further, if anything would."""
    plan, books = run.recipe.plan, run.books
    if not run.recipe.learner.trains or run.polished >= 1:
        return ""
    reached = {"solved": books.honours.solved_at, "milestone": books.honours.milestone_at}
    stops = {
        f"--generations above {books.generations}": books.generations >= plan.generations,
        "--seconds 0": 0 < plan.seconds <= books.seconds,
        "--until finished": reached.get(plan.until) is not None,
    }
    return f" To go on, give {' and '.join(flag for flag, stopped in stops.items() if stopped)}."


def _carry_out(
    saved: "Saved",
    out: Path | None,
    as_json: bool,
    own: bool = False,
) -> None:
    from upswing.api.own_files import path_of
    from upswing.api.training import carry_out
    from upswing.cli.progress import Progress
    from upswing.training.milestones import GOALS
    from upswing.version import HOST, VERSION

    recipe = saved.run.recipe
    task, learner, seed = recipe.task.name, recipe.learner_name, recipe.plan.seed
    out = out or new_folder(f"{Path(task).stem}-{Path(learner).stem}-{seed}")
    with Progress(recipe) as progress:
        outcome = carry_out(saved, out, progress.show, own)

    summary, champion = outcome.summary, str(out / "champion.json")
    if as_json:
        run = {"task": task, "learner": learner, "seed": seed, **summary._asdict()}
        end = {"interrupted": outcome.interrupted, "validation": outcome.validation}
        made = {"champion": champion, "upswing": VERSION, "host": HOST, "settings": recipe.values()}
        click.echo(json.dumps(run | end | made))
        return
    verdict = f"Solved in {summary.seconds_to_solved:.1f} s." if summary.solved else "Not solved."
    if summary.seconds_to_milestone is not None:
        goal = GOALS[recipe.plan.milestone]
        verdict = (
            f"Reached its milestone in {summary.seconds_to_milestone:.1f} s: {goal}.\n{verdict}"
        )
    if not recipe.learner.trains:
        verdict = f"{recipe.learner.summary}\n{verdict}"
    following = ["resume", str(out)] if outcome.interrupted else ["evaluate", champion]
    needed = (
        [task, learner, recipe.values().get("own_score", "")] if outcome.interrupted else [task]
    )
    following += [f"--using={path}" for name in needed if (path := path_of(name)) != name]
    ran = f"{summary.generations:,} generation{'s' * (summary.generations != 1)}"
    click.echo(
        f"{'Stopped. ' * outcome.interrupted}{verdict} Ran {ran} and"
        f" {summary.steps:,} steps in {summary.seconds:.1f} s.\n"
        f"The champion is in {champion}\n"
        f"Next: upswing {shlex.join(following)}"
    )


@click.command("list")
def list_choices() -> None:
    """Name the tasks, learners, presets and built-in champions."""
    from upswing.learners import LEARNERS
    from upswing.storage.gallery import ENTRIES
    from upswing.tasks import TASKS
    from upswing.training.presets import every_preset

    sections = {
        "Tasks": {name: f"{task.title}: {task.goal}." for name, task in TASKS.items()},
        "Learners": {name: learner.summary for name, learner in LEARNERS.items()},
        "Presets": {f"{name} ({each.task})": each.story for name, each in every_preset()},
        "Champions": {name: entry.story for name, entry in ENTRIES.items()},
    }
    page = click.get_current_context().make_formatter()
    for title, rows in sections.items():
        with page.section(title):
            page.write_dl(list(rows.items()))
    click.echo(page.getvalue(), nl=False)


def given(flags: Mapping[str, str | None]) -> dict[str, Any]:
    """Return the settings that were typed."""
    return {name: value for name, value in flags.items() if value is not None}


def new_folder(name: str) -> Path:
    """Return a folder under runs/ that does not exist yet."""
    names = itertools.chain([name], (f"{name}.{n}" for n in itertools.count(2)))
    return next(path for each in names if not (path := Path("runs", each)).exists())
