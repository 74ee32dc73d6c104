"""The few pieces of the WebAssembly binary format that a kernel needs.

Source: WebAssembly Core Specification 2.0, chapter 5.
"""

from collections.abc import Sequence
from functools import cache

I32, V128 = b"\x7f", b"\x7b"
LOOP, IF, END, RETURN = b"\x03\x40", b"\x04\x40", b"\x0b", b"\x0f"
I32_ADD, I32_SUB, I32_MUL, I32_LESS, SELECT = b"\x6a", b"\x6b", b"\x6c", b"\x49", b"\x1b"
REPEAT_IF = b"\x0d\x00"  # br_if to the innermost loop

# SIMD opcodes, for (float32, float64).
_SIMD = {
    "add": (228, 240),
    "subtract": (229, 241),
    "multiply": (230, 242),
    "divide": (231, 243),
    "absolute": (224, 236),
    "negative": (225, 237),
    "sqrt": (227, 239),
    "floor": (104, 117),
    "minimum": (232, 244),
    "maximum": (233, 245),
    "pmin": (234, 246),
    "pmax": (235, 247),
    "equal": (65, 71),
    "not_equal": (66, 72),
    "less": (67, 73),
    "less_equal": (69, 75),
    "logical_not": (77, 77),
    "logical_and": (78, 78),
    "and_not": (79, 79),
    "logical_or": (80, 80),
    "logical_xor": (81, 81),
    "select": (82, 82),
    "any": (83, 83),
}


@cache
def _unsigned(value: int) -> bytes:
    """LEB128."""
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _unsigned(value >> 7)


def simd(op: str, itemsize: int) -> bytes:
    """Apply a vector operation to floats of 4 or 8 bytes."""
    return b"\xfd" + _unsigned(_SIMD[op][itemsize == 8])


def get(local: int) -> bytes:
    """Push a local."""
    return b"\x20" + _unsigned(local)


def put(local: int) -> bytes:
    """Pop into a local."""
    return b"\x21" + _unsigned(local)


def integer(value: int) -> bytes:
    """Push a whole number, zero or more. The final zero byte keeps signed LEB128 positive."""
    return b"\x41" + bytes(byte | 128 for byte in _unsigned(value)) + b"\x00"


def vector(data: bytes) -> bytes:
    """Push 16 constant bytes."""
    return b"\xfd\x0c" + data


def load(pointer: int, offset: int) -> bytes:
    """Push the vector at `offset` past the address in local `pointer`."""
    return get(pointer) + b"\xfd\x00\x04" + _unsigned(offset)


def splat(itemsize: int) -> bytes:
    """Pop an address, and push the number there in every lane."""
    return b"\xfd\x0a\x03\x00" if itemsize == 8 else b"\xfd\x09\x02\x00"


def store(pointer: int, offset: int, value: bytes) -> bytes:
    """Write the vector that `value` pushes."""
    return get(pointer) + value + b"\xfd\x0b\x04" + _unsigned(offset)


def load_integer(address: int) -> bytes:
    """Push the 32-bit number at a fixed address."""
    return integer(0) + b"\x28\x02" + _unsigned(address)


def increase(local: int, amount: int) -> bytes:
    """Add to an integer local."""
    return get(local) + integer(amount) + I32_ADD + put(local)


def call(function: int) -> bytes:
    """Call a function by its place in the module."""
    return b"\x10" + _unsigned(function)


def function(arguments: int, integers: int, vectors: int, code: bytes) -> tuple[bytes, bytes]:
    """Return the type and body of a function of integer arguments. Locals follow in this order."""
    declared = _list([_unsigned(integers) + I32, _unsigned(vectors) + V128])
    return b"\x60" + _list([I32] * arguments) + _list([]), _sized(declared + code + END)


def module(functions: Sequence[tuple[bytes, bytes]]) -> bytes:
    """Export the first function as "run". It works on the memory that is imported as env.memory."""
    sections = {
        1: [signature for signature, _ in functions],
        2: [_sized(b"env") + _sized(b"memory") + b"\x02\x00\x01"],  # of a page or more
        3: [_unsigned(index) for index in range(len(functions))],
        7: [_sized(b"run") + b"\x00\x00"],
        10: [body for _, body in functions],
    }
    return b"\0asm\1\0\0\0" + b"".join(bytes([k]) + _sized(_list(v)) for k, v in sections.items())


def _sized(data: bytes) -> bytes:
    return _unsigned(len(data)) + data


def _list(items: Sequence[bytes]) -> bytes:
    return _unsigned(len(items)) + b"".join(items)
