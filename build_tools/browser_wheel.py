"""The pure wheel of Upswing that micropip installs in the browser."""

import base64
import hashlib
import shutil
import tempfile
import zipfile
from pathlib import Path

from build_tools.archives import compile_bytecode, read_tree, zipped
from build_tools.workspace import PACKAGE, ROOT


def build_browser_wheel(version: str) -> tuple[str, bytes]:
    """The wheel's file name and bytes. Sources travel with their bytecode, for tracebacks."""
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(scratch) / "upswing"
        shutil.copytree(
            PACKAGE, package, ignore=shutil.ignore_patterns("_site", "cli", "gym", "__pycache__")
        )
        compile_bytecode({package: {"ddir": "upswing"}})
        files = read_tree(Path(scratch))

    info = f"upswing-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: upswing\nVersion: {version}\n"
    files[f"{info}/METADATA"] = metadata.encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    record = [_record_line(name, content) for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return f"upswing-{version}-py3-none-any.whl", zipped(files, zipfile.ZIP_DEFLATED)


def _record_line(name: str, content: bytes) -> str:
    sha256 = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={sha256},{len(content)}\n"
