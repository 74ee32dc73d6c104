"""A whole run between two generations, as MessagePack with a checksum. See docs/formats.md."""

import json
import math
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, get_type_hints

import msgspec
import numpy as np

from upswing.errors import UpswingError
from upswing.settings import quoted
from upswing.simulation import Agent
from upswing.training import Record, Run, recipe_from
from upswing.training.own_code import LOADED
from upswing.training.run import Books
from upswing.version import HOST, VERSION

MAGIC, FORMAT_VERSION = b"upswing-run\n", 1
MAX_BYTES = 500_000_000
_HEADER = len(MAGIC) + 8  # then the version and the checksum, four bytes each
_ARRAY = 1  # MessagePack's number for our one extension type


class History:
    """A run's records, kept as they are stored, so that saving does not encode them again."""

    def __init__(self, packed: bytes = b"", count: int = 0) -> None:
        self.packed, self.count = bytearray(packed), count

    def append(self, record: Record) -> None:
        """Add a generation."""
        _ENCODER.encode_into(record, self.packed, -1)
        self.count += 1

    def records(self) -> list[Record]:
        """Return them all."""
        as_list = b"\xdd" + self.count.to_bytes(4) + self.packed
        return msgspec.msgpack.decode(as_list, type=list[Record])


class Saved(NamedTuple):
    """A run that is ready to go on, and its past."""

    run: Run
    history: History


class _Body(msgspec.Struct):
    upswing: str
    host: str
    task: str
    learner: str
    code: dict[str, str]  # the hash of each file of the user's that it needs
    values: dict[str, Any]
    parent: msgspec.Raw
    generator: str  # NumPy's state has numbers too wide for MessagePack, so it is JSON
    books: msgspec.Raw
    state: msgspec.Raw  # the learner's
    history: bytes


def encode(run: Run, history: History) -> bytes:
    """Save a run. It must be between generations."""
    recipe, attempt = run.recipe, run.books.attempt
    names = recipe.task.name, recipe.learner_name
    parts = recipe.parent, replace(run.books, attempt=replace(attempt, state=None)), attempt.state
    parent, books, state = (msgspec.Raw(_ENCODER.encode(part)) for part in parts)
    code = {name: LOADED[name].digest for name in names if name in LOADED}
    generator = json.dumps(run.rng.bit_generator.state)
    body = _ENCODER.encode(
        _Body(
            VERSION,
            HOST,
            *names,
            code,
            recipe.values(),
            parent,
            generator,
            books,
            state,
            bytes(history.packed),
        )
    )
    return b"".join([MAGIC, FORMAT_VERSION.to_bytes(4), zlib.crc32(body).to_bytes(4), body])


def decode(
    data: bytes, what: str, clock: Callable[[], float], changes: Mapping[str, object] = {}
) -> Saved:
    """Read a run, with `changes` to its limits or its host; or say what is wrong with `what`."""
    if not data.startswith(MAGIC):
        raise UpswingError(f"{what} is not an Upswing run.")
    if len(data) > MAX_BYTES:
        raise UpswingError(f"{what} is too large for a run: the limit is 500 MB.")
    version, checksum = (int.from_bytes(data[at : at + 4]) for at in (_HEADER - 8, _HEADER - 4))
    if len(data) <= _HEADER or zlib.crc32(memoryview(data)[_HEADER:]) != checksum or not version:
        raise UpswingError(f"{what} was cut short or damaged.")
    if version > FORMAT_VERSION:
        raise UpswingError(
            f"{what} was made by a newer Upswing than this one ({VERSION}). Update it."
        )
    try:
        body = _read(memoryview(data)[_HEADER:], _Body)
        for name, digest in body.code.items():
            if name not in LOADED or LOADED[name].digest != digest:
                raise UpswingError(
                    f"{what} needs the file {quoted(name)} again, unchanged. Give it with --using."
                )
        parent, books = _read(body.parent, Agent | None), _read(body.books, Books)
        recipe = recipe_from(body.task, body.learner, {**body.values, **changes})
        recipe = recipe._replace(parent=parent and parent.on(recipe.task))
        books.attempt.state = _read(body.state, get_type_hints(recipe.learner.start)["return"])
        rng = np.random.default_rng()
        rng.bit_generator.state = json.loads(body.generator)
        history = History(body.history, books.generations)
        history.records()
    except UpswingError:
        raise
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        raise UpswingError(f"{what} is damaged: {str(error)[:160]}.") from None
    return Saved(Run(recipe, clock, (books, rng)), history)


def _pack(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "biuf":
        raise UpswingError(f"A run cannot be saved with a {type(value).__name__} in its state.")
    # The order in memory decides the order of NumPy's sums, and so their last bits.
    order: Any = "F" if value.flags.f_contiguous else "C"
    fields = value.dtype.str, value.shape, order, value.tobytes(order)
    return msgspec.msgpack.Ext(_ARRAY, msgspec.msgpack.encode(fields))


def _unpack(kind: int, data: memoryview) -> object:
    dtype, shape, order, raw = msgspec.msgpack.decode(data, type=tuple[str, list[int], Any, bytes])
    if kind != _ARRAY or np.dtype(dtype).kind not in "biuf" or math.prod(shape) > len(raw):
        raise ValueError("it holds something that is not an array of numbers")
    return np.frombuffer(raw, dtype).reshape(shape, order=order).copy(order)


def _read(data: msgspec.Raw | memoryview, kind: Any) -> Any:
    return msgspec.msgpack.decode(
        data, type=kind, ext_hook=_unpack, dec_hook=lambda _, value: value
    )


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_pack)
