"""Steps that Python code goes through on its way to the browser: compile, then zip."""

import io
import json
import zipfile
from pathlib import Path

from build_tools.workspace import TOOLS, node


def compile_bytecode(jobs: dict[Path, dict[str, object]]) -> None:
    """Compile folders in Pyodide, each with its own options for `compileall.compile_dir`."""
    listed = [[str(folder), options] for folder, options in jobs.items()]
    node(TOOLS / "compile_bytecode.mjs", json.dumps(listed))


def read_tree(folder: Path) -> dict[str, bytes]:
    """The contents of every file under `folder`, by relative path."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


def zipped(files: dict[str, bytes], compression: int) -> bytes:
    """A zip archive without dates, so that equal files give equal bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()
