"""From a text to a document. Every part of it goes into the tree, is a comment, or is reported."""

import gc
import os
import re
from importlib import import_module

from tutor.formats.document import MAX_IS_ASSUMED, Document
from tutor.formats.heading import Heading
from tutor.formats.literal import without_comments
from tutor.formats.source import Source
from tutor.model.tree import MAX, ROOT, Tree
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import printable

_HEAD = 20_000  # characters
_MAY_HOLD_A_PICTURE = ("treefile", "cs188", "python", "tex", "dot", "prolog")  # in a comment


def read_text(text: str, name: str = "", branching: tuple[int, ...] = ()) -> Document:
    """Read a tree in any form. An error gives `name`, the line and the column."""
    collecting = gc.isenabled()
    try:
        bare = re.sub(r"\n```\s*\Z", "", text) if "```" in text else text
        return _read(Source(bare, branching, os.path.dirname(os.path.expanduser(name))))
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
    if form != "dot":  # pyparsing leaves about a megabyte of cycles for each node
        gc.disable()  # millions of new objects and no cycles: collecting would double the time
    try:
        document: Document = import_module(f"tutor.formats.readers.{form}").read(source)
    except SourceError as error:
        if form != "treefile":
            from tutor.formats.foreign import refuse_what_is_foreign

            refuse_what_is_foreign(text)
        if form not in _MAY_HOLD_A_PICTURE and error.offset is not None:
            _refuse_a_drawing(text, error.offset + 200)
        raise
    if source.branching:
        source.note("--branching is ignored: it only shapes a flat list of leaves.")
    if "/*" in text and form not in ("python", "tex", "treefile", "cs188"):
        _note_an_open_comment(source)
    if "/" in text and form in ("outline", "treefile") and not document.tree.grows:
        _note_counts(source, document.tree)
    notes = document.notes + source.notes
    if form not in ("treefile", "cs188") and _hints_at_min(text, source.start, document.tree):
        notes = (MAX_IS_ASSUMED, *(note for note in notes if note != MAX_IS_ASSUMED))
    title = document.title or "".join(heading.titles[:1])
    document = document._replace(title=title, notes=notes).overridden(
        {"root": heading.options.pop("root", None)}
    )
    settings = document.settings.changed(**heading.options)
    document = document.set_to(settings, form == "treefile" or "algorithm" in heading.options)
    if (
        document.tree.utilities
    ):  # the text itself says so, and no other algorithm may take them apart
        return document._replace(tree=document.tree.stored().with_values({}))
    return document


def _hints_at_min(text: str, start: int, tree: Tree) -> bool:
    """Whether MAX has the root, though its name, a title or a comment speaks of MIN there."""
    head = text[:_HEAD].lower()
    if tree.kinds[ROOT] is not MAX or not any(word in head for word in ("min", "opponent")):
        return False
    other = r"(?<![a-z])(?:min(?:imi[sz]\w+)?|opponent)(?![a-z])"
    if re.search(other, f"{tree.name(ROOT).lower()} {without_comments(head[:start])}"):
        return True
    remarks = re.findall(r"(?:#|//|/\*|%|;).*", head)
    return any(
        re.search(other, clause)
        and re.search(r"\b(?:first|starts?|begins?|root|to move)\b", clause)
        for remark in remarks
        for clause in re.split(r",|\bthen\b", remark)
    )


def _refuse_a_drawing(text: str, end: int) -> None:
    from tutor.formats.drawings import refuse_a_drawing

    refuse_a_drawing(text, end)


def _note_counts(source: Source, tree: Tree) -> None:
    shares = re.findall(r"(?m)(?<![\w=/])([0-9]{1,9})/([0-9]{1,9})[)\]]? *$", source.text[:_HEAD])
    count = sum(int(wins) <= int(visits) for wins, visits in shares)
    if not tree.scores and count > 1 and count >= sum(1 for _ in tree.leaves()):
        source.note(
            f"Numbers such as {'/'.join(shares[0])} are read as fractions. If they are wins and "
            "visits, for MCTS, give the root its own too."
        )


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
