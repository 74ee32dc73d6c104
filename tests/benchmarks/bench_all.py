"""Every task and learner pair, and every use of a champion, through each of the three fronts.

A small run is two generations, which is mostly compiling. A large one is 30, just after it.
`--front` picks fewer fronts.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import NOT_DRAWING, opened, python_worker

import upswing
from harness import launch_chromium, serve_site
from upswing.learners import LEARNERS
from upswing.tasks import TASKS
from upswing.training.recipe import refusal

PAIRS = [(task, learner) for task in TASKS for learner in LEARNERS if not refusal(task, learner)]
RUNS = [
    (f"{task}, {learner}, {size}", {"task": task, "learner": learner, "generations": generations})
    for task, learner in PAIRS
    for size, generations in [("small", 2), ("large", 30)]
]
SIZES = {"small": "cartpole", "large": "swinger"}


def library(folder):
    for label, values in RUNS:
        yield label, partial(upswing.train, until="finished", **values)
    for size, name in SIZES.items():
        champion, path = upswing.load(name), folder / "champion.json"
        yield f"evaluate {size}", champion.evaluate
        yield f"simulate {size}", champion.simulate
        yield f"export {size}", champion.export
        yield f"save {size}", lambda c=champion, p=path: c.save(p)
        yield f"load {size}", lambda p=path: upswing.load(p)
        yield f"link {size}", champion.link


def cli(folder):
    def command(line):
        program = Path(sys.executable).with_name("upswing")
        return lambda: subprocess.run(
            [program, *line.split()], cwd=folder, capture_output=True, check=True
        )

    for label, values in RUNS:
        line = "train {task} --learner {learner} --generations {generations} --until finished"
        yield label, command(line.format(**values))
    for size, name in SIZES.items():
        for use in ("evaluate", "simulate", "export", "link"):
            yield f"{use} {size}", command(f"{use} {name}")
    yield "--help", command("--help")


def site(folder):
    with (
        serve_site() as address,
        launch_chromium() as browser,
        opened(browser, address, NOT_DRAWING) as page,
    ):
        page.wait_for_selector(".results")
        worker, ask = python_worker(page), "async ([a, b]) => (await service.request(a, b)).refusal"

        def requests(*each):
            def run():
                for name, *arguments in each:
                    assert not worker.evaluate(ask, [f"evolve.{name}", json.dumps(arguments)])

            return run

        for label, values in RUNS:
            yield label, requests(("start", values, None), ("train",))
            if label in ("cartpole, ga, small", "swinger, ppo, large"):
                yield f"save {label.split()[-1]}", requests(("saved", True))
        for size, name in SIZES.items():
            yield f"load {size}", requests(("open", upswing.load(name).link()))
            yield f"evaluate {size}", requests(("measure",))
            yield f"simulate {size}", requests(("play", round(20 / TASKS[name]().dt), None))
            for use in ("export", "link"):  # Share makes them all at once
                yield f"{use} {size}", requests(("share", address))


if __name__ == "__main__":
    fronts = {front.__name__: front for front in (library, cli, site)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--front", nargs="+", choices=fronts, default=list(fronts))
    chosen, table = parser.parse_args().front, {}
    for front in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            for label, act in fronts[front](Path(scratch)):
                began = time.perf_counter()
                act()
                table.setdefault(label, {})[front] = time.perf_counter() - began
    print(f"{'Seconds, slowest first':<30}", *(f"{front:>8}" for front in chosen))
    for label, row in sorted(table.items(), key=lambda item: -max(item[1].values())):
        print(f"{label:<30}", *(f"{row[f]:8.3f}" if f in row else " " * 8 for f in chosen))
