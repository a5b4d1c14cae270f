"""Named tuples as lines of JSON, for the wire and for the journal.

A line that is read is checked against the tuple's annotations, so its reader can trust the types.
"""

import json
from collections.abc import Iterable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")

_LARGEST_NUMBER = 10**12  # no count, index or time is larger, and none is negative


class MalformedError(Exception):
    """A line is not one of the tuples that were expected."""


def encode(message: tuple[Any, ...]) -> bytes:
    """Return a named tuple as one line, with its class's name under `type`."""
    data = {"type": type(message).__name__, **to_data(message)}
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def to_data(value: Any) -> Any:
    """Return a value as JSON's data. A named tuple's fields are left out at their defaults."""
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "_fields"):
        defaults = value._field_defaults
        return {
            name: to_data(field)
            for name, field in value._asdict().items()
            if name not in defaults or field != defaults[name]
        }
    if isinstance(value, list | tuple):
        return [to_data(item) for item in value]
    return value


def parse(line: bytes) -> dict[str, Any]:
    """Return the object on a line, unchecked. Raise MalformedError if there is none."""
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        raise MalformedError from None
    if not isinstance(data, dict):
        raise MalformedError
    return data


def decode(line: bytes, classes: Iterable[type[T]]) -> T:
    """Return the named tuple on a line. Raise MalformedError unless it is of one of the classes."""
    data = parse(line)
    for cls in classes:
        if data.get("type") == cls.__name__:
            return from_data(data, cls)
    raise MalformedError


def from_data(data: Any, cls: type[T]) -> T:
    """Return the named tuple that `to_data` made this from. Raise MalformedError if it did not."""
    if not isinstance(data, dict):
        raise MalformedError
    fields = {
        name: _checked(data[name], annotation)
        for name, annotation in _annotations(cls).items()  # type: ignore[arg-type]
        if name in data
    }
    try:
        return cls(**fields)
    except TypeError:  # a field is missing
        raise MalformedError from None


_annotations = cache(get_type_hints)


def _checked(data: Any, annotation: Any) -> Any:
    """Return JSON's data as a value of the annotated type, or raise MalformedError."""
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin in (Union, UnionType):  # only `X | None` is used
        return None if data is None and NoneType in arguments else _checked(data, arguments[0])
    if origin is not None:
        return _checked_sequence(data, arguments, is_tuple=origin is tuple)
    if hasattr(annotation, "_fields"):
        return from_data(data, annotation)
    if issubclass(annotation, Enum):
        try:
            return annotation(data)
        except ValueError:
            raise MalformedError from None
    if type(data) is not annotation:
        raise MalformedError
    if annotation in (int, float) and not 0 <= data <= _LARGEST_NUMBER:
        raise MalformedError
    return data


def _checked_sequence(data: Any, item_types: tuple[Any, ...], is_tuple: bool) -> tuple[Any, ...]:
    """Return a list as a tuple: with one type for each item, or else with one type for all."""
    if not isinstance(data, list):
        raise MalformedError
    if not is_tuple:
        return tuple(_checked(item, item_types[0]) for item in data)
    if len(data) != len(item_types):
        raise MalformedError
    return tuple(map(_checked, data, item_types))
