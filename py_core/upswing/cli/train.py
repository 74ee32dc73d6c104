"""The `train` command. Its flags come from the declared settings."""

import itertools
import json
import shlex
from functools import cache
from pathlib import Path

import click

import upswing


class _Train(click.Command):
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
            help=f"{field.help} [{defaults}{field.unit and ' '}{field.unit}]",
        )
        for name, (field, defaults) in catalogue().items()
    ]


@click.command(cls=_Train)
@click.argument("task")
@click.option("--learner", metavar="NAME", help="By default, the quickest for the task.")
@click.option("--preset", metavar="NAME", help="A named set of settings, such as video.")
@click.option("--from", "source", metavar="CHAMPION", help="Evolve this champion further.")
@click.option("--out", type=Path, metavar="DIR", help="By default, a new folder under runs/.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object at the end.")
def train(
    task: str,
    learner: str | None,
    source: str | None,
    out: Path | None,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Evolve a champion for TASK, such as double. `upswing list` names the tasks and learners.

    Writes champion.json and history.csv as it goes. Ctrl-C keeps the best so far.
    """
    from upswing.cli.progress import Progress
    from upswing.training import recipe_from
    from upswing.training.milestones import GOALS

    settings = {name: value for name, value in flags.items() if value is not None}
    parent = None if source is None else upswing.load(source)
    recipe = recipe_from(task, learner, settings, parent.document.agent() if parent else None)
    out = out or _new_folder(f"{task}-{recipe.learner_name}-{recipe.plan.seed}")
    with Progress(recipe) as progress:
        outcome = upswing.train(
            task, learner, out=out, parent=parent, on_generation=progress.show, **settings
        )

    summary, champion = outcome.summary, str(out / "champion.json")
    if as_json:
        run = {"task": task, "learner": recipe.learner_name, "seed": recipe.plan.seed}
        end = {"interrupted": outcome.interrupted, "validation": outcome.validation}
        click.echo(json.dumps({**run, **summary._asdict(), **end, "champion": champion}))
        return
    verdict = f"Solved in {summary.seconds_to_solved:.1f} s." if summary.solved else "Not solved."
    if summary.seconds_to_milestone is not None:
        goal = GOALS[recipe.plan.milestone]
        verdict = (
            f"Reached its milestone in {summary.seconds_to_milestone:.1f} s: {goal}.\n{verdict}"
        )
    if not recipe.learner.trains:
        verdict = f"{recipe.learner.summary}\n{verdict}"
    click.echo(
        f"{'Stopped. ' * outcome.interrupted}{verdict} Ran {summary.generations:,} generations and"
        f" {summary.steps:,} steps in {summary.seconds:.1f} s.\n"
        f"The champion is in {champion}\n"
        f"Next: upswing evaluate {shlex.quote(champion)}"
    )


@click.command("list")
def list_choices() -> None:
    """Name the tasks, learners, presets and built-in champions."""
    from upswing.learners import LEARNERS
    from upswing.storage.gallery import ENTRIES
    from upswing.tasks import TASKS
    from upswing.training.presets import PRESETS

    sections = {
        "Tasks": {name: f"{task.title}: {task.goal}." for name, task in TASKS.items()},
        "Learners": {name: learner.summary for name, learner in LEARNERS.items()},
        "Presets": {name: f"For {each.task}. {each.story}" for name, each in PRESETS.items()},
        "Champions": {name: entry.story for name, entry in ENTRIES.items()},
    }
    page = click.get_current_context().make_formatter()
    for title, rows in sections.items():
        with page.section(title):
            page.write_dl(list(rows.items()))
    click.echo(page.getvalue(), nl=False)


def _new_folder(name: str) -> Path:
    names = itertools.chain([name], (f"{name}.{n}" for n in itertools.count(2)))
    return next(path for each in names if not (path := Path("runs", each)).exists())
