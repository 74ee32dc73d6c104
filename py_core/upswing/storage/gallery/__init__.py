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
    "double-video": Entry(
        "Grown from nothing",
        "The video's method. It was only ever shown one start, so a fall is the end of it.",
        "upswing train double --preset video --seed 0",
    ),
    "double-neat": Entry(
        "NEAT",
        "The main task, by a network that grew its own shape.",
        "upswing train double --learner neat --seed 0",
    ),
    "double-robust": Entry(
        "For a real rig",
        "Trained with a step of delay, noisy sensors, and parts up to a tenth off their size.",
        "upswing train double --preset robust --seed 0 --until finished --polish 1000",
    ),
    "triple": Entry(
        "Triple pendulum",
        "Three links, one cart, and it still gets back up.",
        "upswing train triple --seed 9001 --until finished",
    ),
    "torque": Entry(
        "Torque pendulum",
        "No cart: one motor at the pivot, twenty decisions a second.",
        "upswing train torque --seed 0 --until finished --polish 500",
    ),
    "cartpole": Entry(
        "Cart-pole",
        "The classic, with full force left or right by the sign of a sum.",
        "upswing train cartpole --seed 0",
    ),
    "cartpole-pid": Entry(
        "Cart-pole under PID",
        "Not learned at all. Open it in Play, and turn its five gains.",
        "upswing train cartpole --learner pid",
    ),
    "two-pole": Entry(
        "Two poles",
        "The benchmark that neuroevolution has long been measured on.",
        "upswing train two-pole --seed 0",
    ),
    "two-pole-hidden": Entry(
        "Two poles, speeds hidden",
        "Two neurons work out from memory how fast everything moves.",
        "upswing train two-pole-hidden --seed 0",
    ),
    "swinger": Entry(
        "Web swinger",
        "Taught by PPO to swing down a street that it has never seen.",
        "upswing train swinger --seed 0 --until finished",
    ),
}


def path(name: str) -> Path:
    """Return where a champion's file is kept."""
    choose("gallery champion", name, ENTRIES)
    return Path(__file__).with_name(f"{name}.json")


def load(name: str) -> Document:
    """Read a champion."""
    return decode(path(name).read_bytes(), name)
