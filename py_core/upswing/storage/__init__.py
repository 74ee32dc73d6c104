"""Champions as files, links and code, and runs as checkpoints. Nothing stored is ever run."""

from upswing.storage import checkpoint, gallery, links
from upswing.storage.champion import Document, decode, document_for, encode
from upswing.storage.export import c_source, csv_text, python_source
from upswing.storage.opening import open_file

__all__ = [
    "Document",
    "c_source",
    "checkpoint",
    "csv_text",
    "decode",
    "document_for",
    "encode",
    "gallery",
    "links",
    "open_file",
    "python_source",
]
