"""What the benchmarks share."""

import contextlib
import statistics

import psutil

from harness import wait_until_ready
from visitor import button

VIEWPORT = {"width": 1280, "height": 720}
NOT_DRAWING = "window.requestAnimationFrame = () => 0;"
COUNT_FRAMES = """async (seconds) => {
  const start = performance.now();
  let frames = 0;
  while (performance.now() - start < 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    frames++;
  }
  return frames / ((performance.now() - start) / 1000);
}"""


@contextlib.contextmanager
def opened(browser, address, script=""):
    """Yield a page, in a context of its own, with Python ready."""
    with browser.new_context(viewport=VIEWPORT) as context:
        page = context.new_page()
        page.add_init_script(script)
        page.goto(address)
        wait_until_ready(page)
        yield page


def seconds_from_click(page, name, condition):
    """Click a button and time, within the page, how long a JavaScript condition takes to hold."""
    return button(page, name).evaluate(f"""(button) => new Promise((resolve) => {{
      const changes = {{ subtree: true, childList: true, attributes: true, characterData: true }};
      const start = performance.now();
      new MutationObserver((_, observer) => {{
        if (!({condition})) return;
        observer.disconnect();
        resolve((performance.now() - start) / 1000);
      }}).observe(document.body, changes);
      button.click();
    }})""")


def python_worker(page):
    return next(worker for worker in page.workers if "python" in worker.url)


def page_megabytes():
    """The resident memory of the largest renderer, which holds the page and its workers."""
    sizes = []
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                sizes.append(process.memory_info().rss / 1e6)
    return max(sizes)


def spread(values, digits=1):
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"median {middle:.{digits}f}, {low:.{digits}f} to {high:.{digits}f}"
