"""From a text to a document. Every part of it goes into the tree, is a comment, or is reported."""

import gc
import re
from importlib import import_module

from tutor.formats.document import Document
from tutor.formats.heading import Heading
from tutor.formats.literal import without_comments
from tutor.formats.source import Source
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import printable

_MAY_HOLD_A_PICTURE = ("treefile", "cs188", "python", "tex", "dot", "prolog")  # in a comment


def read_text(text: str, name: str = "", branching: tuple[int, ...] = ()) -> Document:
    """Read a tree in any form. An error gives `name`, the line and the column."""
    collecting = gc.isenabled()
    gc.disable()  # millions of new objects and no cycles: collecting would only double the time
    try:
        return _read(Source(re.sub(r"\n```\s*\Z", "", text) if "```" in text else text, branching))
    except SourceError as error:
        raise TutorError(located(error, text, name)) from None
    finally:
        if collecting:
            gc.enable()


def _read(source: Source) -> Document:
    text, heading = source.text, Heading(source)
    form = heading.read()
    if form == "row" and heading.titles:
        _refuse_a_drawing(text, source.start)
    try:
        document: Document = import_module(f"tutor.formats.readers.{form}").read(source)
    except SourceError as error:
        if form not in _MAY_HOLD_A_PICTURE and error.offset is not None:
            _refuse_a_drawing(text, error.offset + 200)
        raise
    if source.branching:
        source.note("--branching is ignored: it only shapes a flat list of leaves.")
    if "/*" in text and form not in ("python", "tex", "treefile", "cs188"):
        _note_an_open_comment(source)
    title = document.title or "".join(heading.titles[:1])
    return document._replace(title=title, notes=document.notes + source.notes).overridden(
        heading.options
    )


def _refuse_a_drawing(text: str, end: int) -> None:
    from tutor.formats.drawings import refuse_a_drawing

    refuse_a_drawing(text, end)


def _note_an_open_comment(source: Source) -> None:
    if without_comments(f"{source.text}\n0").endswith(" "):
        source.note("A comment that begins with /* has no */, so it hides the rest of the text.")


def located(error: SourceError, text: str, name: str) -> str:
    """The message with its place, and the line with a caret under the fault."""
    prefix = printable(name)
    if error.offset is None:
        return f"{prefix}: {error}" if prefix else str(error)
    line_start = text.rfind("\n", 0, error.offset) + 1
    line, column = text.count("\n", 0, line_start) + 1, error.offset - line_start + 1
    start = max(line_start, error.offset - 40)
    excerpt = printable(text[start : start + 70].split("\n")[0])
    place = (f"{prefix}, " if prefix else "") + f"line {line}, column {column}"
    return f"{place}: {error}\n  {excerpt}\n  {' ' * (error.offset - start)}^"
