"""A wheel built from the sdist and installed outside the checkout trains, and hosts the site."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from urllib.request import urlopen

import pytest

from build_tools.workspace import CACHE, MODULES, PACKAGE, ROOT
from harness import launch_chromium, serve_folder, wait_until_ready


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    uv_build = [sys.executable, "-m", "uv", "build", "--quiet", "--out-dir", folder]
    run(*uv_build, "--sdist", cwd=ROOT)
    shutil.unpack_archive(next(folder.glob("*.tar.gz")), folder / "source")
    (source,) = (folder / "source").iterdir()
    # Making these again from the same inputs would be most of the time this takes.
    shutil.copytree(MODULES, source / MODULES.relative_to(ROOT), symlinks=True)
    shutil.copytree(CACHE, source / CACHE.relative_to(ROOT))
    run(*uv_build, "--wheel", cwd=source)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def upswing(wheel, tmp_path_factory):
    """The `upswing` program in an environment that holds only the wheel and its dependencies."""
    folder = tmp_path_factory.mktemp("installed")
    uv = [sys.executable, "-m", "uv", "--quiet"]
    run(*uv, "venv", "--python", sys.executable, "env", cwd=folder)
    run(*uv, "pip", "install", "--python", "env", wheel, cwd=folder)
    return folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "upswing"


def test_the_browser_wheel_has_the_library_and_its_data_but_no_cli(wheel):
    with zipfile.ZipFile(wheel) as outer:
        (name,) = [name for name in outer.namelist() if name.endswith(".whl")]
        shipped = set(zipfile.ZipFile(outer.open(name)).namelist())
    wanted = {
        path.relative_to(PACKAGE.parent).as_posix()
        for pattern in ("*.py", "*.json")
        for path in PACKAGE.rglob(pattern)
        if path.relative_to(PACKAGE).parts[0] not in ("cli", "gym", "_site")
    }
    assert wanted <= shipped
    assert not [name for name in shipped if name.startswith(("upswing/cli/", "upswing/_site/"))]


def test_it_trains(upswing, tmp_path):
    printed = run(
        upswing,
        "train",
        "single",
        "--seed",
        "1",
        "--until",
        "solved",
        "--out",
        "run",
        "--json",
        cwd=tmp_path,
    )
    assert json.loads(printed)["solved"]
    assert (tmp_path / "run" / "champion.json").is_file()


def test_its_site_starts_python_from_a_sub_path_and_carries_licences(upswing, tmp_path):
    run(upswing, "site", "host/a/b", cwd=tmp_path)
    with serve_folder(tmp_path / "host") as host, launch_chromium() as browser:
        page = browser.new_page()
        requested = []
        page.context.on("request", lambda request: requested.append(request.url))
        page.goto(f"{host}a/b/")
        wait_until_ready(page)
    assert any(url.endswith(".whl") for url in requested)
    assert [url for url in requested if not url.startswith((f"{host}a/b/", f"blob:{host}"))] == []
    licensed = {path.stem.split("-")[0] for path in (tmp_path / "host/a/b/licences").iterdir()}
    assert licensed >= {"upswing", "pyodide", "python", "numpy", "msgspec", "preact", "uplot"}


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_it_serves_quietly_until_ctrl_c(upswing, wheel, tmp_path):
    with zipfile.ZipFile(wheel) as archive:
        paths = [name.partition("_site/")[2] for name in archive.namelist()]
    types = {".wasm": "application/wasm", ".mjs": "text/javascript", ".html": "text/html"}
    command = [upswing, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            for ending, media_type in types.items():
                path = next(path for path in paths if path.endswith(ending))
                with urlopen(address + path) as response:
                    assert response.headers.get_content_type() == media_type
        finally:
            server.send_signal(signal.SIGINT)
        assert server.communicate(timeout=30) == ("", "")
        assert server.returncode == 0
