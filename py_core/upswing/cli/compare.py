"""The commands that set learners side by side."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

import upswing
from upswing.cli.train import WithSettings, given, new_folder

if TYPE_CHECKING:
    from upswing.training.race import Heat


@click.command(cls=WithSettings)
@click.argument("task")
@click.option(
    "--learners", default="", metavar="A,B,...", help="By default, three that suit the task."
)
@click.option("--seeds", metavar="N", help="Runs for each learner, from --seed upward. [5]")
@click.option("--out", type=Path, metavar="DIR", help="By default, a new folder under runs/.")
@click.option("--picture", type=Path, metavar="FILE", help="Draw the curves as PNG, SVG or PDF.")
@click.option("--against", type=click.Choice(["seconds", "steps"]), default="seconds")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object at the end.")
def compare(
    task: str,
    learners: str,
    out: Path | None,
    picture: Path | None,
    against: str,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Race learners on TASK, each run for at most --seconds (by default 10).

    Writes runs.csv and each learner's best champion. Ctrl-C keeps the runs that have finished.
    """
    from rich.console import Console
    from rich.table import Table

    from upswing.api.files import write
    from upswing.api.plots import Plot
    from upswing.training.race import HEADINGS

    out = out or new_folder(f"{task}-compare")
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise upswing.UpswingError(f"{out} is in use. Choose a new or an empty folder.")
    if picture:
        Plot.for_file(picture, "", "", "")
    comparison = upswing.compare(task, learners, on_run=_report, **given(flags))
    write(out / "runs.csv", comparison.csv().encode())
    for name, champion in comparison.champions.items():
        champion.save(out / f"{name}.json")
    if as_json:
        table = [standing._asdict() for standing in comparison.table]
        click.echo(json.dumps({"task": task, "table": table, "folder": str(out)}))
    else:
        lines = Table(*HEADINGS, box=None, pad_edge=False)
        for standing in comparison.table:
            lines.add_row(*standing.words())
        Console(markup=False, width=110).print(lines)
        click.echo(f"The runs and each learner's best champion are in {out}")
    if picture:
        comparison.plot(picture, against)


@click.command()
@click.option("-o", "--output", type=Path, default="study.png", help="A PNG, SVG, PDF or CSV file.")
@click.option("--seed", default="0", metavar="N", help="For the three that learn.")
def study(output: Path, seed: str) -> None:
    """Plot a cart-pole's recovery from 5° under four controllers."""
    upswing.study(output, seed)
    click.echo(f"Wrote {output}", err=True)


def _report(heat: "Heat") -> None:
    recipe, summary = heat.recipe, heat.summary
    verdict = "solved in" if summary.solved else "not solved after"
    click.echo(
        f"{recipe.learner_name}, seed {recipe.plan.seed}: {verdict} {summary.seconds:.2f} s",
        err=True,
    )
