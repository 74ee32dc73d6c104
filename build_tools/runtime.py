"""Prepare the third-party Python runtime: Pyodide, its standard library, NumPy and the rest.

Compiling source is most of a stock Pyodide's start, so everything ships as bytecode. Each bundle
is an uncompressed zip inside one gzip stream, which is smaller than compressing file by file and
is inflated by the browser's native code rather than by zlib in WebAssembly.
"""

import gzip
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from build_tools.archives import compile_bytecode, read_tree, zipped
from build_tools.workspace import CACHE, MODULES, TOOLS, digest

PYODIDE = MODULES / "pyodide"
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]

# Nothing in a web page can use these: terminals, servers, mail, debuggers and East Asian codecs.
UNUSED_STDLIB = """
    _pyrepl __phello__ wsgiref xmlrpc xml antigravity.py this.py __hello__.py
    imaplib.py smtplib.py poplib.py ftplib.py mailbox.py socketserver.py http/server.py
    pdb.py bdb.py doctest.py pydoc.py trace.py tabnanny.py pyclbr.py modulefinder.py
    pickletools.py plistlib.py optparse.py _pyio.py _pydatetime.py
    encodings/cp[0-35-9]* encodings/cp424.py encodings/iso* encodings/mac_* encodings/euc_*
    encodings/shift_* encodings/gb* encodings/big5* encodings/koi8_*
""".split()

UNUSED_PACKAGES = """
    **/tests **/*.pyi **/*.pxd **/*.a **/py.typed *.dist-info/RECORD *.dist-info/licenses
    numpy/f2py numpy/testing numpy/conftest.py numpy/_pyinstaller numpy/random/_examples
    numpy/_core/include numpy/_core/lib numpy/_core/_*_tests.* numpy/_core/_simd.*
    numpy/linalg/lapack_lite.*
""".split()


def prepare_runtime() -> Path:
    """The folder of prepared files, made afresh only when something that shapes them changed."""
    inputs = [
        PYODIDE / "package.json",
        TOOLS / "browser-wheels.txt",
        TOOLS / "compile_bytecode.mjs",
        TOOLS / "archives.py",
        Path(__file__),
    ]
    prepared = CACHE / f"runtime-{digest(*(path.read_bytes() for path in inputs))}"
    if not prepared.exists():
        print("Preparing Pyodide and NumPy (once)", flush=True)
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            _prepare(Path(scratch)).rename(prepared)
    return prepared


def _prepare(scratch: Path) -> Path:
    stdlib, packages, out = scratch / "stdlib", scratch / "packages", scratch / "out"
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", stdlib)
    for wheel in _download_wheels(scratch / "wheels"):
        shutil.unpack_archive(wheel, packages, "zip")
    for licences in packages.glob("*.dist-info/licenses"):
        shutil.copytree(licences, out / "licences" / licences.parent.stem)
    shutil.copytree(
        packages / "micropip/_vendored/packaging",
        out / "licences" / "packaging",
        ignore=shutil.ignore_patterns("src", "README*"),
    )
    _remove(stdlib, UNUSED_STDLIB)
    _remove(packages, UNUSED_PACKAGES)

    # Level 2 drops docstrings. Pyodide reads its own while it starts, so those are kept.
    compile_bytecode(
        {
            stdlib: {"legacy": True, "optimize": 2, "ddir": ""},
            packages: {"legacy": True, "optimize": 2, "ddir": ""},
            stdlib / "_pyodide": {"legacy": True, "force": True, "ddir": "_pyodide"},
        }
    )
    for folder in (stdlib, packages):
        _remove(folder, ["**/*.py"])
        bundle = zipped(read_tree(folder), zipfile.ZIP_STORED)
        # Not named .gz, which some hosts would have the browser inflate before we see it.
        (out / f"{folder.name}.bin").write_bytes(gzip.compress(bundle, mtime=0))
    return out


def _download_wheels(folder: Path) -> list[Path]:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    pinned = ["--require-hashes", "--requirement", str(TOOLS / "browser-wheels.txt")]
    subprocess.run([*pip, *PLATFORM, *pinned, "--dest", str(folder)], check=True)
    return sorted(folder.glob("*.whl"))


def _remove(folder: Path, patterns: list[str]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
