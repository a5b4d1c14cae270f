"""The files of a class set: a sheet for each student, a document to print, and the keys."""

import os
from collections.abc import Iterator
from html import escape
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from tutor.drawing.glyphs import Glyphs
from tutor.export.forms import BLANK, SOLVED, export
from tutor.formats.document import Document
from tutor.formats.writing import write_text
from tutor.search.frame import Frame
from tutor.search.run import record
from tutor.search.settings import Settings
from tutor.system.errors import TutorError, reason
from tutor.system.files import write_file
from tutor.system.text import counted, printable
from tutor.worksheets.form import form_entries, form_lines

PRINTABLE = "sheets.html"
MOST_PRINTABLE_LEAVES = 32
_PAGE_START = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>Worksheets</title>
<style>
  body { font: 11pt Helvetica, Arial, sans-serif; max-width: 19cm; margin: auto; }
  section + section { break-before: page; }
  svg { width: 100%; height: auto; }
  .form { display: grid; grid-template-columns: repeat(4, 1fr); gap: 7mm 6mm; }
  .form div { border-bottom: 1px solid; }
  .form div:nth-last-child(2) { grid-column: 1 / 4; }
</style>
"""


class Sheet(NamedTuple):
    student: str
    document: Document


def instructions(settings: Settings) -> str:
    returned = "the best value that it saw"
    if settings.fail == "hard":
        returned = "its value, kept between its alpha and beta"
    return (
        f"Search this tree from the {settings.order}: {settings.describe()}. For each inner "
        f"node, write what it returns ({returned}), or x if it is never visited. "
        "Then name the leaves that are skipped, and the child of the root that is the best move."
    )


def _paths(folder: Path, student: str) -> list[Path]:
    sheets, keys = folder / "sheets", folder / "keys"
    return [
        *(sheets / f"{student}{ending}" for ending in (".txt", ".svg")),
        *(keys / f"{student}{ending}" for ending in (".tree", ".txt")),
    ]


def refuse_to_overwrite(folder: Path, students: list[str]) -> None:
    paths = [folder / PRINTABLE, *(path for name in students for path in _paths(folder, name))]
    if taken := [path for path in paths if os.path.lexists(path)]:
        raise TutorError(
            f"This would overwrite {counted(len(taken), 'file')}, such as "
            f"{printable(str(taken[0]))}. Choose another --out, or add --force."
        )


def _texts(sheet: Sheet, glyphs: Glyphs) -> tuple[list[str], str]:
    """The contents of a student's four files, and their page of the printable document."""
    document = sheet.document
    trace = record(document.tree, document.settings)
    frame, task = Frame.last(trace), instructions(document.settings)
    heading = [f"# {line}".rstrip() for line in [document.title, "", *wrap(task, 76)]]

    def text(index: int | None) -> str:
        figure = export(document, "text", index, glyphs)
        return "\n".join([*heading, "", figure, *form_lines(frame, index is SOLVED), ""])

    svg = export(document, "svg", BLANK)
    blanks = "".join(f"<div>{escape(label)} =</div>" for label, _ in form_entries(frame))
    page = (
        f"<section>\n<h2>{escape(document.title)}</h2>\n<p>{escape(task)}</p>\n{svg}"
        f'<div class="form">{blanks}</div>\n</section>\n'
    )
    return [text(BLANK), svg, write_text(document), text(SOLVED)], page


def write_class_set(folder: Path, sheets: Iterator[Sheet], glyphs: Glyphs) -> None:
    try:
        (folder / "sheets").mkdir(parents=True, exist_ok=True)
        (folder / "keys").mkdir(exist_ok=True, mode=0o700)  # students may share the machine
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot write in {printable(str(folder))}: {reason(error)}.") from None
    pages = [_PAGE_START]
    for sheet in sheets:
        texts, page = _texts(sheet, glyphs)
        pages.append(page)
        for path, text in zip(_paths(folder, sheet.student), texts, strict=True):
            write_file(path, text)
    write_file(folder / PRINTABLE, "".join([*pages, "</html>\n"]))
