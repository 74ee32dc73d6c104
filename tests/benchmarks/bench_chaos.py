"""The Chaos and Play pages: frames, the simulated clock, energy, input delay and memory."""

import argparse
import time

import numpy as np
from measuring import opened, page_megabytes, spread

from harness import launch_chromium, serve_site
from upswing.fuse.native import WasmtimeEngine
from upswing.simulation.chaos import Chaos
from visitor import wait_for_stage

# Counts only the frames that show a new simulated time.
NEW_FRAMES = """async (seconds) => {
  const { dataset } = document.querySelector("canvas[data-sim-seconds]");
  await new Promise(requestAnimationFrame);
  const [start, first] = [performance.now(), dataset.simSeconds];
  let [frames, last] = [0, first];
  while (performance.now() - start < 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    frames += dataset.simSeconds != last;
    last = dataset.simSeconds;
  }
  const real = (performance.now() - start) / 1000;
  return [frames / real, (last - first) / real];
}"""
# From a key going down until the frame is drawn in which a band of the canvas differs.
WATCH_FOR_CHANGE = """([top, height]) => {
  const canvas = document.querySelector("canvas[data-sim-seconds]");
  const band = () => canvas.getContext("2d")
    .getImageData(0, canvas.height / 2 + top, canvas.width, height).data.join();
  const before = band();
  window.delay = new Promise((resolve) => addEventListener("keydown", async (event) => {
    do await new Promise(requestAnimationFrame); while (band() == before);
    resolve(performance.now() - event.timeStamp);
  }, { once: true }));
}"""


def frames(browser, site):
    for query in ("count=4000", "count=100000", "count=250000", "mode=swarm&control=on&count=4000"):
        with opened(browser, f"{site}#/chaos?{query}") as page:
            wait_for_stage(page, "simSeconds > 2")
            rates, clocks = zip(*(page.evaluate(NEW_FRAMES, 5) for _ in range(5)), strict=True)
            print(
                f"{query}: fps {spread(rates)}; clock {spread(clocks, 3)};",
                f"{page_megabytes():.0f} MB",
            )


def input_delay(browser, site):
    with opened(browser, f"{site}#/play") as page:
        for what, band in (("the marker", [21, 1]), ("the cart", [-4, 1])):
            delays = []
            for attempt in range(15):
                page.get_by_role("button", name="Restart").click()
                page.wait_for_timeout(300 + 7 * attempt)
                page.evaluate(WATCH_FOR_CHANGE, band)
                page.keyboard.down("ArrowRight")
                delays.append(page.evaluate("delay"))
                page.keyboard.up("ArrowRight")
            print(f"Key to {what} moving, ms: {spread(delays)}")


def energy():
    engine = WasmtimeEngine(2)
    for chaos in (Chaos(), Chaos(count=4000), Chaos(count=250_000), Chaos(integrator="xpbd")):
        state = chaos.start(np.arange(chaos.count))
        first, worst = chaos.energy(state), 0
        for _ in range(12):
            state = engine.run(chaos.call(state, 5 * chaos.rate)).state
            worst = max(worst, np.abs(chaos.energy(state) - first).max() / chaos.height_energy)
        print(f"{chaos.count} × {chaos.integrator}: the worst drift in 60 s is {worst:.5%}")


def memory(browser, site, address, minutes):
    with opened(browser, site + address) as page:
        peaks = []
        for _ in range(minutes):
            end, sizes = time.monotonic() + 60, []
            while time.monotonic() < end:
                page.wait_for_timeout(3000)
                sizes.append(page_megabytes())
            peaks.append(f"{max(sizes):.0f}")
        print(f"{address}: MB, the most in each minute:", *peaks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", metavar="FRAGMENT", help="watch this page for ten minutes")
    fragment = parser.parse_args().memory
    with serve_site() as site, launch_chromium() as browser:
        if fragment:
            return memory(browser, site, fragment, 10)
        frames(browser, site)
        input_delay(browser, site)
    return energy()


if __name__ == "__main__":
    main()
