"""How much the home page downloads, and how soon Python is ready.

Each visit is a new Chromium with an empty cache, loading from a plain local server. The clock
runs from the start of navigation until `<body data-engine="ready">`.
"""

import argparse
import gzip
import statistics
from pathlib import Path
from typing import ClassVar

from harness import PlainHandler, launch_chromium, serve_site, wait_until_ready

TARGET_MEGABYTES = 11
TARGET_SECONDS = 3

STOPWATCH = """
new MutationObserver(() => {
  if (document.body.dataset.engine === "ready") window.readyAt ??= performance.now();
  const seconds = document.querySelector("canvas")?.dataset.simSeconds;
  if (seconds > 0.04) window.movingAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine", "data-sim-seconds"] });
"""


class RecordingHandler(PlainHandler):
    """Notes the files asked for. Unlike the page, the server sees every worker's requests."""

    served: ClassVar[set[Path]] = set()

    def translate_path(self, path):
        translated = super().translate_path(path)
        self.served.add(Path(translated, "index.html" if translated.endswith("/") else ""))
        return translated


def seconds_to_ready(site_url):
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.add_init_script(STOPWATCH)
        # A visitor's browser has finished starting before it opens the page.
        page.wait_for_timeout(1000)
        page.goto(site_url, wait_until="commit")
        wait_until_ready(page)
        return page.evaluate("[readyAt / 1000, movingAt / 1000]")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=7)
    visits = parser.parse_args().visits

    with serve_site(RecordingHandler) as site_url:
        seconds, moving = zip(*(seconds_to_ready(site_url) for _ in range(visits)), strict=True)
        # Level 6 is the usual setting of a host that compresses.
        sizes = {
            path.name: len(gzip.compress(path.read_bytes(), 6)) / 1e6
            for path in RecordingHandler.served
            if path.is_file()
        }

    for name, megabytes in sorted(sizes.items(), key=lambda item: -item[1]):
        print(f"{megabytes:7.3f} MB  {name}")
    print(f"Download: {sum(sizes.values()):.2f} MB gzipped (target {TARGET_MEGABYTES} MB)")
    print(f"First motion: median {statistics.median(moving):.2f} s, at most {max(moving):.2f}")
    print(
        f"Python ready: median {statistics.median(seconds):.2f} s of {visits} visits, "
        f"{min(seconds):.2f} to {max(seconds):.2f} (target {TARGET_SECONDS} s)"
    )


if __name__ == "__main__":
    main()
