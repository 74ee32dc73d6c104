"""The `upswing` command: a thin front on the library."""

import sys
import warnings
from pathlib import Path

import click

from upswing.cli import champions, compare, hosting, sweep, train
from upswing.errors import UpswingError
from upswing.version import VERSION


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="upswing")
def upswing() -> None:
    """Evolve a pendulum that swings up, balances and gets back up.

    Start with `upswing serve` or `upswing train double`.
    """


@upswing.command()
@click.option("--port", type=click.IntRange(0, 65535), help="By default 8000, or a free one.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
def serve(port: int | None, no_open: bool) -> None:
    """Serve the site on this computer."""
    hosting.serve(port, open_browser=not no_open)


@upswing.command()
@click.argument("directory", type=Path)
def site(directory: Path) -> None:
    """Write the site to DIRECTORY, for any file host."""
    hosting.write_site(directory)
    click.echo(f"Wrote the site to {directory}")


for _module in (train, compare, sweep, champions):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            upswing.add_command(_command)


def main() -> None:
    """Run a command. Bad input gets a short message and exit status 2."""
    warnings.formatwarning = lambda message, *_, **__: f"Notice: {message}\n"
    try:
        upswing(standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except (click.ClickException, UpswingError, OSError) as error:
        text = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"Error: {' '.join(text.split())}", err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
