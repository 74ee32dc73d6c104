"""The commands that take a champion: a file, a run's folder, a link or a gallery name."""

import json
from pathlib import Path

import click

import upswing

_champion = click.argument("champion")
_output = click.option("-o", "--output", type=Path, help="The file to write. By default, print it.")
_engine = click.option("--engine", default="fused", help="fused or numpy. The result is the same.")


@click.command()
@_champion
@_engine
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def evaluate(champion: str, engine: str, as_json: bool) -> None:
    """Measure a champion on the test starts.

    CHAMPION is a file, a run's folder, a link or a gallery name.
    """
    opened = upswing.load(champion)
    task, results = opened.document.task, opened.evaluate(engine)
    if as_json:
        click.echo(json.dumps({"task": task.name, **results}))
        return
    click.echo(f"{task.title}, on test starts that no run trains or validates on")
    for figure in task.figures(results):
        click.echo(f"  {figure.label:<14}{figure.value:<13}{figure.meaning}")


@click.command()
@_champion
@click.option("--site", help="Where the site is hosted. By default, where `upswing serve` puts it.")
def link(champion: str, site: str | None) -> None:
    """Print a link that holds a champion.

    CHAMPION is a file, a run's folder, a link or a gallery name.
    """
    opened = upswing.load(champion)
    click.echo(opened.link() if site is None else opened.link(site))


@click.command()
@_champion
@_output
@click.option("--seconds", default=20.0, show_default=True, help="How long to simulate.")
@click.option("--start", metavar="X,V,ANGLE1,RATE1,...", help="In SI units. By default, hanging.")
@_engine
def simulate(
    champion: str, output: Path | None, seconds: float, start: str | None, engine: str
) -> None:
    """Replay a champion, and write its motion as CSV.

    CHAMPION is a file, a run's folder, a link or a gallery name.
    """
    from upswing.storage import csv_text

    state = None if start is None else start.split(",")
    _deliver(csv_text(upswing.load(champion).simulate(seconds, state, engine)), output)


@click.command()
@_champion
@click.option("--format", "language", default="python", show_default=True, help="The language.")
@_output
def export(champion: str, language: str, output: Path | None) -> None:
    """Write a champion as a standalone controller.

    CHAMPION is a file, a run's folder, a link or a gallery name.
    """
    _deliver(upswing.load(champion).export(language), output)


def _deliver(text: str, output: Path | None) -> None:
    from upswing.api.files import write
    from upswing.api.folder import HISTORY

    if output is None:
        click.echo(text, nl=False)
    elif (output.name == HISTORY or output.suffix == ".json") and output.exists():
        raise upswing.UpswingError(f"{output} may be part of a run. Choose another output file.")
    else:
        write(output, text.encode())
        click.echo(f"Wrote {output}", err=True)
