"""Exporting many steps of a lecture, in any of the formats."""

import os
from collections.abc import Sequence
from pathlib import Path

from tutor.classroom.lectures import Slide
from tutor.classroom.walkthroughs.beamer import beamer_document
from tutor.classroom.walkthroughs.pages import make_sections
from tutor.classroom.walkthroughs.selection import StepChoice, choose_steps
from tutor.classroom.walkthroughs.slides import slide_pictures, slides_pdf
from tutor.classroom.walkthroughs.web_page import web_page
from tutor.render.figures import STEP_FORMATS
from tutor.render.figures.pdf import require_typst
from tutor.system.errors import TutorError
from tutor.system.files import require_writable, write_file

MOST_STEPS_ON_A_PAGE = 2_000
MOST_SLIDES = 500  # steps, not counting their questions or a worked answer

_FORMAT_BY_SUFFIX = {suffix: name for name, suffix in STEP_FORMATS.items()} | {".htm": "html"}


def steps_format(path: str, named_format: str | None) -> str:
    """Return the format that is named, or else the one that a file's suffix names.

    Raises TutorError unless that is a format for many steps.
    """
    file_format = named_format or _FORMAT_BY_SUFFIX.get(os.path.splitext(path)[1].lower())
    if file_format not in STEP_FORMATS:
        raise TutorError(
            "Steps are exported as a web page (.html), as slides (.pdf), as Beamer frames (.tex) "
            "or as pictures (.png). Give a file whose name ends in one of those."
        )
    return file_format


def export_steps(
    slides: Sequence[Slide],
    choice: StepChoice,
    file_format: str,
    *,
    predicts: bool = False,
    with_text: bool = True,
) -> Sequence[str | bytes]:
    """Return the contents of each file to write. Only pictures need more than one.

    If it `predicts`, each result comes after a question. Without text, a slide has only its tree.
    Raises TutorError if the steps cannot be exported.
    """
    if file_format in ("pdf", "png"):
        require_typst(file_format)  # before the searches, which may be slow
    elif not with_text:
        raise TutorError("Only PDF slides and pictures can be made without their text.")
    most = MOST_STEPS_ON_A_PAGE if file_format == "html" else MOST_SLIDES
    sections = make_sections(choose_steps(slides, choice, most))
    if file_format == "html":
        return [web_page(sections, predicts)]
    if file_format == "beamer":
        return [beamer_document(sections, predicts)]
    if file_format == "pdf":
        return [slides_pdf(sections, predicts, with_text)]
    return slide_pictures(sections, predicts, with_text)


def file_paths(path: Path, count: int) -> list[Path]:
    """Return the path itself for one file; for more, `talk-01.png`, `talk-02.png` and so on."""
    if count == 1:
        return [path]
    digits = len(str(count))
    return [path.with_stem(f"{path.stem}-{number:0{digits}}") for number in range(1, count + 1)]


def write_files(paths: Sequence[Path], files: Sequence[str | bytes]) -> None:
    """Write each file to its path. Raise TutorError, before writing any, if one is refused."""
    for path in paths:
        require_writable(path)
    for path, contents in zip(paths, files, strict=True):
        write_file(path, contents)


def describe_files(paths: Sequence[Path]) -> str:
    """Return a sentence that says which files have been written."""
    if len(paths) == 1:
        return f"Exported {paths[0]}."
    return f"Exported {len(paths)} pictures, from {paths[0]} to {paths[-1].name}."
