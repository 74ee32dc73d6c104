"""Opens a shared link in WebKit, the engine of every iPhone browser, and waits for it to be held.

Playwright cannot drive Debian's WebKit, so this speaks WebDriver. It needs the packages
webkit2gtk-driver and xvfb.
"""

import base64
import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import Request, urlopen

import upswing
from harness import serve_site

STATE = """
const { dataset } = document.querySelector("canvas[data-sim-seconds]") ?? { dataset: {} };
const values = [...document.querySelectorAll(".results .value")].map((each) => each.textContent);
return { ...document.body.dataset, ...dataset, values };"""


def visit(send, site):
    def wait(condition):
        began = time.monotonic()
        while not condition(state := send("execute/sync", script=STATE, args=[])):
            assert state.get("engine") != "failed", state
            assert time.monotonic() - began < 120, state
            time.sleep(0.2)
        return state, time.monotonic() - began

    champion = upswing.load("double-ga")
    send("url", url=champion.link(site))
    print(f"Python ready in {wait(lambda state: state.get('engine') == 'ready')[1]:.1f} s")
    state, _ = wait(lambda state: float(state.get("upSeconds", 0)) > 5 and state["values"])
    expected = [figure.value for figure in champion.document.task.figures(champion.evaluate())]
    assert state["values"] == expected, state
    print("Held for 5 s, with the CLI's results:", *expected)
    if sys.argv[1:]:
        Path(sys.argv[1]).write_bytes(base64.b64decode(send("screenshot")))
    send("url", url=f"{site}#/chaos?count=4000")
    wait(lambda state: "upSeconds" not in state and float(state.get("simSeconds", 0)) > 2)
    print("Chaos moves")


def main():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"http://127.0.0.1:{port}/session"

    def send(path, **body):
        request = Request(
            f"{address}/{path}".rstrip("/"), json.dumps(body).encode() if body else None
        )
        with urlopen(request, timeout=120) as reply:
            return json.load(reply)["value"]

    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    driver = subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL)
    try:
        time.sleep(3)
        address += "/" + send("", capabilities={"alwaysMatch": {}})["sessionId"]
        with serve_site() as site:
            visit(send, site)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)


if __name__ == "__main__":
    main()
