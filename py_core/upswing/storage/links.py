"""Champion links: SITE#/champion/ and then the document, deflated, in URL-safe base 64.

A fragment never reaches a server. The zlib stream has an end and a checksum, so a link that was cut
short is told from one that was altered, and whatever a chat or a mail adds after it is ignored.
"""

import base64
import re
import zlib
from urllib.parse import unquote

from upswing.errors import UpswingError
from upswing.storage.champion import MAX_BYTES, Document, decode, encode

LOCAL_SITE = "http://localhost:8000/"
ROUTE = "#/champion/"
# Chat programs leave a final "-" or "_" out of a link, so every link ends in this letter.
_END = "z"


def to_link(document: Document, site: str = LOCAL_SITE) -> str:
    """Return the link that opens this champion on `site`."""
    site = site.strip().partition("#")[0]
    if not re.fullmatch(r"https?://[^\s/]\S*", site):
        raise UpswingError("site must be an address that starts with http:// or https://.")
    packed = zlib.compress(encode(document), 9)
    packed += bytes(-len(packed) % 3)  # so that base 64 needs no "="
    return site + ROUTE + base64.urlsafe_b64encode(packed).decode() + _END


def looks_like_link(text: str) -> bool:
    """Whether the text was meant as a link, whole or not."""
    return "://" in text or ROUTE in unquote(text)


def from_link(link: str) -> Document:
    """Read a link, as pasted."""
    if len(link) > MAX_BYTES:
        raise UpswingError("This link is too large for a champion: the limit is 4 MB.")
    # The last route counts, since in Markdown a shortened copy comes first.
    # Mail wraps long lines, and marks each one with ">" when it quotes them.
    _, route, rest = re.sub(r"[\s>\u200b\u00ad]+", "", unquote(link)).rpartition(ROUTE)
    if not route:
        raise UpswingError(f"This link holds no champion: it has no {ROUTE} part.")
    payload = re.split(r"[^A-Za-z0-9_-]", rest, maxsplit=1)[0]
    stream = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(payload[: len(payload) // 4 * 4])
        data = stream.decompress(packed, MAX_BYTES + 1)
    except zlib.error:
        raise UpswingError("This link is damaged: part of it is missing or changed.") from None
    if not stream.eof and len(data) <= MAX_BYTES:
        raise UpswingError("This link was cut short or damaged. Ask for the whole link again.")
    return decode(data, "This link")
