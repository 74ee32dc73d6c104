"""A task's state as a picture, by Pillow."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from upswing.fuse import Array, Fields, cut
from upswing.physics.figure import BONES, HIPS
from upswing.physics.street import LOT
from upswing.tasks import Task
from upswing.tasks.swinger_rules import LOTS_BEHIND, LOTS_SHOWN

SIZE = 600, 400
_FRAME = 0.04  # s
_FINER = 2  # it is drawn larger and shrunk, which smooths its edges
_GROUND, _LINE, _BODY, _DOWN, _UP, _TRAIL = (
    "#10141c #3a455c #e9edf5 #ffb347 #5fd99a #26828e".split()
)


def animate(task: Task, states: Array) -> bytes:
    """Return a GIF of physical states, one a control step, at 25 frames a second or the task's."""
    gap = max(_FRAME, task.dt)
    steps = np.round(np.arange(0, (len(states) - 0.5) * task.dt, gap) / task.dt).astype(int)
    behind = round(task.sketch().trail / task.dt)
    frames = (paint(task, states[at], list(states[max(at - behind, 0) : at])) for at in steps)
    first, *rest = (frame.quantize(32, Image.Quantize.FASTOCTREE) for frame in frames)
    film = io.BytesIO()
    first.save(film, "GIF", save_all=True, append_images=rest, duration=round(1000 * gap), loop=0)
    return film.getvalue()


def paint(task: Task, physical: Array, earlier: Sequence[Array] = ()) -> Image.Image:
    """Draw a physical state, behind which the tip leaves a trail through the `earlier` ones."""
    sketch, rules = task.sketch(), task.rules()
    states = list(np.array([*earlier, physical]).T)
    picture = rules.picture(rules.state_from(states), list(np.array(task.plant())))
    if sketch.form == "street":
        return _street(picture)
    cart, *masses, up = picture
    chained = sketch.form == "chain"
    reach = sum(sketch.lengths) if chained else max(sketch.lengths)
    width, height = (_FINER * side for side in SIZE)
    scale = min(width / (sketch.rail + 0.5 * reach), height / (1.15 * reach)) / 2

    def place(x: float, y: float) -> tuple[float, float]:
        return width / 2 + scale * x, height / 2 - scale * y

    image = Image.new("RGB", (width, height), _GROUND)
    pen, tint = ImageDraw.Draw(image), _UP if up[-1] else _DOWN
    pen.line([place(-sketch.rail, 0), place(sketch.rail, 0)], _LINE, 8)
    if chained:
        pen.line([place(*tip) for tip in zip(*masses[-2:], strict=True)], _TRAIL, 4, "curve")
    x, y = start = place(cart[-1], 0)
    half = 40 if sketch.rail else 18
    pen.rounded_rectangle([x - half, y - 18 * chained, x + half, y + 18], 9, _BODY)
    ends = [place(x[-1], y[-1]) for x, y in zip(masses[::2], masses[1::2], strict=True)]
    for end in ends:
        pen.line([start, end], _BODY if chained else tint, 8 if chained else 14)
        start = end if chained else start
    for x, y in ends if chained else ():
        pen.ellipse([x - 18, y - 18, x + 18, y + 18], tint)
    return image.reduce(_FINER)


def _street(picture: Fields) -> Image.Image:
    """Draw the swinger from the side, with its body three times its size."""
    width, height = (_FINER * side for side in SIZE)
    now: Any = [field.flat[-1] for field in picture]
    (gone, _), *body, left, right, roofs = cut(now, 2, 3, 3, 3, 3, 4, 4)

    def place(x: float, y: float) -> tuple[float, float]:
        return width / 3 + (x - float(gone)) * height / 95, height - y * height / 95

    image = Image.new("RGB", (width, height), _GROUND)
    pen, first = ImageDraw.Draw(image), int(gone // LOT) - LOTS_BEHIND
    for lot in range(first, first + LOTS_SHOWN):
        for side, tint in enumerate(("#1a2130", "#222b3d")):
            top = float(roofs[2 * (lot % LOTS_SHOWN) + side])
            pen.rectangle([place(lot * LOT, top), place((lot + 1) * LOT - 0.4, 0)], tint)
    pen.line([place(*at) for at in zip(*picture[2 + 3 * HIPS :][:2], strict=True)], _TRAIL, 4)
    hips = np.array(body[HIPS][:2])
    joints = [place(*(hips + 3 * (np.array(part[:2]) - hips))) for part in body]
    for shoulder, (throttle, x, y, _) in zip(joints, (left, right), strict=False):
        if throttle:
            pen.line([shoulder, place(float(x), float(y))], _BODY, 2)
    for a, b, _length in BONES:
        pen.line([joints[a], joints[b]], _DOWN, 9)
    return image.reduce(_FINER)
