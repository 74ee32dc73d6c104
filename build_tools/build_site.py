"""Build the static site: `python -m build_tools.build_site [NEW_FOLDER]`.

Without a folder, it replaces the site inside the package in this checkout.
"""

import importlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from build_tools.browser_wheel import build_browser_wheel
from build_tools.runtime import PYODIDE, prepare_runtime
from build_tools.workspace import (
    MODULES,
    PACKAGE,
    ROOT,
    TOOLS,
    WEB,
    digest,
    install_node_modules,
    node,
)

GENERATED = WEB / "src" / "generated"
SITE = PACKAGE / "_site"


def build_site(destination: Path) -> None:
    """Build aside and then swap, so that a failed build leaves the last good site in place."""
    install_node_modules()
    runtime = prepare_runtime()
    version = importlib.import_module("upswing.version").VERSION
    files = {
        "loader": ("pyodide.asm.mjs", (PYODIDE / "pyodide.asm.mjs").read_bytes()),
        "interpreter": ("pyodide.asm.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes()),
        "stdlib": ("stdlib.bin", (runtime / "stdlib.bin").read_bytes()),
        "packages": ("packages.bin", (runtime / "packages.bin").read_bytes()),
        "upswing": build_browser_wheel(version),
    }
    # A folder for each file: a release that changes only our wheel leaves the rest cached.
    paths = {role: f"runtime/{digest(content)}/{name}" for role, (name, content) in files.items()}
    manifest = {
        "files": {role: {"path": paths[role], "bytes": len(files[role][1])} for role in files},
        "platform": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"],
    }
    _write(GENERATED / "runtime.json", json.dumps(manifest, indent=2).encode())
    _write(GENERATED / "clip.json", importlib.import_module("upswing.browser.clip").record())

    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch) / "site"
        node(MODULES / "vite/bin/vite.js", "build", "--logLevel", "warn", "--outDir", site)
        for role, (_, content) in files.items():
            _write(site / paths[role], content)
        _copy_licences(runtime, site / "licences")
        if destination == SITE:
            shutil.rmtree(SITE, ignore_errors=True)
        shutil.copytree(site, destination)


def _copy_licences(runtime: Path, folder: Path) -> None:
    shutil.copytree(runtime / "licences", folder)
    shutil.copytree(TOOLS / "licences", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", folder / "upswing.txt")
    for place, package in json.loads((WEB / "package-lock.json").read_bytes())["packages"].items():
        # The service worker carries Workbox, though the build is what installs it.
        if place and (not package.get("dev") or place.endswith("/workbox-core")):
            name = place.removeprefix("node_modules/").lstrip("@").replace("/", "-")
            for licence in (WEB / place).glob("LICEN[CS]E*"):
                shutil.copy(licence, folder / f"{name}.txt")


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


if __name__ == "__main__":
    # While pip builds the package, it can only be imported from the checkout.
    sys.path.insert(0, str(PACKAGE.parent))
    build_site(Path(sys.argv[1]) if sys.argv[1:] else SITE)
