"""Time to a champion, in Chromium with the page drawing or with the CLI, and how good it is.

In Chromium the clock runs from the click on Evolve. For the CLI it is the whole command's.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from measuring import opened, seconds_from_click, spread

import upswing
from harness import launch_chromium, serve_site
from visitor import button

REACHED = {
    "solved": "document.body.dataset.solved == 'true'",
    "finished": "document.querySelector('.primary').textContent == 'Evolve'"
    " && document.body.dataset.solved == 'true'",
}


def in_chromium(settings, seeds):
    query = "&".join(f"{name}={value}" for name, value in settings.items())
    with serve_site() as site, launch_chromium() as browser:
        for seed in seeds:
            with opened(browser, f"{site}#/evolve?{query}&seed={seed}") as page:
                page.wait_for_selector(".results")
                seconds = seconds_from_click(page, "Evolve", REACHED[settings["until"]])
                button(page, "Share").click()
                link = page.get_by_label("Champion link").input_value()
            yield seconds, upswing.load(link)


def with_the_cli(settings, seeds):
    flags = [f"--{name}={value}" for name, value in settings.items() if name != "task"]
    command = [Path(sys.executable).with_name("upswing"), "train", settings["task"], *flags]
    for seed in seeds:
        with tempfile.TemporaryDirectory() as out:
            began = time.perf_counter()
            printed = subprocess.check_output(
                [*command, f"--seed={seed}", f"--out={out}", "--json"], stderr=subprocess.DEVNULL
            )
            seconds = time.perf_counter() - began
            yield seconds if json.loads(printed)["solved"] else np.inf, upswing.load(out)


def ten_minute_hold(champion):
    motion = champion.simulate(620)
    hold = motion["time"] >= 20
    height = np.mean([np.cos(motion[name]) for name in motion if "angle" in name], 0)
    return {
        "10 min: share up": (height[hold] > 0.95).mean(),
        "10 min: rms acceleration": np.sqrt(np.mean(motion["acceleration"][hold] ** 2)),
        "10 min: farthest": np.abs(motion["x"][hold]).max(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--front", choices=["chromium", "cli"], default="chromium")
    parser.add_argument("--task", default="double")
    parser.add_argument("--learner", default="es")
    parser.add_argument("--until", choices=REACHED, default="solved")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=9001)
    given = parser.parse_args()
    settings = {"task": given.task, "learner": given.learner, "until": given.until}
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    front = in_chromium if given.front == "chromium" else with_the_cli

    rows = []
    for seed, (seconds, champion) in zip(seeds, front(settings, seeds), strict=True):
        rows.append({"seconds": seconds, **champion.evaluate(), "link": len(champion.link())})
        if given.until == "finished":
            rows[-1] |= ten_minute_hold(champion)
        print(f"seed {seed}: {seconds:.2f} s, recovery {rows[-1]['recovery']:.3f}", flush=True)
    for name in rows[0]:
        print(f"{name}: {spread([row[name] for row in rows], 3)}")


if __name__ == "__main__":
    main()
