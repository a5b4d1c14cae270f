"""Taking apart what a learner's function returned, as `harness.protocol.encode_result` sends it."""

from collections.abc import Iterable
from typing import Any

from tutor.system.text import shorten

PartKey = int | str  # a place in a tuple, or a field's name
WHOLE_RESULT = ""  # the key of the result itself


def result_parts(result: Any) -> dict[PartKey, Any]:
    """Return the result under WHOLE_RESULT, and each of its items or fields under its own key."""
    inner: dict[Any, Any] = {}
    if isinstance(result, list):
        inner = dict(enumerate(result))
    elif isinstance(result, dict):
        inner = result.get("fields", {})
    return {WHOLE_RESULT: result, **inner}


def part_keys(results: Iterable[Any]) -> list[PartKey]:
    """Return every key under which any of these results has a part."""
    return [*dict.fromkeys(key for result in results for key in result_parts(result))]


def as_number(part: Any) -> float | None:
    """Return the part as a number, or None if it is anything else."""
    if isinstance(part, dict):
        part = part.get("number")
    return part if type(part) in (int, float) else None


def number_at(result: Any, key: PartKey) -> float | None:
    """Return the number under this key; or the whole result, where a leaf gives a bare number."""
    return as_number(result_parts(result).get(key, result))


def describe_result(result: Any) -> str:
    """Return the result much as Python would print it."""
    if isinstance(result, list):
        return shorten(f"({', '.join(map(describe_result, result))})", 60)
    if isinstance(result, dict):
        return repr(result["number"]) if "number" in result else "an object"
    return repr(result)
