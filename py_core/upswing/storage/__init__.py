"""Champions as files, links and exported code. All of it is data: nothing stored is ever run."""

from upswing.storage import gallery, links
from upswing.storage.champion import Document, decode, document_for, encode
from upswing.storage.export import csv_text, python_source

__all__ = [
    "Document",
    "csv_text",
    "decode",
    "document_for",
    "encode",
    "gallery",
    "links",
    "python_source",
]
