"""A run or a champion as HTML that needs no other file."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from upswing.api.champion import Champion
from upswing.api.plots import Plot
from upswing.errors import UpswingError
from upswing.settings import as_text, names
from upswing.simulation import Agent
from upswing.training import Record, Summary

_MOST_POINTS = 1000
_SIGNS = "#2563eb", "#d97706"
_SVG = '<svg viewBox="0 0 680 400" font-size="12" role="img" aria-label="The network">{}</svg>'
_WIRE = '<path d="M{} {}L{} {}" stroke="{}" opacity="{:.2f}"/>'
_NODE = '<circle cx="{}" cy="{}" r="5" fill="#888"/><text x="{}" y="{}" text-anchor="{}">{}</text>'
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ max-width: 860px; margin: 2em auto; padding: 0 1em; font: 15px/1.5 system-ui, sans-serif }}
th, td {{ padding: 2px 18px 2px 0; text-align: left }}
</style>
{body}
</html>
"""


def page(champion: Champion, summary: Summary | None = None, history: Sequence[Record] = ()) -> str:
    """Return a whole page."""
    return _PAGE.format(title=escape(_title(champion)), body=fragment(champion, summary, history))


def fragment(
    champion: Champion,
    summary: Summary | None = None,
    history: Sequence[Record] = (),
    strict: bool = True,
) -> str:
    """Return the page's body. Unless `strict`, it does without curves if matplotlib is missing."""
    document, task, origin = champion.document, champion.document.task, champion.document.origin
    parts = [f"<h1>{escape(_title(champion))}</h1>"]
    try:
        curves = [f"<h2>Training</h2>{_curves(champion, history)}"] if history else []
    except UpswingError as error:
        if strict:
            raise
        curves = [f"<p>{escape(str(error))}</p>"]
    if summary:
        verdict = f"Solved in {summary.seconds_to_solved:.1f} s" if summary.solved else "Not solved"
        totals = f"{summary.generations:,} generations and {summary.steps:,} steps"
        parts.append(f"<p>{verdict}. It ran {totals} in {summary.seconds:.1f} s.</p>")
    if task.sketch().form != "none":
        parts.append(_image(champion.render(8), "gif", "The champion at work"))
    parts += [
        "<h2>Results on the test starts</h2>",
        _table(task.figures(champion.evaluate())),
        *curves,
    ]
    parts += ["<h2>Network</h2>", _network(document.agent())]
    made = {
        "upswing": origin.upswing,
        "host": origin.host,
        "learner": origin.learner,
        "seed": origin.seed,
    }
    settings = made | origin.settings | {name: getattr(task, name) for name in names(type(task))}
    rows = ((name, as_text(value)) for name, value in settings.items())
    return "\n".join([*parts, f"<details><summary>Settings</summary>{_table(rows)}</details>"])


def _title(champion: Champion) -> str:
    origin = champion.document.origin
    return origin.name or f"{champion.document.task.title}, by {origin.learner}"


def _table(rows: Iterable[Sequence[str]]) -> str:
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _image(data: bytes, kind: str, meaning: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img alt="{meaning}" style="max-width: 100%" src="{source}">'


def _curves(champion: Champion, history: Sequence[Record]) -> str:
    task, thinned = champion.document.task, history[:: len(history) // _MOST_POINTS + 1]
    judged = {r.generation: task.shares(r.validation) for r in history if r.validation}
    charts = {
        ("Score", "score"): {
            r.generation: {"best": r.best_score, "median": r.median_score} for r in thinned
        },
        ("Results on the validation starts", "share"): judged,
    }
    for i, gauge in enumerate(history[0].gauges):
        unit = "count" if gauge.stacked else gauge.unit
        charts[gauge.title, unit] = {r.generation: r.gauges[i].columns() for r in thinned}
    images = []
    for (title, unit), rows in charts.items():
        series = {name: np.array([row[name] for row in rows.values()]) for name in rows[1]}
        picture = Plot(".svg", title, "generation", unit).draw(np.array(list(rows)), series)
        images.append(_image(picture, "svg+xml", title))
    return "".join(images)


def _network(agent: Agent) -> str:
    """Draw inputs, hidden units and outputs in columns. Orange is positive, and blue negative."""
    edges, task = agent.policy.wiring(agent.weights[:, 0]), agent.task
    if not edges:
        return f"<p>A policy of the kind “{agent.policy.name}”, with no connections to draw.</p>"
    inputs, hidden = [each.name for each in task.inputs()], agent.policy.hidden
    used = sorted(
        {end for edge in edges for end in edge[:2]} & set(range(len(inputs), len(inputs) + hidden))
    )
    columns = [
        dict(enumerate(inputs)),
        dict.fromkeys(used, ""),
        dict(enumerate(task.commands(), len(inputs) + hidden)),
    ]
    places, shapes = {}, []
    for x, anchor, column in zip((130, 340, 540), ("end", "", "start"), columns, strict=True):
        for row, (node, label) in enumerate(column.items()):
            bow = 60 * (row % 3 - 1) * (not anchor)  # so that wires between hidden units show
            places[node] = at, y = x + bow, round(400 * (row + 0.5) / len(column))
            beside = at + (-10 if anchor == "end" else 10)
            shapes.append(_NODE.format(at, y, beside, y + 4, anchor or "end", escape(label)))
    strongest = max(abs(weight) for *_, weight in edges) or 1
    wires = (
        _WIRE.format(
            *places[a], *places[b], _SIGNS[weight > 0], 0.1 + 0.8 * abs(weight) / strongest
        )
        for a, b, weight in edges
    )
    return _SVG.format("".join([*wires, *shapes]))
