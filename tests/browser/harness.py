"""What browser tests and benchmarks share: a Chromium, and the built site on a plain file host."""

import contextlib
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from build_tools.browsers import system_chromium
from upswing.cli.hosting import write_site

SUB_PATH = "some/sub-path"


class PlainHandler(SimpleHTTPRequestHandler):
    """`python -m http.server` without its log: no compression and no special headers."""

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    # A connection over this limit waits a second, which would show in timings.
    request_queue_size = 64


@contextlib.contextmanager
def serve_folder(folder, handler=PlainHandler):
    """Serve `folder` on a free loopback port and yield its address."""
    with Server(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def serve_site(handler=PlainHandler):
    """Serve a copy of the built site from a sub-path and yield its address, ending in a slash."""
    with tempfile.TemporaryDirectory() as root:
        write_site(Path(root) / SUB_PATH)
        with serve_folder(root, handler) as address:
            yield f"{address}{SUB_PATH}/"


@contextlib.contextmanager
def launch_chromium(*arguments):
    """Yield a headless Chromium, started with any extra command-line `arguments`."""
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
        path = own if Path(own).exists() else system_chromium()
        assert path, "No Chromium found. `python3 build_tools/dev.py test` installs one."
        with playwright.chromium.launch(executable_path=path, args=arguments) as browser:
            yield browser


def wait_until_ready(page, seconds=60):
    """Wait for Python to start in `page`. If it fails to, raise with what the page says."""
    settled = 'body[data-engine="ready"], body[data-engine="failed"]'
    body = page.wait_for_selector(settled, state="attached", timeout=seconds * 1000)
    assert body.get_attribute("data-engine") == "ready", body.inner_text()
