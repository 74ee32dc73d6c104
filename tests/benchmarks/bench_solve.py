"""Time to a champion, in Chromium with the page drawing or with the CLI, and how good it is.

`--front one-page` is Chromium with one page for all seeds. In Chromium the clock runs from
the click on Evolve. For the CLI it is the whole command's.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
from measuring import opened, seconds_from_click, spread

import upswing
from harness import launch_chromium, serve_site
from visitor import shared_link

OVER = "document.querySelector('.primary').textContent == 'Evolve'"
STARTED = "(window.started ||= document.querySelector('.primary').textContent != 'Evolve')"


def in_chromium(settings, seeds, one_page=False):
    query = "&".join(f"{name}={value}" for name, value in settings.items())
    solved = "document.body.dataset.solved == 'true' || " * (settings["until"] != "milestone")
    with serve_site() as site, launch_chromium() as browser, ExitStack() as pages:
        page = None
        for seed in seeds:
            address = f"{site}#/evolve?{query}&seed={seed}"
            if page and one_page:
                page.goto(address)
                page.evaluate("window.started = false")
            else:
                pages.close()
                page = pages.enter_context(opened(browser, address))
            page.wait_for_selector(".results:has-text('just now')", timeout=120_000)
            seconds = seconds_from_click(page, "Evolve", f"{STARTED} && ({solved}{OVER})")
            reached = time.perf_counter()
            page.wait_for_function(OVER, timeout=0)
            row = {"seconds to the end": seconds + time.perf_counter() - reached}
            missed = "Not solved" in page.locator(".caption").inner_text()
            champion = upswing.load(shared_link(page))
            yield {"seconds": np.inf if missed else seconds} | row, champion


def with_the_cli(settings, seeds):
    flags = [f"--{name.replace('_', '-')}={x}" for name, x in settings.items() if name != "task"]
    command = [Path(sys.executable).with_name("upswing"), "train", settings["task"], *flags]
    for seed in seeds:
        with tempfile.TemporaryDirectory() as out:
            began = time.perf_counter()
            printed = subprocess.check_output(
                [*command, f"--seed={seed}", f"--out={out}", "--json"], stderr=subprocess.DEVNULL
            )
            yield totals(json.loads(printed), time.perf_counter() - began), upswing.load(out)


def with_the_library(settings, seeds):
    for seed in seeds:
        outcome = upswing.train(**settings, seed=seed)
        yield totals(outcome.summary._asdict(), outcome.summary.seconds), outcome.champion


def totals(summary, seconds):
    reached = summary["solved"] or summary["seconds_to_milestone"]
    return {"seconds": seconds if reached else np.inf, "episodes": summary["evaluations"]}


def ten_minute_hold(champion):
    motion = champion.simulate(620)
    hold = motion["time"] >= 20
    height = np.mean([np.cos(motion[name]) for name in motion if "angle" in name], 0)
    return {
        "10 min: share up": (height[hold] > 0.95).mean(),
        "10 min: rms acceleration": np.sqrt(np.mean(motion["acceleration"][hold] ** 2)),
        "10 min: farthest": np.abs(motion["x"][hold]).max(),
    }


FRONTS = {
    "chromium": in_chromium,
    "one-page": partial(in_chromium, one_page=True),
    "cli": with_the_cli,
    "library": with_the_library,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE")
    parser.add_argument("--front", choices=FRONTS, default="chromium")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=9001)
    given = parser.parse_args()
    settings = {"task": "double", "until": "solved"} | dict(x.split("=") for x in given.settings)
    seeds = range(given.first_seed, given.first_seed + given.seeds)

    rows = []
    for seed, (row, champion) in zip(seeds, FRONTS[given.front](settings, seeds), strict=True):
        rows.append(row | champion.evaluate() | {"link": len(champion.link())})
        if settings["until"] == "finished" and "hold_acceleration" in rows[-1]:
            rows[-1] |= ten_minute_hold(champion)
        print(
            f"seed {seed}:", {k: x and round(float(x), 3) for k, x in rows[-1].items()}, flush=True
        )
    print(f"{settings}: {sum(row['seconds'] < np.inf for row in rows)} of {len(rows)} got there")
    for name in rows[0]:
        values = [np.inf if row[name] is None else row[name] for row in rows]
        print(f"{name}: {spread(values, 3)}, mean {np.mean(values):.3f}")


if __name__ == "__main__":
    main()
