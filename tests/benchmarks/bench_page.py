"""The Evolve page while it trains: frames a second, how soon Pause takes hold, and memory."""

import argparse
import time

from measuring import COUNT_FRAMES, opened, page_megabytes, seconds_from_click, spread

from harness import launch_chromium, serve_site
from visitor import button

LABEL = "document.querySelector('.primary').textContent"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--task", default="double")
    given = parser.parse_args()
    minutes = given.minutes
    endless = f"#/evolve?task={given.task}&seed=9001&polish=1000000&generations=1000000"

    with (
        serve_site() as site,
        launch_chromium() as browser,
        opened(browser, site + endless) as page,
    ):
        button(page, "Evolve").click()
        began, rates, memory = time.monotonic(), [], []
        while time.monotonic() - began < 60 * minutes:
            rates.append(page.evaluate(COUNT_FRAMES, 5))
            memory.append(page_megabytes())
        print(f"Frames a second, over each 5 s: {spread(rates)}")
        print(
            "MB, the most in each minute:",
            *(f"{max(memory[i : i + 12]):.0f}" for i in range(0, len(memory), 12)),
        )

        pauses = []
        for _ in range(20):
            # The label changes only once Python has reported that it stopped.
            pauses.append(1000 * seconds_from_click(page, "Pause", f"{LABEL} == 'Resume'"))
            button(page, "Resume").click()
            page.wait_for_timeout(370)
        print(f"Pause, ms: {spread(pauses)}")


if __name__ == "__main__":
    main()
