"""Make sure that there is a Chromium for the tests: Playwright's own, or else the system's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

SYSTEM_NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_chromium(playwright: Playwright) -> str | None:
    """The path of the Chromium to drive, if there is one."""
    own = playwright.chromium.executable_path
    if Path(own).exists():
        return own
    return next(filter(None, map(shutil.which, SYSTEM_NAMES)), None)


def install_chromium() -> None:
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    can_apt = shutil.which("apt-get") is not None and os.geteuid() == 0
    print("Installing Chromium", flush=True)
    download = subprocess.run(
        [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"],
        env={**os.environ, "PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT": "5000"},
        capture_output=True,
        text=True,
        check=False,
    )
    if download.returncode == 0:
        if can_apt:
            command = [sys.executable, "-m", "playwright", "install-deps", "chromium"]
            subprocess.run(command, check=True)
    elif can_apt:
        print("Playwright could not download its own; taking the system's", flush=True)
        install = ["install", "--yes", "--no-install-recommends", "chromium"]
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for step in (["update"], install):
            command = ["apt-get", "-qq", *step]
            subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    else:
        sys.exit(
            f"{download.stdout}{download.stderr}\nPlaywright could not download Chromium. "
            f"Install one so that one of {', '.join(SYSTEM_NAMES)} is on PATH."
        )


if __name__ == "__main__":
    install_chromium()
