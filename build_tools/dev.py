"""Upswing's development commands. Needs only Python 3.11; installs the rest into .venv."""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
BENCHMARKS = ROOT / "tests" / "benchmarks"


def run(program: str, *arguments: str | Path) -> None:
    """Run one of the environment's programs, and stop if it fails."""
    if status := subprocess.call([BIN / program, *arguments]):
        sys.exit(status)


def hand_over(program: str, *arguments: str | Path) -> None:
    """Become the program, so that signals reach it and it cannot outlive this command."""
    if os.name == "posix":
        os.execv(BIN / program, (BIN / program, *arguments))
    run(program, *arguments)


def install() -> None:
    if not any(BIN.glob("uv*")):
        print("Creating .venv", flush=True)
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        run("python", "-m", "pip", "install", "--quiet", "uv")
    # uv leaves bytecode to the first import. Without it, every command compiles NumPy again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    run("uv", "sync", "--quiet", "--frozen", "--inexact")


def build(arguments: list[str]) -> None:
    """Build the site into py_core/upswing/_site."""
    run("python", "-m", "build_tools.build_site")


def serve(arguments: list[str]) -> None:
    """Build the site and serve it. Takes the options of `upswing serve`."""
    build([])
    hand_over("upswing", "serve", *arguments)


def lint(arguments: list[str]) -> None:
    """Build the site, then check format, lint, layers and types."""
    build([])  # The TypeScript imports files that the build generates.
    run("uv", "lock", "--check", "--quiet")
    run("ruff", "format", "--check")
    run("ruff", "check")
    run("lint-imports")
    run("mypy")
    npm(["run", "--silent", "check"])


def test(arguments: list[str]) -> None:
    """Lint and run every test. Given pytest arguments, run only those tests."""
    (build if arguments else lint)([])
    run("python", "-m", "build_tools.browsers")
    # In their own order, the long browser files come early and the short ones fill the end.
    both_cores = ["--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]
    hand_over("pytest", *(arguments or both_cores))


def bench(arguments: list[str]) -> None:
    """Run tests/benchmarks/bench_NAME.py: bench NAME [its arguments]."""
    names = sorted(path.stem.removeprefix("bench_") for path in BENCHMARKS.glob("bench_*.py"))
    if not arguments or arguments[0] not in names:
        sys.exit(f"Name a benchmark: {', '.join(names)}.")
    build([])
    run("python", "-m", "build_tools.browsers")
    os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT), str(ROOT / "tests" / "browser")])
    hand_over("python", BENCHMARKS / f"bench_{arguments[0]}.py", *arguments[1:])


def npm(arguments: list[str]) -> None:
    """Run npm in web/ with the environment's Node."""
    run("python", "-m", "build_tools.workspace", *arguments)


def main() -> None:
    commands = {command.__name__: command for command in (serve, test, lint, build, bench, npm)}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"  {name:6} {command.__doc__}" for name, command in commands.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=commands)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the command")
    options = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python on the machine may start this file)
        parser.error("Upswing needs Python 3.11 or later")
    os.chdir(ROOT)
    os.environ.update(PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}", VIRTUAL_ENV=str(VENV))
    try:
        install()
        commands[options.command](options.arguments)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
