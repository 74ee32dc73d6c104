"""Get the tests a Chromium, Playwright's or the system's, and if possible a Firefox."""

import contextlib
import os
import shutil
import subprocess
import sys

SYSTEM_NAMES = ("chromium", "chromium-browser", "google-chrome")
PLAYWRIGHT = [sys.executable, "-m", "playwright"]
CAN_APT = shutil.which("apt-get") is not None and os.geteuid() == 0


def system_chromium() -> str | None:
    return next(filter(None, map(shutil.which, SYSTEM_NAMES)), None)


def system_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def install_with_apt(package: str) -> None:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    for step in (["update"], ["install", "--yes", "--no-install-recommends", package]):
        subprocess.run(
            ["apt-get", "-qq", *step], env=environment, stdout=subprocess.DEVNULL, check=True
        )


def install_chromium() -> None:
    if system_chromium():
        return
    # This prints nothing when Playwright already has its Chromium.
    download = subprocess.run(
        [*PLAYWRIGHT, "install", "--no-shell", "chromium"],
        env={**os.environ, "PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT": "5000"},
        capture_output=True,
        text=True,
        check=False,
    )
    if download.returncode == 0:
        if download.stdout and CAN_APT:
            subprocess.run([*PLAYWRIGHT, "install-deps", "chromium"], check=True)
    elif CAN_APT:
        print("Playwright could not download Chromium; installing the system's", flush=True)
        install_with_apt("chromium")
    else:
        sys.exit(
            f"{download.stdout}{download.stderr}\nPlaywright could not download Chromium. "
            f"Install one so that one of {', '.join(SYSTEM_NAMES)} is on PATH."
        )


if __name__ == "__main__":
    install_chromium()
    if CAN_APT and not system_firefox():
        with contextlib.suppress(subprocess.CalledProcessError):  # only Debian has this package
            install_with_apt("firefox-esr")
