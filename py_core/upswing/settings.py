"""Settings are declared once, as frozen structs. Flags, forms, checks and docs derive from them."""

import difflib
from collections.abc import Container, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from upswing.errors import UpswingError

T = TypeVar("T")


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Annotate each field with `about`."""


S = TypeVar("S", bound=Settings)


def about(
    text: str, low: float | None = None, high: float | None = None, unit: str = ""
) -> msgspec.Meta:
    """Give a setting its sentence, range and unit. On a tuple, annotate the items."""
    return msgspec.Meta(description=text, ge=low, le=high, extra={"unit": unit})


class Field(NamedTuple):
    """One setting, as a form or a flag shows it."""

    name: str
    default: Any
    help: str
    unit: str
    low: float | None
    high: float | None
    whole: bool
    choices: tuple[str, ...]
    items: int | None  # how many numbers a list holds: 0 for a single value, None for any number

    @property
    def accepts(self) -> str:
        """What a valid value is, in words."""
        if self.choices:
            return " or ".join(self.choices)
        kind = "a whole number" if self.whole else "a number"
        if self.items not in (0, 1):
            kind = f"{self.items or 'a list of'} numbers, separated by commas, each"
        return f"{kind} from {self.low:.10g} to {self.high:.10g} {self.unit}".strip()


@cache
def describe(kind: type[Settings]) -> tuple[Field, ...]:
    """List a struct's settings."""
    fields = []
    struct: Any = inspect.type_info(kind)
    for field in struct.fields:
        note: Any = field.type
        if not isinstance(note, inspect.Metadata | inspect.TupleType | inspect.VarTupleType):
            continue  # not a setting, but a record of the user's own code
        items: int | None = 0
        if isinstance(note, inspect.TupleType):
            items, note = len(note.item_types), note.item_types[0]
        elif isinstance(note, inspect.VarTupleType):
            note, items = note.item_type, None
        fields.append(
            Field(
                name=field.name,
                default=field.default,
                help=note.extra_json_schema["description"],
                unit=note.extra["unit"],
                low=getattr(note.type, "ge", None),
                high=getattr(note.type, "le", None),
                whole=isinstance(note.type, inspect.IntType),
                choices=getattr(note.type, "values", ()),
                items=items,
            )
        )
    return tuple(fields)


def names(kind: type[Settings]) -> list[str]:
    """List the names of a struct's settings."""
    return [field.name for field in describe(kind)]


def build(kind: type[S], values: Mapping[str, object]) -> S:
    """Check and convert those of `values` that `kind` declares. They may be text, as typed."""
    types = {field.name: field.type for field in msgspec.structs.fields(kind)}
    checked = {}
    for field in describe(kind):
        if field.name in values:
            given = values[field.name]
            try:
                checked[field.name] = msgspec.convert(_read(field, given), types[field.name])
            except (ValueError, TypeError):
                message = f"{field.name} must be {field.accepts}, not {quoted(given)}."
                raise UpswingError(message) from None
    return kind(**checked)


def sift(
    values: Mapping[str, object], *kinds: type[Settings], only: Container[str] | None = None
) -> tuple[dict[str, Any], list[str]]:
    """Return the values that one of `kinds` accepts, and a message for each of the others."""
    owners = {name: kind for kind in kinds for name in names(kind) if only is None or name in only}
    good, problems = {}, []
    for name, value in values.items():
        try:
            good[name] = getattr(build(choose("setting", name, owners), {name: value}), name)
        except UpswingError as error:
            problems.append(str(error))
    return good, problems


def choose(what: str, name: str, options: Mapping[str, T]) -> T:
    """Look a name up, or say what it might have been."""
    check_names(what, [name], options)
    return options[name]


def check_names(what: str, given: Iterable[str], known: Iterable[str]) -> None:
    """Refuse the first name that is not known."""
    options = list(known)
    for name in given:
        if name not in options:
            near = difflib.get_close_matches(name[:40].lower(), options, 1)
            hint = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(options)}."
            raise UpswingError(f"Unknown {what} {quoted(name)}. {hint}")


def as_text(value: object) -> str:
    """Write a value as it would be typed."""
    if isinstance(value, tuple | list):
        return ",".join(map(as_text, value))
    return str(value).removesuffix(".0")


def quoted(value: object) -> str:
    """Show a user's value on one short line."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def _read(field: Field, given: Any) -> object:
    given = given.tolist() if hasattr(given, "tolist") else given  # NumPy's numbers and arrays
    if field.items != 0:
        if isinstance(given, str):
            given = given.replace(",", " ").split()
        first, *rest = given if isinstance(given, Iterable) else [given]
        return [float(item) for item in (first, *rest)]
    if isinstance(given, str):
        return (
            given.strip().lower() if field.choices else int(given) if field.whole else float(given)
        )
    return given
