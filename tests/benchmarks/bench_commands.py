"""Seconds for each quick command, from starting the process to its end."""

import subprocess
import sys
import time
from pathlib import Path

from measuring import spread

COMMANDS = [
    "--help",
    "link double",
    "export double",
    "evaluate double",
    "evaluate double --engine numpy",
    "simulate double",
    "simulate double --seconds 3600",
]


def seconds(command):
    began = time.perf_counter()
    program = Path(sys.executable).with_name("upswing")
    subprocess.run([program, *command.split()], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    for command in COMMANDS:
        print(f"{command}: {spread([seconds(command) for _ in range(5)], 2)}")
