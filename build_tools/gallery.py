"""Trains the built-in champions by their recorded commands: `python -m build_tools.gallery`."""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from upswing.storage import gallery


def train(name: str, out: Path) -> Path:
    """Run a champion's command, and return the file that it writes."""
    program, *arguments = shlex.split(gallery.ENTRIES[name].command)
    command = [str(Path(sys.executable).with_name(program)), *arguments, "--out", str(out)]
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    return out / "champion.json"


if __name__ == "__main__":
    for each in sys.argv[1:] or gallery.ENTRIES:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copyfile(train(each, Path(folder)), gallery.path(each))
