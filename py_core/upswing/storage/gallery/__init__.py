"""The built-in champions, and the command that made each. `build_tools.gallery` runs them again."""

from pathlib import Path
from typing import NamedTuple

from upswing.settings import choose
from upswing.storage.champion import Document, decode


class Entry(NamedTuple):
    """A champion's card."""

    title: str
    story: str
    command: str


ENTRIES = {
    "double": Entry(
        "Double pendulum",
        "The main task, polished until its swing-up is quick and its hold is still.",
        "upswing train double --seed 1 --until finished",
    ),
    "single": Entry(
        "Single pendulum",
        "The warm-up, and the one to race if you want a chance.",
        "upswing train single --seed 0 --until finished",
    ),
    "double-ga": Entry(
        "Bred, not steered",
        "The main task again, by selection, crossover and mutation alone.",
        "upswing train double --learner ga --seed 0 --until finished",
    ),
    "double-rough": Entry(
        "Only just solved",
        "Stopped the moment it passed. Evolve it further and see what polish adds.",
        "upswing train double --seed 0",
    ),
    "double-short-tip": Entry(
        "Short and heavy tip",
        "A half-length outer link that carries most of the mass.",
        "upswing train double --lengths 1,0.5 --masses 1,2 --seed 0 --until finished",
    ),
    "double-xpbd": Entry(
        "Game-engine physics",
        "Evolved under XPBD, which quietly drains the energy that RK4 keeps.",
        "upswing train double --integrator xpbd --seed 0 --until finished",
    ),
}


def path(name: str) -> Path:
    """Return where a champion's file is kept."""
    choose("gallery champion", name, ENTRIES)
    return Path(__file__).with_name(f"{name}.json")


def load(name: str) -> Document:
    """Read a champion."""
    return decode(path(name).read_bytes(), name)
