"""Make sure that there is a Chromium for the tests: Playwright's own, or else the system's."""

import os
import shutil
import subprocess
import sys

SYSTEM_NAMES = ("chromium", "chromium-browser", "google-chrome")
PLAYWRIGHT = [sys.executable, "-m", "playwright"]


def system_chromium() -> str | None:
    return next(filter(None, map(shutil.which, SYSTEM_NAMES)), None)


def install_chromium() -> None:
    if system_chromium():
        return
    can_apt = shutil.which("apt-get") is not None and os.geteuid() == 0
    # This prints nothing when Playwright already has its Chromium.
    download = subprocess.run(
        [*PLAYWRIGHT, "install", "--no-shell", "chromium"],
        env={**os.environ, "PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT": "5000"},
        capture_output=True,
        text=True,
        check=False,
    )
    if download.returncode == 0:
        if download.stdout and can_apt:
            subprocess.run([*PLAYWRIGHT, "install-deps", "chromium"], check=True)
    elif can_apt:
        print("Playwright could not download Chromium; installing the system's", flush=True)
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for step in (["update"], ["install", "--yes", "--no-install-recommends", "chromium"]):
            command = ["apt-get", "-qq", *step]
            subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    else:
        sys.exit(
            f"{download.stdout}{download.stderr}\nPlaywright could not download Chromium. "
            f"Install one so that one of {', '.join(SYSTEM_NAMES)} is on PATH."
        )


if __name__ == "__main__":
    install_chromium()
