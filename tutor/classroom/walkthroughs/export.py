"""Exporting many steps of a lecture, in any of the formats."""

import os
from collections.abc import Mapping, Sequence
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
) -> Mapping[str, str | bytes]:
    """Return the contents of each file, by what its name has added. Only pictures are many files.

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
        return {"": web_page(sections, predicts)}
    if file_format == "beamer":
        return {"": beamer_document(sections, predicts)}
    if file_format == "pdf":
        return {"": slides_pdf(sections, predicts, with_text)}
    pictures = slide_pictures(sections, predicts, with_text)
    return pictures if len(pictures) > 1 else {"": pictures.popitem()[1]}


def named_after(path: Path, files: Mapping[str, str | bytes]) -> dict[Path, str | bytes]:
    """Return what `export_steps` gave by its paths, such as `talk-024.png` for `talk.png`."""
    return {path.with_stem(path.stem + ending): contents for ending, contents in files.items()}


def write_files(files: Mapping[Path, str | bytes]) -> str:
    """Write files, and return a sentence that says so. Raise TutorError if one is refused."""
    for path in files:
        require_writable(path)
    for path, contents in files.items():
        write_file(path, contents)
    first, *others = files
    if others:
        return f"Exported {len(files)} pictures, from {first} to {others[-1].name}."
    return f"Exported {first}."
