"""`write_site` replaces only its own files, and `serve` explains a port it cannot have."""

import socket

import pytest

from upswing.cli import hosting
from upswing.errors import UpswingError


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != hosting.RECEIPT]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes the built site a small one whose page and runtime folder carry the given name."""

    def build(name):
        site = tmp_path / name
        (site / "runtime" / name).mkdir(parents=True)
        (site / "runtime" / name / "python.bin").write_text("python")
        (site / "index.html").write_text(name)
        monkeypatch.setattr(hosting, "SITE", site)
        return contents(site)

    return build


def test_a_new_site_replaces_the_old_and_keeps_the_users_files(release, tmp_path):
    out = tmp_path / "new" / "folder"
    first = release("first")
    hosting.write_site(out)
    assert contents(out) == first

    own = {"CNAME": "example.org", "runtime/notes.txt": "mine"}
    for name, text in own.items():
        (out / name).write_text(text)
    second = release("second")
    hosting.write_site(out)
    assert contents(out) == second | own
    assert not (out / "runtime" / "first").exists()


@pytest.mark.parametrize("earlier_site", [False, True])
def test_a_page_the_user_wrote_or_edited_is_not_overwritten(release, tmp_path, earlier_site):
    out = tmp_path / "out"
    out.mkdir()
    if earlier_site:
        release("first")
        hosting.write_site(out)
    (out / "index.html").write_text("mine")
    before = contents(out)
    release("second")
    with pytest.raises(UpswingError, match=r"index\.html would be overwritten"):
        hosting.write_site(out)
    assert contents(out) == before


@pytest.mark.parametrize(
    ("place", "cause"),
    [("file", "is a file"), ("file/below", "Cannot write"), ("first/copy", "part of Upswing")],
)
def test_an_unusable_folder_is_explained(release, tmp_path, place, cause):
    release("first")
    (tmp_path / "file").write_text("mine")
    with pytest.raises(UpswingError, match=cause):
        hosting.write_site(tmp_path / place)


def test_an_unbuilt_site_says_how_to_build_it(tmp_path, monkeypatch):
    monkeypatch.setattr(hosting, "SITE", tmp_path / "absent")
    with pytest.raises(UpswingError, match=r"dev\.py build"):
        hosting.write_site(tmp_path / "out")
    with pytest.raises(UpswingError, match=r"dev\.py build"):
        hosting.serve(None, open_browser=False)


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_named_port_that_cannot_be_had_is_refused(release, taken_port):
    release("first")
    with pytest.raises(UpswingError, match=f"Port {taken_port} is in use"):
        hosting.serve(taken_port, open_browser=False)
    with pytest.raises(UpswingError, match="no port 70000"):
        hosting.serve(70000, open_browser=False)


def test_the_usual_port_gives_way_to_a_free_one(release, taken_port, monkeypatch, capsys):
    def press_ctrl_c(server):
        raise KeyboardInterrupt

    release("first")
    monkeypatch.setattr(hosting, "USUAL_PORT", taken_port)
    monkeypatch.setattr(hosting.ThreadingHTTPServer, "serve_forever", press_ctrl_c)
    hosting.serve(None, open_browser=False)
    printed = capsys.readouterr().out
    assert "http://127.0.0.1:" in printed
    assert f":{taken_port}/" not in printed
