"""The `sweep` command."""

from pathlib import Path

import click

import upswing
from upswing.cli.train import WithSettings, given


@click.command(cls=WithSettings)
@click.argument("task")
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=A,B,...",
    help="A setting, or learner, and its values. Part lists by ';'.",
)
@click.option("--seeds", default="5", metavar="N", help="Runs of each mix, from --seed upward. [5]")
@click.option("--learner", metavar="NAME", help="By default, the quickest for the task.")
@click.option("--preset", metavar="NAME", help="A named set of settings.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, and not here.")
@click.option("--out", type=Path, metavar="DIR", help="By default, runs/TASK-sweep.")
def sweep(
    task: str, vary: tuple[str, ...], scheduler: str | None, out: Path | None, **flags: str | None
) -> None:
    """Train every mix of some settings on several seeds, into one table.

    Each of --workers runs one trial at a time. Run it again to go on: finished trials are skipped.
    """
    from upswing.api.sweeping import RESULTS
    from upswing.training.recipe import catalogue

    lists, grid = {name for name, (field, _) in catalogue().items() if field.items != 0}, {}
    for each in vary:
        name, equals, values = each.partition("=")
        name = name.strip().lstrip("-").replace("-", "_")
        if not equals or name in grid:
            raise upswing.UpswingError(
                f"--vary takes NAME=A,B,... once for each name, not {each!r}."
            )
        parts = values.split(";") if name in lists else values.replace(";", ",").split(",")
        grid[name] = [part.strip() for part in parts if part.strip()]
    out = out or Path("runs", f"{Path(task).stem}-sweep")

    def report(done: int, total: int) -> None:
        click.echo(f"{done} of {total} trials done", err=True)

    rows = upswing.sweep(task, grid, out, scheduler=scheduler, on_trial=report, **given(flags))
    click.echo(
        f"{sum(row['solved'] for row in rows)} of {len(rows)} solved. The table is {out / RESULTS}"
    )
