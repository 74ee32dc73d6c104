"""What saving costs, how a sweep gains from a second worker, and how runs grow with their size."""

import json
import subprocess
import sys
import tempfile
import time

import upswing
from upswing.api.folder import RunFolder

SCALED = """
import json, sys, tempfile, upswing
with tempfile.TemporaryDirectory() as out:
    outcome = upswing.train(until="finished", polish=10**6, out=out, **json.loads(sys.argv[1]))
status = open("/proc/self/status").read()  # getrusage would count the parent's peak too
print(outcome.summary.seconds, int(status.split("VmHWM:")[1].split()[0]) / 1e3)
"""


def saving(task, learner):
    spent, add = [], RunFolder.add

    def timed(folder, record):
        began = time.perf_counter()
        add(folder, record)
        spent.append(time.perf_counter() - began)

    RunFolder.add = timed
    with tempfile.TemporaryDirectory() as out:
        summary = upswing.train(
            task, learner, seed=9001, until="finished", seconds=8, out=out
        ).summary
    RunFolder.add = add
    print(f"Saving {task}, {learner}: {sum(spent) / summary.seconds:.2%} of its time")


def sweeping(workers):
    with tempfile.TemporaryDirectory() as out:
        began = time.perf_counter()
        upswing.sweep(
            "double",
            {"noise": [0.1, 0.12]},
            out,
            seeds=6,
            seed=9001,
            generations=100,
            workers=workers,
        )
        return time.perf_counter() - began


if __name__ == "__main__":
    for pair in [("double", "es"), ("double", "neat"), ("swinger", "ppo")]:
        saving(*pair)
    one, two = sweeping(1), sweeping(2)
    print(
        f"A sweep of 12 trials: {one:.1f} s on one worker, {two:.1f} on two, ratio {one / two:.2f}"
    )
    for population, generations in [(192, 100), (1920, 100), (192, 1000)]:
        size = {"population": population, "generations": generations, "seed": 9001}
        seconds, megabytes = subprocess.check_output(
            [sys.executable, "-c", SCALED, json.dumps(size)]
        ).split()
        print(f"{size}: {float(seconds):.1f} s, {float(megabytes):.0f} MB at most")
