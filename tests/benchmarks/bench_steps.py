"""Control steps a second on one core, beside NumPy and neat-python; and two workers against one."""

import json
import statistics
import time
from functools import partial

import neat_peer
from measuring import NOT_DRAWING, opened, python_worker, spread

from harness import launch_chromium, serve_site
from upswing.fuse import NumpyEngine, complete
from upswing.fuse.native import WasmtimeEngine
from visitor import button

# The training step, on a batch of champions that never reach an end stop. Run on both hosts.
WORKLOAD = """
import numpy as np
from upswing import simulation, storage

def workload(batch, steps):
    agent = storage.gallery.load("double").agent()
    crowd = agent.using(agent.weights.repeat(batch, 1))
    return simulation.score(crowd, np.array([agent.task.home()]).T, steps, 0)
"""
IN_PYODIDE = """
import time
from upswing.training import Host

class Bench:
    def rate(self, engine, batch, steps, workers=1):
        work, began = workload(batch, steps), time.perf_counter()
        scores = yield from front.driver.host(work, Host(engine, workers))
        return scores.steps / (time.perf_counter() - began)

front.pages["bench"] = Bench()
"""


def neat_python_rate(steps=20_000):
    """Its network with as many inputs, units and connections as the champion's."""
    peers, run = neat_peer.population(2, 12, "full_nodirect"), neat_peer.episode(steps)
    began = time.perf_counter()
    run(next(iter(peers.population.values())), peers.config)
    return steps / (time.perf_counter() - began)


def native_rate(engine, batch, steps):
    scope = {}
    exec(WORKLOAD, scope)
    work, began = scope["workload"](batch, steps), time.perf_counter()
    return complete(work, engine).steps / (time.perf_counter() - began)


def chromium_rate(worker, *arguments):
    reply = worker.evaluate("(json) => service.request('bench.rate', json)", json.dumps(arguments))
    return float(reply["json"])


def typical(measure):
    return statistics.median([measure() for _ in range(7)][2:])


def one_core(browser, site):
    wasmtime = WasmtimeEngine(1)
    with opened(browser, site, NOT_DRAWING) as page:
        page.wait_for_selector(".results")
        worker = python_worker(page)
        code = "from js import front\n" + WORKLOAD + IN_PYODIDE
        worker.evaluate("(code) => python.runPython(code)", code)
        peer = typical(neat_python_rate)
        print(f"neat-python: {peer / 1e6:.3f} M steps/s")
        for batch in (64, 1000, 10_000):
            rates = {
                "Chromium": partial(chromium_rate, worker, "fused", batch, 420),
                "Pyodide NumPy": partial(chromium_rate, worker, "numpy", batch, 60),
                "wasmtime": partial(native_rate, wasmtime, batch, 420),
                "NumPy": partial(native_rate, NumpyEngine(), batch, 60),
            }
            rates = {name: typical(measure) for name, measure in rates.items()}
            fused = rates["Chromium"]
            print(
                f"batch {batch}: " + ", ".join(f"{k} {v / 1e6:.2f} M" for k, v in rates.items()),
                f"= {fused / rates['Pyodide NumPy']:.0f} × Pyodide NumPy,",
                f"{fused / peer:.0f} × neat-python",
            )
        one, two = (partial(chromium_rate, worker, "fused", 1000, 1200, n) for n in (1, 2))
        ratios = [two() / one() for _ in range(25)][4:]
        print(f"two workers against one, rollouts of batch 1000: {spread(ratios, 2)}")


def training_seconds(browser, site, query):
    """A whole run from its first generation, with validation, the learner and the messages."""
    with opened(browser, f"{site}#/evolve?seed=9001&{query}", NOT_DRAWING) as page:
        page.wait_for_selector(".results")
        button(page, "Evolve").click()
        page.wait_for_timeout(1000)
        page.wait_for_function(
            "document.querySelector('.primary').textContent == 'Evolve'", polling=500
        )
        reply = python_worker(page).evaluate("service.request('evolve.report', '[]')")
        return json.loads(reply["json"])["seconds"]


def two_workers(browser, site):
    for query in ("generations=300", "generations=80&population=1000"):
        pairs = [
            [training_seconds(browser, site, f"{query}&workers={n}") for n in (1, 2)]
            for _ in range(3)
        ]
        ratios = ", ".join(f"{one:.2f} / {two:.2f} s = {one / two:.2f}" for one, two in pairs)
        print(f"one worker against two, {query}: {ratios}")


if __name__ == "__main__":
    with serve_site() as address, launch_chromium() as chromium:
        one_core(chromium, address)
        two_workers(chromium, address)
