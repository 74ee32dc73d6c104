"""Files and links: as they were written, as people pass them on, and damaged."""

import base64
import json
import textwrap
import zlib
from functools import reduce
from operator import getitem
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import upswing
from upswing import UpswingError, storage

FIXTURES = Path(__file__).parent / "fixtures"
HUGE = {"kind": "layers", "senses": 15, "units": [512] * 4, "actions": 1}


@pytest.fixture(scope="module")
def link(champion):
    return champion.link("https://example.org/some/folder/upswing/")


@pytest.fixture
def raw(champion):
    return json.loads(storage.encode(champion.document))


def test_a_default_link_is_short_and_whole(champion, link):
    assert len(link) < 2000
    assert upswing.load(link) == champion


@pytest.mark.parametrize("name", json.loads((FIXTURES / "results.json").read_text()))
def test_stored_champions_still_open_and_score_the_same(name):
    path = FIXTURES / name
    champion = upswing.load(path.read_text() if path.suffix == ".link" else path)
    recorded = json.loads((FIXTURES / "results.json").read_text())[name]
    assert champion.evaluate() == pytest.approx(recorded, abs=0.02, rel=0.02)


@pytest.mark.parametrize(
    "mangle",
    [
        lambda link: f"  {link}\r\n",
        lambda link: f"<{link}>",
        lambda link: f'Look: "{link}". Good, no?',
        lambda link: f"[my champion]({link})",
        lambda link: f"[{link[:70]}…]({link})",
        lambda link: f"{link} thanks",
        lambda link: "\n> ".join(textwrap.wrap(link, 72, break_on_hyphens=False)),
        lambda link: quote(link, safe=""),
        lambda link: link.replace("#", "?fbclid=abc#") + "?utm_source=chat",
        lambda link: link[link.index("#") :],
    ],
)
def test_a_link_survives_chat_and_mail(champion, link, mangle):
    assert upswing.load(mangle(link)) == champion


@given(st.data())
def test_a_damaged_link_is_refused_or_unharmed(champion, link, data):
    at = data.draw(st.integers(link.index("champion/") + 9, len(link) - 1))
    damaged = link[:at] + data.draw(st.text(max_size=3)) + link[at + data.draw(st.integers(0, 9)) :]
    try:
        opened = upswing.load(damaged)
    except UpswingError as error:
        opened = str(error)
    assert opened == champion or "damaged" in opened


@pytest.mark.parametrize("kept", [0, 1, 300, -12])
def test_a_link_cut_short_says_so(link, kept):
    site, route, payload = link.partition("#/champion/")
    with pytest.raises(UpswingError, match="cut short"):
        upswing.load(site + route + payload[:kept])


def test_a_link_saved_in_a_file_opens(champion, link, tmp_path):
    (tmp_path / "link.txt").write_text(link + "\n")
    assert upswing.load(tmp_path / "link.txt") == champion


def test_oversized_input_is_refused(tmp_path):
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 50_000_000)).decode()
    (tmp_path / "big.json").write_bytes(b" " * 5_000_000)
    for source in ("#/champion/" + bomb, "#/champion/" + "A" * 5_000_000, tmp_path / "big.json"):
        with pytest.raises(UpswingError, match="too large"):
            upswing.load(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_resaved_by_an_editor_reads_the_same(champion, raw, encoding):
    text = json.dumps(raw, indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert storage.decode(text.encode(encoding), "It") == champion.document


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda raw: raw.update(version=3, more=1), "newer Upswing"),
        (lambda raw: raw.update(format="other"), "not an Upswing champion"),
        (lambda raw: raw.pop("scales"), "missing required field `scales`"),
        (lambda raw: raw["task"].pop("gravity"), "gravity"),
        (lambda raw: raw["task"].pop("sensors"), "sensors"),
        (lambda raw: raw["task"].update(own_score="import os"), "own_score"),
        (lambda raw: raw["origin"].update(name="x" * 81), "origin.name"),
        (lambda raw: raw.update(policy=HUGE), "at most 300,000 weights"),
        (lambda raw: raw["weights"].pop(), "weights where its network needs"),
        (lambda raw: raw["scales"].pop(), "15 inputs"),
        (lambda raw: raw["policy"].update(odd=10, even=5), "15 inputs"),
        (lambda raw: raw["weights"].__setitem__(0, float("nan")), r"weights\[0\]"),
        (lambda raw: raw["policy"].update(units=10**9), "policy.units"),
        (lambda raw: raw["task"].update(control_rate=10**9), "task.control_rate"),
        (lambda raw: raw["task"].update(kind="quadruple"), "task.kind"),
    ],
)
def test_a_bad_document_names_its_fault(raw, damage, message):
    damage(raw)
    with pytest.raises(UpswingError, match=message):
        storage.decode(json.dumps(raw).encode(), "It")


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, item in list(value.items() if isinstance(value, dict) else enumerate(value))[:20]:
            yield from places(item, (*path, key)) if key != "weights" else [(*path, key, 0)]
    yield path


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    64,
    10**12,
    1e-300,
    0.5,
    "",
    "grown",
    "custom",
    [],
    [[]],
    {},
]


@settings(max_examples=400)
@given(st.data())
def test_an_edited_file_opens_or_is_refused(data):
    raw = json.loads(data.draw(st.sampled_from(sorted(FIXTURES.glob("*-v?.json")))).read_bytes())
    *path, last = data.draw(st.sampled_from(list(places(raw))[:-1]))
    reduce(getitem, path, raw)[last] = data.draw(st.sampled_from(ODD_VALUES))
    try:
        document = storage.decode(json.dumps(raw).encode(), "It")
    except UpswingError as error:
        document = str(error)
    if isinstance(document, str):
        assert document.startswith("It ")
    else:
        assert "def act" in upswing.Champion(document).export()


@pytest.mark.parametrize("data", [b"", b"{", b"[]", b"\xff\x00\x01", b"[" * 100_000])
def test_other_files_are_refused(data):
    with pytest.raises(UpswingError, match=r"not an? (Upswing )?champion"):
        storage.decode(data, "It")
