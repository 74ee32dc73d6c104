"""Getting the built site to a browser: copy it for a file host, or serve it from this machine."""

import contextlib
import errno
import hashlib
import os
import shutil
import threading
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from upswing.errors import UpswingError

SITE = Path(__file__).resolve().parent.parent / "_site"
USUAL_PORT = 8000
# Lists what `write_site` wrote, so that it can later tell its own files from the user's.
RECEIPT = ".upswing-files"


def write_site(directory: Path) -> None:
    """Copy the site into `directory`, replacing an earlier Upswing site and nothing else."""
    site = _built_site()
    if Path(os.path.realpath(directory)).is_relative_to(site):
        raise UpswingError(f"{directory} is part of Upswing itself; name another folder.")
    names = _files_in(site)
    receipt = directory / RECEIPT
    try:
        if directory.exists() and not directory.is_dir():
            raise UpswingError(f"{directory} is a file, not a folder.")
        earlier = _unedited(directory, receipt)
        for name in sorted(names - earlier):
            path = directory / name
            if os.path.lexists(path) and _fingerprint(path) != _fingerprint(site / name):
                raise UpswingError(
                    f"{path} would be overwritten, and it is not as Upswing wrote it. "
                    "Move it, or name another folder."
                )
        for name in names:
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(site / name, directory / name)
        for name in earlier - names:
            _remove(directory, name)
        lines = [f"{_fingerprint(site / name)} {name}\n" for name in sorted(names)]
        receipt.write_text("".join(lines), encoding="utf-8")
    except OSError as error:
        raise UpswingError(f"Cannot write the site to {directory}: {error.strerror}.") from error


def serve(port: int | None, open_browser: bool) -> None:
    """Serve the site to this machine until Ctrl-C. With no port: 8000, or else any free one."""
    with _listen(_built_site(), port) as server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Upswing is at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:
            # A terminal browser does not return until it quits, and needs the server meanwhile.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _built_site() -> Path:
    if not (SITE / "index.html").is_file():
        raise UpswingError("The site is not built. Run: python3 build_tools/dev.py build")
    return SITE


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _fingerprint(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def _unedited(directory: Path, receipt: Path) -> set[str]:
    """The files of an earlier site that are still exactly as they were written."""
    if not receipt.is_file():
        return set()
    lines = set(receipt.read_text(encoding="utf-8", errors="replace").splitlines())
    listed = {line.partition(" ")[2] for line in lines} & _files_in(directory)
    return {name for name in listed if f"{_fingerprint(directory / name)} {name}" in lines}


def _remove(directory: Path, name: str) -> None:
    """Delete a file, and any of its folders that this leaves empty."""
    (directory / name).unlink()
    for folder in Path(name).parents[:-1]:
        if not any((directory / folder).iterdir()):
            (directory / folder).rmdir()


def _listen(site: Path, port: int | None) -> ThreadingHTTPServer:
    wanted = USUAL_PORT if port is None else port
    if not 0 <= wanted <= 65535:
        raise UpswingError(f"There is no port {wanted}: ports run from 0 to 65535.")
    try:
        return _Server(("127.0.0.1", wanted), partial(_Handler, directory=site))
    except OSError as error:
        if port is None:
            return _listen(site, 0)
        if error.errno == errno.EADDRINUSE:
            raise UpswingError(f"Port {port} is in use. Choose another with --port.") from error
        raise UpswingError(f"Cannot listen on port {port}: {error.strerror}.") from error


class _Server(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    # A page asks for all its files at once, and a connection over this limit waits a second.
    request_queue_size = 64


class _Handler(SimpleHTTPRequestHandler):
    # Browsers refuse modules of the wrong type, and the system's own table may be wrong.
    extensions_map = {  # noqa: RUF012 (the base class declares it)
        ".html": "text/html; charset=utf-8",
        ".txt": "text/plain; charset=utf-8",
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".json": "application/json",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
        ".woff2": "font/woff2",
    }

    def handle(self) -> None:
        # A tab closed in the middle of a download is not worth a traceback.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def end_headers(self) -> None:
        # The page names the hashed files of one build, so it must be checked on every visit.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:  # noqa: A002 (the base class's name)
        """Stay quiet."""
