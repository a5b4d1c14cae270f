"""Reading and checking the TOML in which a teacher writes lessons and assignments."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed, quoted

Kinds = Mapping[str, type | tuple[type, ...]]  # the types that each key's value may have

_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    dict: "a { table }",
    bool: "true or false",
    float: "a decimal",
}


def parse_versioned(text: str, version: int, noun: str) -> dict[str, Any]:
    """Parse TOML that must declare this `version`. Messages call the file a `noun`.

    Raises TutorError for another version or for curly quotes, and TOMLDecodeError for other faults.
    """
    try:
        data = tomllib.loads(text.replace("\u00a0", " "))
    except tomllib.TOMLDecodeError as error:
        if re.search(r"(?m)^[\w-]+ *= *\[? *[“”„‘’]", text):
            raise TutorError(f'{error}. It has curly quotes; type straight ones (").') from None
        raise
    declared = data.get("version")
    if declared != version:
        message = f"It must begin with version = {version}."
        if isinstance(declared, int):
            message += f" A newer {noun} needs a newer minimax-tutor."
        raise TutorError(message)
    return data


def check_keys(table: Any, key_types: Kinds, required: tuple[str, ...] = ()) -> None:
    """Raise TutorError if a table has an unknown key or a wrong type, or lacks a required key.

    A key whose only type is `list` is taken to be an array of [[tables]].
    """
    if not isinstance(table, dict):
        raise TutorError("It must be a table of keys.")
    for key, value in table.items():
        if key not in key_types:
            raise TutorError(f"{quoted(key)} means nothing here.{did_you_mean(key, key_types)}")
        expected = key_types[key]
        allowed_types = expected if isinstance(expected, tuple) else (expected,)
        if type(value) not in allowed_types:
            type_names = {**_TYPE_NAMES, list: f"[[{key}]]" if expected is list else "a [list]"}
            choices = listed([type_names[allowed] for allowed in allowed_types], joiner="or")
            raise TutorError(f"{key} must be {choices}.")
    if missing := [key for key in required if key not in table]:
        raise TutorError(f"It has no {missing[0]}.")


def unwrap_paragraphs(text: str) -> str:
    """Return wrapped text as one line per paragraph. A blank line or a bullet begins the next."""
    paragraphs = re.split(r"\n[ \t]*(?=\n|[-*•] )", text.strip())
    return "\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))
