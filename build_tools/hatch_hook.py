"""Puts the built site inside the wheel, so that an installed `upswing` can serve it."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


# The number of type arguments varies between releases of hatchling.
class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        # An editable install reads the site from the checkout, where `dev.py build` keeps it.
        if version == "editable":
            return
        site = str(Path(self._scratch.name) / "site")
        command = [sys.executable, "-m", "build_tools.build_site", site]
        subprocess.run(command, cwd=self.root, check=True)
        build_data["force_include"][site] = "upswing/_site"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
