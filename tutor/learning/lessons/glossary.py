"""The terms and symbols of the course, which are kept in `glossary.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, quoted, to_ascii
from tutor.system.toml_tables import unwrap_paragraphs


class GlossaryEntry(NamedTuple):
    """A word or a symbol that a newcomer would not know."""

    name: str
    forms: tuple[str, ...]  # the ways in which it is written on the screen
    meaning: str  # it uses no term that comes later


@cache
def glossary() -> dict[str, GlossaryEntry]:
    """Return every term by its name, in the order of the course."""
    entries = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text("utf-8"))
    return {
        name: GlossaryEntry(
            name, tuple(entry.get("forms", [name])), unwrap_paragraphs(entry["meaning"])
        )
        for name, entry in entries.items()
    }


def look_up(text: str) -> GlossaryEntry:
    """Return the term that has this name, or else this form. Raise TutorError if there is none.

    Case matters only between names that differ in nothing else, such as n and N.
    """
    terms = glossary()
    if text in terms:
        return terms[text]
    spellings = [(term.name, term) for term in terms.values()]
    spellings += [(form, term) for term in terms.values() for form in term.forms]
    for spelling, term in spellings:
        if text.casefold() in (spelling.casefold(), to_ascii(spelling).casefold()):
            return term
    raise TutorError(f"{quoted(text)} is not in the glossary.{did_you_mean(text, terms)}")
