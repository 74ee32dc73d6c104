"""The commands that take a champion: a file, a run's folder, a link or a gallery name."""

import json
from pathlib import Path

import click

import upswing
from upswing.cli.train import using
from upswing.version import HOST, VERSION

_output = click.option("-o", "--output", type=Path, help="The file to write. By default, print it.")
_engine = click.option("--engine", default="fused", help="fused or numpy. The result is the same.")


@click.command()
@click.argument("champion")
@using
@_engine
@click.option("--robustness", is_flag=True, help="Add a pendulum's report card.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def evaluate(champion: str, engine: str, robustness: bool, as_json: bool) -> None:
    """Measure a champion on the test starts.

    CHAMPION is a file, a run's folder, a link or a gallery name.
    """
    import msgspec

    opened = upswing.load(champion)
    task, results = opened.document.task, opened.evaluate(engine)
    card = opened.report_card() if robustness else None
    if as_json:
        origin = opened.document.origin
        made: dict[str, object] = {
            "seed": origin.seed,
            "settings": msgspec.structs.asdict(task) | origin.settings,
        }
        if card:
            tests = {name: test._asdict() for name, test in card.tests.items()}
            made["robustness"] = card._asdict() | {"tests": tests}
        click.echo(
            json.dumps({"task": task.name, **results, "upswing": VERSION, "host": HOST, **made})
        )
        return
    starts = (
        "its one start" if task.prescribed else "test starts that no run trains or validates on"
    )
    click.echo(f"{task.title}, on {starts}")
    for figure in task.figures(results):
        click.echo(f"  {figure.label:<14}{figure.value:<13}{figure.meaning}")
    if card:
        click.echo("\nSuccess at each level of one disturbance")
        for name, test in card.tests.items():
            pairs = zip(test.levels, test.success, strict=True)
            cells = "".join(f"{f'{level:g}: {share:.0%}':<14}" for level, share in pairs)
            click.echo(f"  {name:<16}{cells}{test.unit}")
        click.echo(f"Up for {card.up_under_knocks:.0%} of a minute under repeated knocks")
        click.echo("\nHeld (#) from these starts. Across: {}. Upward: {}".format(*card.map_axes))
        for row in card.map:
            click.echo("  " + "".join("# " if held else ". " for held in row))


@click.command()
@click.argument("champion")
@using
@click.option("--site", help="Where the site is hosted. By default, where `upswing serve` puts it.")
def link(champion: str, site: str | None) -> None:
    """Print a link that holds a champion.

    CHAMPION is a file, a run's folder, a link or a gallery name.
    """
    opened = upswing.load(champion)
    click.echo(opened.link() if site is None else opened.link(site))


@click.command()
@click.argument("champion")
@using
@_output
@click.option("--seconds", default=20.0, show_default=True, help="How long to simulate.")
@click.option(
    "--start", metavar="X,V,ANGLE1,RATE1,...", help="In SI units. By default, its usual one."
)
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
@click.argument("champion")
@using
@click.option("--format", "language", metavar="python|c|onnx", help="By default, as -o ends.")
@_output
def export(champion: str, language: str | None, output: Path | None) -> None:
    """Write a champion as a standalone controller.

    CHAMPION is a file, a run's folder, a link or a gallery name.
    """
    language = language or {".c": "c", ".onnx": "onnx"}.get(Path(output or "").suffix, "python")
    _deliver(upswing.load(champion).export(language), output)


@click.command()
@click.argument("champion")
@using
@click.option("-o", "--output", type=Path, default="champion.gif", show_default=True)
@click.option("--seconds", default=10.0, show_default=True, help="How long to film.")
def render(champion: str, output: Path, seconds: float) -> None:
    """Animate a champion as a GIF.

    CHAMPION is a file, a run's folder, a link or a gallery name.
    """
    if output.suffix.lower() != ".gif":
        raise upswing.UpswingError(f"The film is a GIF, so {output} must end in .gif.")
    _deliver(upswing.load(champion).render(seconds), output)


@click.command()
@click.argument("run")
@using
@click.option("-o", "--output", type=Path, help="By default, report.html in the run's folder.")
def report(run: str, output: Path | None) -> None:
    """Write one HTML page about a run: curves, network, results and animation.

    RUN is a run's folder or checkpoint. A champion alone gives a page without curves.
    """
    from upswing.api.files import CHECKPOINT
    from upswing.api.report import page
    from upswing.api.training import outcome_of, reopen

    source, home = Path(run.partition("#")[0] if "://" in run else run).expanduser(), None
    if source.suffix == ".upswing" or (source / CHECKPOINT).exists():
        saved, home = reopen(source, {})
        text = outcome_of(saved.run, saved.history.records()).report()
    else:
        text = page(upswing.load(run))
    _deliver(text, output or (home or Path()) / "report.html")


def _deliver(contents: str | bytes, output: Path | None) -> None:
    from upswing.api.files import CONFIG, HISTORY, write

    if output is None:
        if isinstance(contents, bytes):
            raise upswing.UpswingError("That format is not text. Name a file for it with -o.")
        click.echo(contents, nl=False)
    elif (
        output.name in (HISTORY, CONFIG) or output.suffix in (".json", ".upswing")
    ) and output.exists():
        raise upswing.UpswingError(f"{output} may be part of a run. Choose another output file.")
    else:
        write(output, contents if isinstance(contents, bytes) else contents.encode())
        click.echo(f"Wrote {output}", err=True)
